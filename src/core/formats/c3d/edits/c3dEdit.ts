import type { C3dFile } from '../c3dFile';
import type { FrameSpan } from '../../../model/frames';
import type { MarkerTrial } from '../../../model/markerTrial';
import { Refusal } from '../../../model/refusal';
import type { TrialEvent } from '../../../model/clipBase';

/**
 * One change to a C3D file, as plain data. Points, channels and events are indices into the trial's lists, and
 * a record is an index into `C3dFile.records`. Without `frames` an edit covers the whole trial.
 */
export type C3dEdit =
  | { readonly kind: 'renamePoint'; readonly point: number; readonly name: string }
  | { readonly kind: 'swapPoints'; readonly points: readonly [number, number]; readonly frames?: FrameSpan }
  | { readonly kind: 'deletePoints'; readonly points: readonly number[] }
  | { readonly kind: 'addEvents'; readonly events: readonly TrialEvent[] }
  /** `time` counts as `TrialEvent.time` does. */
  | { readonly kind: 'moveEvent'; readonly event: number; readonly time: number }
  | { readonly kind: 'deleteEvents'; readonly events: readonly number[] }
  /** Every value of the parameter, first dimension fastest; a string for each row of text. */
  | {
      readonly kind: 'setParameter';
      readonly record: number;
      readonly values: readonly number[] | readonly string[];
    }
  | { readonly kind: 'crop'; readonly frames: FrameSpan }
  | { readonly kind: 'removeSubjectDetails' }
  /** Integer storage becomes float, so that any value fits. */
  | { readonly kind: 'convertToFloat' };

export type EditOf<Kind extends C3dEdit['kind']> = Extract<C3dEdit, { kind: Kind }>;

/** A file as `readC3d` gives it. */
export interface EditSource {
  readonly file: C3dFile;
  readonly trial: MarkerTrial;
}

export interface Edited {
  /** A whole new file, or the very array that came in if nothing changed. The input is never written to. */
  readonly bytes: Uint8Array;
  /** What the user should know, as sentences: how many gaps were filled, what was left. */
  readonly notes?: readonly string[];
}

export function refuseEdit(message: string): never {
  throw new Refusal('edit', message);
}
