import type { ToViewer, WireClip } from '../../src/protocol';
import type { LayerMakers } from '../scene/sceneView';
import type { ViewerCommand } from './command';
import { INFO_TAB } from './infoTab';
import type { PaneTab } from './panes';
import { bottomTabCommand, SHELL_COMMANDS, sideTabCommand } from './shellCommands';

/** What the shell shows and runs, gathered from the features. */
export interface ViewerParts extends LayerMakers {
  readonly commands: readonly ViewerCommand[];
  readonly sideTabs: readonly PaneTab[];
  readonly bottomTabs: readonly PaneTab[];
  /** Templates that lie over the scene. Each places itself with CSS. */
  readonly floats: readonly (() => unknown)[];
  /** Templates that are stacked in the scene's top right corner. */
  readonly badges: readonly (() => unknown)[];
  /** Templates that take a row between the scene and the timeline. */
  readonly captions: readonly ((clip: WireClip) => unknown)[];
  /** Templates that run along the timeline's track. */
  readonly strips: readonly ((clip: WireClip) => unknown)[];
  /** Templates that stand before the frame rate, the unit and the up axis. */
  readonly facts: readonly ((clip: WireClip) => unknown)[];
}

/** What one folder of features/ adds to the viewer. It keeps its own state, with `defineState`. */
export interface Feature extends Partial<ViewerParts> {
  /** Sees each message from the host, after the viewer itself. */
  readonly receive?: (message: ToViewer) => void;
  /** Runs once, after the stored state is restored and before anything is shown. */
  readonly start?: () => void;
}

/** Joins the shell's own parts with those of the features, in their order. */
export function assemble(features: readonly Feature[]): ViewerParts {
  const gather = <Key extends keyof ViewerParts>(key: Key): ViewerParts[Key][number][] =>
    features.flatMap(
      (feature): readonly ViewerParts[Key][number][] => (feature as Partial<ViewerParts>)[key] ?? [],
    );
  const sideTabs = [...gather('sideTabs'), INFO_TAB];
  const bottomTabs = gather('bottomTabs');
  // Side tabs have digits for keys, and stand in their order. Those without come last.
  sideTabs.sort((a, b) => Number(a.key ?? 10) - Number(b.key ?? 10));
  return {
    commands: [
      ...SHELL_COMMANDS,
      ...sideTabs.map(sideTabCommand),
      ...bottomTabs.map(bottomTabCommand),
      ...gather('commands'),
    ],
    sideTabs,
    bottomTabs,
    sceneLayers: gather('sceneLayers'),
    figureLayers: gather('figureLayers'),
    floats: gather('floats'),
    badges: gather('badges'),
    captions: gather('captions'),
    facts: gather('facts'),
    strips: gather('strips'),
  };
}
