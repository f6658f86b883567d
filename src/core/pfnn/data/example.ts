import { type CharacterRig, type FrameLayout, HEIGHT, layoutOf, TURN, VELOCITY_FORWARD } from '../body';
import type { Random } from '../random';
import { isRunning, speedOf, type Window } from './trainingWindows';

/** The share of a wrong gait that is left after each frame. */
const BLEND_DECAY = 0.8;

/** One row of a batch: a window's frames, to be varied in ways that the capture lacks. It is reused. */
export class Example {
  /** Laid out as a take's. */
  readonly frames: Float32Array;
  readonly phases: Float64Array;
  readonly controls: Float32Array;
  readonly layout: FrameLayout;

  constructor(
    body: CharacterRig,
    readonly history: number,
    private readonly length: number,
  ) {
    this.layout = layoutOf(body);
    this.frames = new Float32Array(length * this.layout.size);
    this.phases = new Float64Array(length);
    this.controls = new Float32Array(length * 2);
  }

  copy({ take, start }: Window): this {
    const { length, layout } = this;
    this.frames.set(take.frames.subarray(start * layout.size, (start + length) * layout.size));
    this.phases.set(take.phases.subarray(start, start + length));
    this.controls.set(take.controls.subarray(start * 2, (start + length) * 2));
    return this;
  }

  /**
   * A steady window at a share of its speed. The pose departs more or less from `rest`, which changes the stride. A walk
   * changes its cadence and its stride alike, as people do.
   */
  copyAtPace({ take, start, pace }: Window, share: number, rest: Float32Array): this {
    const { frames, phases, controls } = this;
    const { size, contacts, phaseStep } = this.layout;
    const tempo = pace?.tempo ?? Math.sqrt(share);
    const stride = share / tempo;
    for (let frame = 0, at = 0; frame < this.length; frame++, at += size) {
      const time = start + frame * tempo;
      const before = Math.min(Math.floor(time), take.frameCount - 2);
      const between = (values: Float32Array | Float64Array, width: number, entry: number): number => {
        const from = before * width + entry;
        return values[from] + (time - before) * (values[from + width] - values[from]);
      };
      for (let i = 0; i < size; i++) frames[at + i] = between(take.frames, size, i);
      for (let i = HEIGHT; i < contacts; i++) frames[at + i] = rest[i] + stride * (frames[at + i] - rest[i]);
      frames[at + VELOCITY_FORWARD] *= share;
      frames[at + phaseStep] *= tempo;
      phases[frame] = between(take.phases, 1, 0);
      controls[frame * 2] = share * between(take.controls, 2, 0);
      controls[frame * 2 + 1] = between(take.controls, 2, 1);
    }
    return this;
  }

  /**
   * Makes the history `share` that of another window at the same phase, which then fades while the controls stay.
   * A capture never shows a walk under a runner's controls or the reverse, so without this the network keeps
   * whichever gait it has fallen into.
   */
  beginAs({ take, start }: Window, share: number): void {
    const { frames, phases, history } = this;
    const { size, phaseStep } = this.layout;
    const lead = take.phases[start + history - 1] - phases[history - 1];
    const last = Math.min(take.frameCount - 1, start + 2 * this.length);
    for (let frame = 0, other = start; frame < this.length; frame++) {
      if (frame < history) other = start + frame;
      else {
        share *= BLEND_DECAY;
        const phase = phases[frame] + lead;
        while (other < last && take.phases[other] + take.phases[other + 1] < 2 * phase) other++;
      }
      // The phase goes on at the example's own rate, so that rate is what there is to predict.
      const end = frame < history ? size : phaseStep;
      for (let i = 0, at = frame * size; i < end; i++, at++)
        frames[at] += share * (take.frames[other * size + i] - frames[at]);
    }
  }

  /** Curves the path by `turn` radians a second more. */
  bend(turn: number): void {
    for (let frame = 0; frame < this.length; frame++) {
      this.frames[frame * this.layout.size + TURN] += turn;
      this.controls[frame * 2 + 1] += turn;
    }
  }
}

/** Captures seldom hold a steady curve, so examples are bent by up to this many radians a second. */
const BEND = 0.7;
/** The share of steady examples that begin as another window. */
const BLENDED_SHARE = 0.7;
/** Metres a second by which such a beginning may differ from the example's speed. */
const MAX_BLEND_SPEED_GAP = 2.5;
/** Windows in the same bin of a stride count as being at the same phase. */
const PHASE_BINS = 32;

const binOf = (phase: number): number => Math.round((phase * PHASE_BINS) / (2 * Math.PI)) % PHASE_BINS;

/** The mean frame without the runs, if there is more than runs. A sprint shrunk to its own mean would sit. */
function restingFrame(windows: readonly Window[], size: number): Float32Array {
  const calm = windows.every(isRunning) ? windows : windows.filter((window) => !isRunning(window));
  const sums = new Float64Array(size);
  for (const { take, start } of calm) for (let i = 0; i < size; i++) sums[i] += take.frames[start * size + i];
  return Float32Array.from(sums, (sum) => sum / calm.length);
}

/** Fills `example` afresh, without end, from windows drawn at random. */
export function* drawExamples(
  windows: readonly Window[],
  example: Example,
  random: Random,
): Generator<Example, never> {
  const rest = restingFrame(windows, example.layout.size);
  const latest = example.history - 1;
  const byPhase = Array.from({ length: PHASE_BINS }, (): Window[] => []);
  for (const window of windows) byPhase[binOf(window.take.phases[window.start + latest])].push(window);

  for (;;) {
    const window = windows[random.index(windows.length)];
    if (window.pace) {
      const [least, greatest] = window.pace.shares;
      const share = least + (greatest - least) * random.share();
      example.copyAtPace(window, share, rest);
      const others = byPhase[binOf(example.phases[latest])];
      if (others.length > 0 && random.share() < BLENDED_SHARE) {
        const other = others[random.index(others.length)];
        example.beginAs(
          other,
          Math.min(1, MAX_BLEND_SPEED_GAP / Math.abs(speedOf(other) - example.controls[0])),
        );
      }
    } else example.copy(window);
    example.bend(Math.min(1, Math.abs(example.controls[0])) * BEND * (2 * random.share() - 1));
    yield example;
  }
}
