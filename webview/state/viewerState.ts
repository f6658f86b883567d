import type { ToViewer, ViewerFocus, WireClip } from '../../src/protocol';
import type { Figure } from '../figure/figure';
import { AIDS_STATE, type AidsState } from '../aids/aidsState';
import { COMPARE_STATE, type CompareState } from '../compare/compareState';
import { CAPTURE_STATE, type CaptureState } from '../capture/captureState';
import { DRIVE_STATE, type DriveState } from '../drive/driveState';
import { GAIT_STATE, type GaitState } from '../gait/gaitState';
import { LAB_STATE, type LabState } from '../lab/labState';
import { MARKERS_STATE, type MarkersState } from '../markers/markersState';
import { PLOTS_STATE, type PlotsState } from '../plots/plotsState';
import { RECORDS_STATE, type RecordsState } from '../records/recordsState';

/** In scene space: metres, Y up. */
export interface CameraPlacement {
  readonly position: readonly number[];
  readonly target: readonly number[];
}

export interface ViewerState
  extends
    AidsState,
    CompareState,
    CaptureState,
    DriveState,
    GaitState,
    LabState,
    MarkersState,
    PlotsState,
    RecordsState {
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
  /** Rises whenever the user chooses a frame, even the one that the playhead is on. */
  seekVersion: number;
  /** Whether the rest pose is shown in place of the playhead's frame. */
  rest: boolean;
  playing: boolean;
  /** The user has asked the system or VS Code for less motion. */
  reducedMotion: boolean;
  waitingForFrames: boolean;
  speed: number;
  loop: boolean;
  /** Rises whenever a figure takes a new pose. */
  poseVersion: number;
  /** Rises whenever the set of held joints or missing markers changes. */
  lackingVersion: number;
  /** Rises whenever an answer that was wanted arrives from the host. */
  answerVersion: number;

  /** Joint or point indices of the first figure. */
  selected: number | undefined;
  /** Those picked before `selected` and kept, in the order of picking. */
  alsoSelected: readonly number[];
  hovered: number | undefined;
  /** The frames that the user has marked, end excluded. */
  range: { readonly start: number; readonly end: number } | undefined;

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
  /** Absent until the user resizes the side pane. */
  sideWidthPixels: number | undefined;
  /** Absent while the bottom pane is closed. */
  bottomTab: string | undefined;
  /** The bottom pane's share of the window's height. */
  bottomShare: number;
  /** The toolbar menu that is open. */
  menu: string | undefined;
  keysOpen: boolean;
  editingRate: boolean;
}

export type StateKey = keyof ViewerState;

export const INITIAL_STATE: Readonly<ViewerState> = {
  ...AIDS_STATE,
  ...COMPARE_STATE,
  ...CAPTURE_STATE,
  ...DRIVE_STATE,
  ...GAIT_STATE,
  ...LAB_STATE,
  ...MARKERS_STATE,
  ...PLOTS_STATE,
  ...RECORDS_STATE,
  message: { type: 'loading', title: '' },
  source: undefined,
  figures: [],
  quality: undefined,
  locked: undefined,
  frameIndex: 0,
  seekVersion: 0,
  rest: false,
  playing: false,
  reducedMotion: false,
  waitingForFrames: false,
  speed: 1,
  loop: true,
  poseVersion: 0,
  lackingVersion: 0,
  answerVersion: 0,
  selected: undefined,
  alsoSelected: [],
  hovered: undefined,
  range: undefined,
  follow: true,
  labels: false,
  camera: undefined,
  graphics: 'working',
  visible: true,
  narrow: false,
  sideOpen: undefined,
  sideTab: 'items',
  sideWidthPixels: undefined,
  bottomTab: undefined,
  bottomShare: 0.36,
  menu: undefined,
  keysOpen: false,
  editingRate: false,
};

export function mainFigure({ message, figures }: Readonly<ViewerState>): Figure | undefined {
  return message ? undefined : figures[0];
}

export function mainClip(state: Readonly<ViewerState>): WireClip | undefined {
  return mainFigure(state)?.clip;
}

/** Every selected joint or point, in the order of picking. */
export function selectionOf({ selected, alsoSelected }: Readonly<ViewerState>): number[] {
  return selected === undefined ? [] : [...alsoSelected, selected];
}

export function focusOf(state: Readonly<ViewerState>): ViewerFocus {
  return { frameIndex: state.frameIndex, selection: selectionOf(state), range: state.range };
}

export function isSideOpen(state: Readonly<ViewerState>): boolean {
  return mainClip(state) !== undefined && !state.steered && (state.sideOpen ?? !state.narrow);
}
