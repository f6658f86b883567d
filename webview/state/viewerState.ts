import { signal } from '@preact/signals-core';
import * as z from 'zod/mini';
import type { FrameSpan } from '../../src/core/model/frames';
import type { Pivot } from '../../src/core/operations/cleanup/liveLock';
import type { ToViewer, WireClip } from '../../src/protocol';
import type { Figure } from '../figure/figure';
import { defineState, INDEX, perFile, setting } from './defineState';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4] as const;
export const DEFAULT_BOTTOM_SHARE = 0.36;

/** In scene space: metres, Y up. */
export interface CameraPlacement {
  readonly position: readonly number[];
  readonly target: readonly number[];
}

/** A place on the floor in scene space, and a turn about Y from +Z. */
export interface FloorPlace {
  x: number;
  z: number;
  yaw: number;
}

/** A figure that is steered. The place is what the camera trails. */
export interface Steered extends FloorPlace {
  /** For how long it has moved. */
  seconds: number;
  pivots: readonly Pivot[];
}

const POINT = z.array(z.number()).check(z.length(3));

/** What the shell and the scene keep. Each feature defines the state that is its own. */
export const state = defineState({
  /** What stands in for the clip. Absent while a clip is shown. */
  message: signal<Extract<ToViewer, { type: 'loading' | 'notice' }> | undefined>({
    type: 'loading',
    title: '',
  }),
  /** The file that the frame, the selection and the camera belong to. */
  source: perFile<string | undefined>(undefined, z.string()),
  /** The first one owns the timeline, the selection and the side pane. */
  figures: signal<readonly Figure[]>([]),
  /** One of the others, if it plays the first one's motion and is what there is to look at. */
  featured: signal<Figure>(),
  /** The latest scan's findings. They may be another file's, or a revision old. */
  quality: signal<Extract<ToViewer, { type: 'quality' }>>(),
  /** Absent where the host offers no lock. */
  locked: signal<boolean>(),
  /** Present while the figure is steered, not played. It changes in place. */
  steered: signal<Readonly<Steered>>(),

  /** The playhead. The frame that is drawn trails it while frames are on their way. */
  frameIndex: perFile(0, INDEX),
  /** Rises whenever the user chooses a frame, even the one that the playhead is on. */
  seekVersion: signal(0),
  /** Whether the rest pose is shown in place of the playhead's frame. */
  rest: perFile(false, z.boolean()),
  playing: signal(false),
  /** The user has asked the system or VS Code for less motion. */
  reducedMotion: signal(false),
  waitingForFrames: signal(false),
  /** Meshes or their images are to be drawn, and are still on their way. */
  waitingForMeshes: signal(false),
  speed: setting<number>(1, z.literal(SPEEDS)),
  loop: setting(true, z.boolean()),

  /** Joint or point indices of the first figure. */
  selected: perFile<number | undefined>(undefined, INDEX),
  /** Those picked before `selected` and kept, in the order of picking. */
  alsoSelected: signal<readonly number[]>([]),
  hovered: signal<number>(),
  /** The frames that the user has marked. */
  range: signal<FrameSpan>(),

  follow: setting(true, z.boolean()),
  labels: setting(false, z.boolean()),
  orthographic: setting(false, z.boolean()),
  /** Absent until the user moves the camera; until then the view frames the figure by itself. */
  camera: perFile<CameraPlacement | undefined>(undefined, z.object({ position: POINT, target: POINT })),
  graphics: signal<'working' | 'lost' | 'unavailable'>('working'),

  /** False while the viewer has no area on screen. */
  visible: signal(true),
  narrow: signal(false),
  /** Absent until the user chooses; until then the width decides. */
  sideOpen: setting<boolean | undefined>(undefined, z.boolean()),
  sideTab: setting('items', z.string()),
  /** Absent until the user resizes the side pane. */
  sideWidthPixels: setting<number | undefined>(undefined, INDEX),
  /** Absent while the bottom pane is closed. */
  bottomTab: setting<string | undefined>(undefined, z.string()),
  /** The bottom pane's share of the window's height. */
  bottomShare: setting(DEFAULT_BOTTOM_SHARE, z.number().check(z.gt(0), z.lt(1))),
  /** The toolbar menu that is open. */
  menu: signal<string>(),
  keysOpen: signal(false),
  editingRate: signal(false),
});

export type ViewerState = typeof state;

/** Figures are posed in place, so this count stands for their poses. */
export const poseCount = signal(0);

export function markPosed(): void {
  poseCount.value = poseCount.peek() + 1;
}

export function mainFigure(): Figure | undefined {
  return state.message ? undefined : state.figures[0];
}

export function featuredFigure(): Figure | undefined {
  return mainFigure() && state.featured?.visible ? state.featured : mainFigure();
}

/** The main figure, for a reader that must run again with each pose. */
export function posedFigure(): Figure | undefined {
  void poseCount.value;
  return mainFigure();
}

export function mainClip(): WireClip | undefined {
  return mainFigure()?.clip;
}

/** Every selected joint or point, in the order of picking. */
export function selectedItems(): number[] {
  const { selected, alsoSelected } = state;
  return selected === undefined ? [] : [...alsoSelected, selected];
}

export function isSideOpen(): boolean {
  return mainClip() !== undefined && !state.steered && (state.sideOpen ?? !state.narrow);
}
