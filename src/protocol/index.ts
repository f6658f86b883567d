/**
 * Every message between the extension host and the viewer. Frame indices count from 0, and ends are excluded.
 * Messages travel as JSON with typed arrays beside it: outside those, NaN and Infinity arrive as null, and a
 * subarray drags its whole buffer along.
 */
import type { C3dEdit } from '../core/formats/c3d/edits/c3dEdit';
import type { Overrides } from '../core/model/clipBase';
import type { FrameSpan } from '../core/model/frames';
import type { CharacterRig } from '../core/pfnn/body';
import type { QueryName } from '../core/queries/queries';
import type { WireClip, WireFile, WireFrames, WireQuality } from './clip';
import type { CompareRequest, CompareToViewer, KeptComparison } from './compare';
import type { RetargetRequest, RetargetToViewer } from './retarget';
import type { OverlayToHost, OverlayToViewer } from './trialOverlay';
import type { VideoToHost, VideoToViewer } from './video';

export type * from './clip';
export type * from './compare';

/** Where the text cursor is. Without a frame it is in a header, and the viewer shows the rest pose. */
export interface WireCursor {
  readonly frameIndex?: number;
  readonly jointIndex?: number;
  /** In `reveal`: an index into the joint's channels, for the text cursor to go to that value. */
  readonly channelIndex?: number;
  /** In `cursor`: the signal whose column it is in, which is then plotted. */
  readonly signalIndex?: number;
}

/** What the user has picked in the viewer. */
export interface ViewerFocus {
  readonly frameIndex: number;
  /** Joints or points, in the order of picking. */
  readonly selection: readonly number[];
  readonly range?: FrameSpan;
}

/** The edit that a cell's text stands for, or why it stands for none. */
export type TypedEdit = { readonly edit: C3dEdit } | { readonly complaint: string };

/** What a button in the viewer can ask of the host. */
export type HostAction =
  | 'toggleLock'
  | 'chooseSkeleton'
  | 'chooseArray'
  | 'chooseBodyModel'
  | 'stopOpening'
  | 'showProblems'
  | 'showText'
  | 'reload'
  | 'report'
  | 'export';

/** Codes of a clip's first problem where the clip is not the file as it is now. The viewer shows them as a banner. */
export const STILL_READING = 'still-reading';
export const EARLIER_VERSION = 'earlier-version';

/** The scheme of a source that is no file: a held-out clip, as the network sees it. */
export const VALIDATION_SCHEME = 'mocap-validation';

/** There is no clip to show: what happened, and what to do. */
export interface Notice {
  readonly title: string;
  readonly message: string;
  readonly action?: { readonly label: string; readonly action: HostAction };
  /** A lesser action. */
  readonly link?: Notice['action'];
  readonly table?: { readonly columns: readonly string[]; readonly rows: readonly (readonly string[])[] };
}

/** What the viewer calls through birpc. */
export interface HostFunctions {
  /** Runs a query on the main clip or a compared one. It gives nothing if it fails, or that revision is gone. */
  ask(revision: number, name: QueryName, request: unknown): Promise<unknown>;
}

/** Carries one of birpc's calls or replies. */
interface RpcMessage {
  readonly type: 'rpc';
  readonly data: unknown;
}

export type ToViewer =
  | RpcMessage
  | OverlayToViewer
  | VideoToViewer
  | CompareToViewer
  | RetargetToViewer
  | (WireFile & { readonly type: 'loading'; readonly title: string })
  | (WireFile & Notice & { readonly type: 'notice' })
  | {
      readonly type: 'clip';
      readonly clip: WireClip;
      /** Frames for the first paint: around the cursor, the opening frame or an edit. */
      readonly frames?: WireFrames;
      /** After an edit: frames outside this span are as in the previous revision. Absent: none are. */
      readonly changed?: FrameSpan;
      /** For a new source: where to start, in place of `placement.openingFrameIndex`. */
      readonly cursor?: WireCursor;
      /** A model file, for the viewer to run. The clip is then the character's first frame. */
      readonly model?: Uint8Array;
    }
  /** Sent to a viewer that is kept while hidden. */
  | { readonly type: 'hidden'; readonly hidden: boolean }
  /** The comparison is of a rollout with its truth: the viewer shows the paths and the errors. */
  | { readonly type: 'validation' }
  | { readonly type: 'frames'; readonly revision: number; readonly frames: WireFrames }
  /** Answers `needChunk`. */
  | { readonly type: 'chunk'; readonly id: string; readonly start: number; readonly bytes: Uint8Array }
  /** Follows a skeleton's `clip` once the background scan ends. A long list is cut; `count` is its full length. */
  | {
      readonly type: 'quality';
      readonly source: string;
      /** Of the clip that was scanned. The cures fit no other. */
      readonly revision: number;
      readonly findings: readonly WireQuality[];
      readonly count: number;
    }
  /** The user moved the text cursor. The viewer never answers this with `reveal`. */
  | { readonly type: 'cursor'; readonly source: string; readonly cursor: WireCursor }
  | { readonly type: 'askFocus' }
  /** Runs one of the viewer's commands, if it applies. */
  | { readonly type: 'run'; readonly command: string }
  /** The view settings last used in any viewer, as `remember` gave them. */
  | { readonly type: 'settings'; readonly settings: Readonly<Record<string, unknown>> }
  /** Sent to a text preview, which alone has a lock. */
  | { readonly type: 'lock'; readonly locked: boolean };

