// A trial's ground reactions and markers, from files of their own, at the frames of its motion.
import { reactionPartsOf } from '../formats/mot/tableHeader';
import { nameParts } from '../formats/sidecarSearch';
import { clamp } from '../model/arithmetic';
import type { Clip } from '../model/clip';
import { recordedSecondsAt } from '../model/clipBase';
import { firstIndexWhere } from '../model/firstIndexWhere';
import type { FrameSpan } from '../model/frames';
import type { MarkerTrial } from '../model/markerTrial';
import { UNLOADED_NEWTONS } from '../model/plates/loads';
import { ARROW_VALUES } from './plateArrows';

/** Words that say what a file holds, and not which trial it is of. */
const CONTENT_WORD =
  /^(?:ik|q|grfs?|forces?|ground|reactions?|markers?|motion|capture|coordinates|kinematics|states|output|results?|filt|filtered|trajectories)$/;

function trialNameOf(fileName: string): string {
  const words = nameParts(fileName.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '));
  return words.filter((word) => !CONTENT_WORD.test(word)).join(' ');
}

/** Such as `walk1_ik.mot`, `walk1_grf.mot` and `walk1.trc`. */
export function isSameTrial(fileName: string, otherName: string): boolean {
  return trialNameOf(fileName) === trialNameOf(otherName);
}

/** What is laid over a motion, from one file. */
export interface OverlayTrack {
  readonly kind: 'forces' | 'markers';
  /** Of arrows or markers. */
  readonly count: number;
  readonly peakNewtons: number;
  /** Of each sample, on the file's clock. */
  readonly seconds: Float64Array;
  /** `ARROW_VALUES` for each arrow, or a position for each marker, in metres. `sample` has a fraction between two. */
  at(sample: number): ArrayLike<number>;
}

function secondsOf(clip: Clip): Float64Array {
  return new Float64Array(clip.frameCount).map((_, frame) =>
    recordedSecondsAt(clip, clip.frameRate.value, frame),
  );
}

/** Undefined unless its signals have a force with its point of application. */
export function forcesOf(clip: Clip): OverlayTrack | undefined {
  const { analog } = clip;
  const groups = new Map<string, (number | undefined)[]>();
  analog?.channels.forEach(({ name }, index) => {
    const parts = reactionPartsOf(name);
    if (!parts) return;
    const group = groups.get(parts.stem) ?? Array<undefined>(ARROW_VALUES).fill(undefined);
    // Old files repeat the first foot's labels for the second.
    const slot = (parts.kind === 'force' ? 3 : 0) + parts.axis;
    if (group[slot] === undefined) return void groups.set(parts.stem, group.with(slot, index));
    groups.set(`${parts.stem} ${index}`, group);
    groups.set(
      parts.stem,
      group.map((_, at) => (at === slot ? index : undefined)),
    );
  });
  const whole = [...groups.values()].filter((group): group is number[] => !group.includes(undefined));
  if (!analog || whole.length === 0) return undefined;
  const arrows = whole.map((group) => group.map((channel) => analog.read(channel)));
  const newtonsAt = ([, , , x, y, z]: Float32Array[], row: number): number =>
    Math.hypot(x[row], y[row], z[row]);
  let peakNewtons = 0;
  for (const arrow of arrows)
    for (let row = 0; row < clip.frameCount; row++)
      peakNewtons = Math.max(peakNewtons, newtonsAt(arrow, row) || 0);
  return {
    kind: 'forces',
    count: arrows.length,
    peakNewtons,
    seconds: secondsOf(clip),
    // The nearest sample: a centre of pressure jumps when its foot lands, and is nowhere in between.
    at(sample) {
      const row = Math.round(sample);
      return arrows.flatMap((arrow) => {
        const isShown =
          newtonsAt(arrow, row) >= UNLOADED_NEWTONS && arrow.every((values) => !Number.isNaN(values[row]));
        return arrow.map((values) => (isShown ? values[row] : NaN));
      });
    },
  };
}

/** Nearer to a sample than this share of a step, a gap in the next one does not count. */
const ON_SAMPLE = 0.05;

export function markersOf(trial: MarkerTrial, metres: number): OverlayTrack {
  return {
    kind: 'markers',
    count: trial.points.length,
    peakNewtons: 0,
    seconds: secondsOf(trial),
    at(sample) {
      const nearest = Math.round(sample);
      if (Math.abs(sample - nearest) < ON_SAMPLE)
        return trial.readPositions(nearest, 1).map((value) => value * metres);
      const [before, after] = [Math.floor, Math.ceil].map((round) => trial.readPositions(round(sample), 1));
      return before.map((value, i) => (value + (after[i] - value) * (sample % 1)) * metres);
    },
  };
}

/** Undefined more than half a step outside the samples. */
function sampleAt({ seconds }: OverlayTrack, time: number): number | undefined {
  const last = seconds.length - 1;
  if (last < 1) return last === 0 && time === seconds[0] ? 0 : undefined;
  const before = firstIndexWhere(last - 1, (row) => seconds[row + 1] > time);
  const share = (time - seconds[before]) / (seconds[before + 1] - seconds[before] || Infinity);
  return share >= -0.5 && share <= 1.5 ? before + clamp(share, 0, 1) : undefined;
}

/** Whether the two clocks have any time in common. */
export function overlaps({ seconds }: OverlayTrack, motion: Clip): boolean {
  const timeOf = (frame: number): number => recordedSecondsAt(motion, motion.frameRate.value, frame);
  return seconds[0] <= timeOf(motion.frameCount - 1) && timeOf(0) <= seconds[seconds.length - 1];
}

export function valuesPerFrameOf({ kind, count }: Pick<OverlayTrack, 'kind' | 'count'>): number {
  return count * (kind === 'forces' ? ARROW_VALUES : 3);
}

/** The track at the times of these frames of the motion; NaN where it has nothing. */
export function overlayFrames(track: OverlayTrack, motion: Clip, { start, end }: FrameSpan): Float32Array {
  const width = valuesPerFrameOf(track);
  const count = Math.max(0, Math.min(end, motion.frameCount) - start);
  const values = new Float32Array(count * width).fill(NaN);
  for (let frame = 0; frame < count; frame++) {
    const sample = sampleAt(track, recordedSecondsAt(motion, motion.frameRate.value, start + frame));
    if (sample !== undefined) values.set(track.at(sample), frame * width);
  }
  return values;
}
