/** A place on the floor in scene space, and a turn about Y from +Z. */
export interface FloorPlace {
  x: number;
  z: number;
  yaw: number;
}

export interface DriveState {
  /** Present while the figure is a character to steer: what the camera trails. It changes in place. */
  steered: Readonly<FloorPlace> | undefined;
  /** What the character does, as a mean over about a stride: metres, and radians to the left, a second. */
  pace: { readonly speed: number; readonly turn: number };
  /** The least and the greatest that the character was trained on, in metres a second. */
  trainedSpeeds: readonly [least: number, greatest: number] | undefined;
  /** Absent while nothing is being recorded. */
  recordedSeconds: number | undefined;
}

export const DRIVE_STATE: Readonly<DriveState> = {
  steered: undefined,
  pace: { speed: 0, turn: 0 },
  trainedSpeeds: undefined,
  recordedSeconds: undefined,
};
