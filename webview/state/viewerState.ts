import type { ToViewer, WireClip } from '../../src/protocol';
import type { Figure } from '../figure/figure';

/** In scene space: metres, Y up. */
export interface CameraPlacement {
  readonly position: readonly number[];
  readonly target: readonly number[];
}

export interface ViewerState {
  /** What stands in for the clip. Absent while a clip is shown. */
  message: Extract<ToViewer, { type: 'loading' | 'notice' }> | undefined;
  /** The file that the frame, the selection and the camera belong to. */
  source: string | undefined;
  /** The first one owns the timeline, the selection and the side pane. */
  figures: readonly Figure[];
  /** The latest scan's findings. They may be another file's, or a revision old. */
  quality: Extract<ToViewer, { type: 'quality' }> | undefined;
  /** Absent where the host offers no lock. */
  locked: boolean | undefined;

  /** The playhead. The frame that is drawn trails it while frames are on their way. */
  frameIndex: number;
  /** Whether the rest pose is shown in place of the playhead's frame. */
  rest: boolean;
  playing: boolean;
  waitingForFrames: boolean;
  speed: number;
  loop: boolean;
  /** Rises whenever a figure takes a new pose. */
  poseVersion: number;
  /** Rises whenever the set of held joints or missing markers changes. */
  lackingVersion: number;

  /** Joint or point indices of the first figure. */
  selected: number | undefined;
  hovered: number | undefined;

  follow: boolean;
  labels: boolean;
  /** Absent until the user moves the camera; until then the view frames the figure by itself. */
  camera: CameraPlacement | undefined;
  graphics: 'working' | 'lost' | 'unavailable';
  /** False while the viewer has no area on screen. */
  visible: boolean;

  narrow: boolean;
  /** Absent until the user chooses; until then the width decides. */
  sideOpen: boolean | undefined;
  sideTab: string;
  keysOpen: boolean;
  editingRate: boolean;
}

export type StateKey = keyof ViewerState;

export const INITIAL_STATE: Readonly<ViewerState> = {
  message: { type: 'loading', title: '' },
  source: undefined,
  figures: [],
  quality: undefined,
  locked: undefined,
  frameIndex: 0,
  rest: false,
  playing: false,
  waitingForFrames: false,
  speed: 1,
  loop: true,
  poseVersion: 0,
  lackingVersion: 0,
  selected: undefined,
  hovered: undefined,
  follow: true,
  labels: false,
  camera: undefined,
  graphics: 'working',
  visible: true,
  narrow: false,
  sideOpen: undefined,
  sideTab: 'items',
  keysOpen: false,
  editingRate: false,
};

export function mainFigure({ message, figures }: Readonly<ViewerState>): Figure | undefined {
  return message ? undefined : figures[0];
}

export function mainClip(state: Readonly<ViewerState>): WireClip | undefined {
  return mainFigure(state)?.clip;
}

export function isSideOpen(state: Readonly<ViewerState>): boolean {
  return mainClip(state) !== undefined && (state.sideOpen ?? !state.narrow);
}
