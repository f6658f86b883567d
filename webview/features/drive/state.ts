import { signal } from '@preact/signals-core';
import { defineState } from '../../state/defineState';

export const driveState = defineState({
  /** What the character does, as a mean over about a stride: metres, and radians to the left, a second. */
  pace: signal({ speed: 0, turn: 0 }),
  /** The least and the greatest that the character was trained on, in metres a second. */
  trainedSpeeds: signal<readonly [least: number, greatest: number]>(),
  /** Absent while nothing is being recorded. */
  recordedSeconds: signal<number>(),
});
