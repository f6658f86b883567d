import type { Contact, FootSide, SubjectGait } from '../analysis/gait/gait';
import type { FootChoice } from '../model/clipBase';

/** One subject's gait as the viewer gets it: it grows with the steps, and not with the frames. */
export interface FoundGait extends Pick<
  SubjectGait,
  'subject' | 'feet' | 'feetFrom' | 'measures' | 'beltSpeed'
> {
  /** All that have feet. */
  readonly subjects: readonly string[];
  readonly contacts: Readonly<Record<FootSide, readonly Contact[]>>;
  /** Pairs of a frame index and the phase there, in radians. Between them it is straight. */
  readonly phaseCorners: Float32Array;
  /** The rate that the file's event times count by, whatever rate the user plays it at. */
  readonly eventRate: number;
}

/** Has `found`, or the `reason` why not. */
export interface GaitAnswer {
  /** What the user has set, whether or not it applies. */
  readonly chosen: readonly FootChoice[];
  readonly found?: FoundGait;
  readonly reason?: string;
}

/** Metres a second from frame index `start`. Above one frame a value, they are minima and maxima in turn. */
export interface SpeedSpan extends Readonly<Record<FootSide, Float32Array>> {
  readonly start: number;
  readonly framesPerValue: number;
}
