import type { FrameSpan } from '../../../../model/frames';
import { cubicSpline } from '../../../../signal/cubicSpline';
import { wholeTurns } from './angles';
import type { Position, Tracks } from './tracks';

/** A knot's pull falls nearly fourfold with each knot between, so further ones change nothing that is stored. */
const KNOTS_A_SIDE = 12;

function framesWith(tracks: Tracks, point: number, from: number, step: 1 | -1): number[] {
  const frames: number[] = [];
  for (let frame = from; frame >= 0 && frame < tracks.frameCount; frame += step) {
    if (tracks.has(frame, point) && frames.push(frame) === KNOTS_A_SIDE) break;
  }
  return frames;
}

/** A position for each frame of a gap; nothing for a gap at either end of the trial. */
export function splineFill(tracks: Tracks, point: number, gap: FrameSpan, fullTurn?: number): Position[] | undefined {
  if (gap.start === 0 || gap.end === tracks.frameCount) return undefined;
  const knots = [
    ...framesWith(tracks, point, gap.start - 1, -1).reverse(),
    ...framesWith(tracks, point, gap.end, 1),
  ];
  const [x, y, z] = [0, 1, 2].map((axis) => {
    const values = knots.map((frame) => tracks.coordinate(frame, point, axis));
    const turns = wholeTurns(values, fullTurn);
    // An angle goes on in the range that it had before the gap.
    const before = turns[knots.indexOf(gap.start - 1)];
    return cubicSpline(knots, values.map((value, i) => value + turns[i] - before));
  });
  return Array.from({ length: gap.end - gap.start }, (_, i) => {
    const frame = gap.start + i;
    return [x(frame), y(frame), z(frame)];
  });
}
