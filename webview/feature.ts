import type { ToViewer } from '../src/protocol';
import type { Figure } from './figure/figure';
import type { PaneTab } from './panels/paneTabs';
import type { Layer } from './scene/layer';
import type { StateKey } from './state/viewerState';
import type { Viewer } from './viewer';
import type { ViewerCommand } from './viewerCommand';

/** What one folder adds to the viewer. Its state is a part of `ViewerState`. */
export interface Feature {
  readonly commands?: readonly ViewerCommand[];
  /** The state that its commands' labels, icons and conditions read. */
  readonly commandState?: readonly StateKey[];
  readonly sideTabs?: readonly PaneTab[];
  readonly bottomTabs?: readonly PaneTab[];
  /** Made once, and given the main figure. */
  readonly sceneLayers?: readonly ((viewer: Viewer) => Layer)[];
  /** Made for each revision of each figure once it has a pose. One that does not apply returns nothing. */
  readonly figureLayers?: readonly ((figure: Figure, viewer: Viewer) => Layer | undefined)[];
  /** Sees each message from the host, after the viewer itself. */
  readonly receive?: (viewer: Viewer, message: ToViewer) => void;
  /** Runs once, before anything is shown. */
  readonly start?: (viewer: Viewer) => void;
}