export type ToHost =
  | RpcMessage
  | OverlayToHost
  | VideoToHost
  | { readonly type: 'ready' }
  /** Answers `askFocus`. */
  | { readonly type: 'focus'; readonly focus: ViewerFocus; readonly isRest: boolean }
  /** The ids of all the viewer's commands that apply now. */
  | { readonly type: 'enabledCommands'; readonly ids: readonly string[] }
  /** From a viewer that is starting. A host that still has its comparison ignores it. */
  | { readonly type: 'restoreComparison'; readonly kept: KeptComparison }
  | { readonly type: 'needFrames'; readonly revision: number; readonly start: number; readonly count: number }
  /** Asks for bytes of a blob of one of the characters on show. */
  | { readonly type: 'needChunk'; readonly id: string; readonly start: number; readonly count: number }
  /** The user scrubbed, stepped, paused or picked. The host never answers this with `cursor`. */
  | { readonly type: 'reveal'; readonly source: string; readonly cursor: WireCursor }
  /** Replaces all of the file's overrides; a field left out returns to what is stated or guessed. */
  | { readonly type: 'override'; readonly source: string; readonly overrides: Overrides }
  /** An edit that needs nothing more from the user. */
  | { readonly type: 'edit'; readonly revision: number; readonly edit: C3dEdit }
  /** What an open cell holds; absent once it is closed. A page is destroyed without warning when its tab is left. */
  | { readonly type: 'typing'; readonly revision: number; readonly typed?: TypedEdit }
  /** An edit for which the host asks the user the rest. */
  | {
      readonly type: 'prompt';
      readonly revision: number;
      readonly kind: C3dEdit['kind'];
      readonly focus: ViewerFocus;
    }
  /** Without `fields`, the host asks the user for the operation's parameters. */
  | {
      readonly type: 'operation';
      readonly revision: number;
      readonly id: string;
      readonly focus: ViewerFocus;
      readonly fields?: object;
    }
  | { readonly type: 'remember'; readonly settings: Readonly<Record<string, unknown>> }
  /** Show the next or previous motion file of the folder in this viewer. */
  | { readonly type: 'browse'; readonly step: 1 | -1 }
  /** While a capture is under way, also in a hidden tab, a preview stays on its file. */
  | { readonly type: 'capturing'; readonly isCapturing: boolean }
  /** A finished capture, or the gait cycles as a table. The host asks where it goes. */
  | {
      readonly type: 'save';
      readonly extension: 'png' | 'gif' | 'mp4' | 'webm' | 'csv';
      readonly bytes: Uint8Array;
    }
  | { readonly type: 'compare'; readonly request: CompareRequest }
  | { readonly type: 'retarget'; readonly request: RetargetRequest }
  /** A steered character's frames. The body comes along, as the model file may have changed since. */
  | { readonly type: 'recording'; readonly body: CharacterRig; readonly values: Float32Array }
  | { readonly type: 'exportOnnx' }
  | { readonly type: 'copy'; readonly text: string }
  | { readonly type: 'action'; readonly action: HostAction }
  | { readonly type: 'failure'; readonly message: string };

/** What the viewer keeps with `setState`. The host reads it to restore a preview after a window reload. */
export interface StoredViewerState {
  readonly version: 1;
  readonly source?: string;
  readonly locked?: boolean;
  /** The viewer's own: frame, camera, speed, panes. */
  readonly view?: unknown;
}
