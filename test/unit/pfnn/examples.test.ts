import { describe, expect, it } from 'vitest';
import { HEIGHT, layoutOf, TURN, VELOCITY_FORWARD, type CharacterRig } from '../../../src/core/pfnn/body';
import { Example } from '../../../src/core/pfnn/data/example';
import type { Take } from '../../../src/core/pfnn/data/take';
import { trainingWindows, usableWindows } from '../../../src/core/pfnn/data/trainingWindows';

const body = { movingJoints: [0] } as unknown as CharacterRig;
const { size, contacts, phaseStep } = layoutOf(body);
const [HISTORY, LENGTH] = [2, 5];

/** Straight ahead, with a height that is the frame's index. */
function steadyTake(speed: number, stepsPerSecond: number, frameCount = 20): Take {
  const frames = new Float32Array(frameCount * size);
  for (let frame = 0; frame < frameCount; frame++) {
    frames[frame * size + VELOCITY_FORWARD] = speed;
    frames[frame * size + HEIGHT] = frame;
    frames[frame * size + contacts] = 1;
    frames[frame * size + phaseStep] = Math.PI * stepsPerSecond;
  }
  const phases = new Float64Array(frameCount).map((_, frame) => (Math.PI * stepsPerSecond * frame) / 30);
  const controls = new Float32Array(frameCount * 2).map((_, i) => (i % 2 === 0 ? speed : 0));
  return { name: 'take', isMirrored: false, frameCount, frames, phases, controls };
}

const entry = ({ frames }: Example, index: number): number[] =>
  Array.from({ length: LENGTH }, (_, frame) => frames[frame * size + index]);
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 4));
const always = (value: number) => near(...new Array<number>(LENGTH).fill(value));

describe('training windows', () => {
  it('pass over a run whose phase rests, but not standing', () => {
    expect(usableWindows([steadyTake(3, 0)], body, LENGTH)).toHaveLength(0);
    expect(usableWindows([steadyTake(0, 0)], body, LENGTH)).toHaveLength(16);
  });

  it('bring steady runs to the mean cadence of their steps, and no slower than 2 m/s', () => {
    const takes = [steadyTake(3, 3), steadyTake(5, 4)];
    const windows = trainingWindows(takes, body, LENGTH);
    // In a second of each, three steps at 3 and four at 4.
    const cadence = 25 / 7;
    expect(takes.map((take) => windows.find((one) => one.take === take && one.pace).pace)).toEqual([
      { shares: near(2 / 3, 1), tempo: expect.closeTo(cadence / 3) },
      { shares: [0.5, 1], tempo: expect.closeTo(cadence / 4) },
    ]);
  });

  it('are never played past the end of their take', () => {
    const takes = [steadyTake(1, 1.6), steadyTake(-1, 1.6), steadyTake(3, 3), steadyTake(5, 4)];
    const steady = trainingWindows(takes, body, LENGTH).filter(({ pace }) => pace);
    const ends = steady.map(
      ({ start, pace }) => start + (LENGTH - 1) * (pace.tempo ?? Math.sqrt(pace.shares[1])),
    );
    expect(new Set(steady.map(({ take }) => take)).size).toBe(takes.length);
    expect(Math.max(...ends)).toBeCloseTo(19);
  });
});

describe('an example', () => {
  it('of a walk at a quarter of its speed has half the cadence and half the stride', () => {
    const rest = new Float32Array(size).fill(10);
    const example = new Example(body, HISTORY, LENGTH).copyAtPace(
      { take: steadyTake(1, 2), start: 4 },
      0.25,
      rest,
    );
    expect(entry(example, VELOCITY_FORWARD)).toEqual(always(0.25));
    expect(entry(example, phaseStep)).toEqual(always(Math.PI));
    expect(entry(example, contacts)).toEqual(always(1));
    // Frames 4, 4.5, 5, 5.5 and 6, each half way to 10.
    expect(entry(example, HEIGHT)).toEqual(near(7, 7.25, 7.5, 7.75, 8));
    expect([example.phases[1] - example.phases[0], example.controls[0]]).toEqual(near(Math.PI / 30, 0.25));
  });

  it('that begins as a walk fades into its run, in step and under the controls of the run', () => {
    const example = new Example(body, HISTORY, LENGTH).copy({ take: steadyTake(3, 3), start: 0 });
    example.beginAs({ take: steadyTake(1, 1.5), start: 0 }, 1);
    expect(entry(example, VELOCITY_FORWARD)).toEqual(near(1, 1, 3 - 2 * 0.8, 3 - 2 * 0.64, 3 - 2 * 0.512));
    // At half the cadence, the walk's frames 3, 5 and 7 have the phases of the run's 2, 3 and 4.
    expect(entry(example, HEIGHT)).toEqual(near(0, 1, 2 + 0.8, 3 + 2 * 0.64, 4 + 3 * 0.512));
    expect(entry(example, phaseStep).map((rate) => rate / Math.PI)).toEqual(near(1.5, 1.5, 3, 3, 3));
    expect(Array.from(example.controls)).toEqual([3, 0, 3, 0, 3, 0, 3, 0, 3, 0]);
  });

  it('is bent in its frames and its controls alike', () => {
    const example = new Example(body, HISTORY, LENGTH).copy({ take: steadyTake(1, 2), start: 0 });
    example.bend(0.5);
    expect(entry(example, TURN)).toEqual(always(0.5));
    expect(Array.from(example.controls)).toEqual([1, 0.5, 1, 0.5, 1, 0.5, 1, 0.5, 1, 0.5]);
  });
});
