import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyEdit } from '../../src/core/operations/editC3d';
import { defaultLongestGapFrames } from '../../src/core/operations/fillGaps';
import { NumberView } from '../../src/core/formats/c3d/numbers';
import { read } from '../support/c3dBytes';

const ENCODINGS = ['intel', 'dec', 'mips'].flatMap((cpu) => [`${cpu}-int`, `${cpu}-float`]);
const load = (name) => read(readFileSync(join(process.env.MOCAP_CORPUS, 'c3d', `${name}.c3d`)));
const valueBytesOf = (file) => (file.storage === 'float' ? 4 : 2);
const offsetOf = (file, frame, point) =>
  file.layout.dataOffset + frame * file.layout.frameBytes + point * 4 * valueBytesOf(file);

/** Cuts one gap from each marker, at places that `round` varies, where it is measured and has ten frames each side. */
function cutGaps({ file, trial }, length, round) {
  const view = new NumberView(new Uint8Array(file.bytes), file.processor);
  const residuals = trial.readResiduals(0, trial.frameCount);
  const cuts = [];
  trial.points.forEach(({ kind }, point) => {
    const start = 10 + ((point * 97 + round * 61) % (trial.frameCount - length - 20));
    const around = Array.from({ length: length + 20 }, (_, i) => start - 10 + i);
    if (kind !== 'marker' || !around.every((frame) => residuals[frame * trial.points.length + point] >= 0))
      return;
    // A fifth of the markers at a time, so that most neighbours remain.
    if ((point + round) % 5 !== 0) return;
    for (let frame = start; frame < start + length; frame++) {
      const at = offsetOf(file, frame, point) + 3 * valueBytesOf(file);
      view.bytes.fill(0, offsetOf(file, frame, point), at);
      if (file.storage === 'float') view.setFloat(at, -1);
      else view.setWord(at, -1);
    }
    cuts.push({ point, start });
  });
  return { cut: read(view.bytes), cuts };
}

/** For each gap that was filled, its largest distance from what was measured, in mm. */
function fillErrors(original, method, length, round) {
  const { cut, cuts } = cutGaps(original, length, round);
  const edit = { kind: 'fillGaps', method, points: cuts.map(({ point }) => point), longestGapFrames: length };
  const filled = read(applyEdit(cut, edit).bytes);
  const errors = cuts.map(({ point, start }) => {
    const [got, want] = [filled, original].map(({ trial }) => trial.readPositions(start, length));
    const distances = Array.from({ length }, (_, frame) => {
      const at = (frame * original.trial.points.length + point) * 3;
      return Math.hypot(...[0, 1, 2].map((axis) => got[at + axis] - want[at + axis]));
    });
    return Math.max(...distances) * original.trial.unit.value.metres * 1000;
  });
  return { cut, cuts, filled, errors: errors.filter(Number.isFinite) };
}

test.each([...ENCODINGS, 'moved-sections'].flatMap((name) => ['spline', 'neighbours'].map((m) => [name, m])))(
  'eb015-%s filled by %s reads back right',
  (name, method) => {
    const { cut, filled, errors } = fillErrors(load(`eb015-${name}`), method, 3, 0);
    expect(errors.length).toBeGreaterThanOrEqual(3);
    expect(Math.max(...errors)).toBeLessThan(10);
    const reference = fillErrors(load('eb015-intel-float'), method, 3, 0).errors;
    // Integers round to a step of 0.083 mm.
    expect(errors).toEqual(reference.map((error) => expect.closeTo(error, 0.5)));

    // With the filled samples put back as gaps, every byte is as it was.
    const { frameCount, points } = cut.trial;
    const [before, after] = [cut, filled].map(({ trial }) => trial.readResiduals(0, frameCount));
    const restored = Buffer.from(filled.file.bytes);
    before.forEach((residual, sample) => {
      if (!Number.isNaN(residual) || Number.isNaN(after[sample])) return;
      expect(after[sample]).toBe(0);
      const at = offsetOf(cut.file, Math.floor(sample / points.length), sample % points.length);
      restored.set(cut.file.bytes.subarray(at, at + 4 * valueBytesOf(cut.file)), at);
    });
    expect(restored.equals(cut.file.bytes)).toBe(true);
  },
);

const MEASURED_TRIALS = [
  'eb015-intel-float',
  'qualisys-gait',
  'cmu-01-01',
  'cortex-type4',
  'vicon-unsigned-analog',
  'nan-gaps-metres',
  'vicon-residual-65535',
];

// The figures in docs/operations.md. A method's default limit is the longest gap at which 95% stay within 20 mm.
test.for([
  ...[0.05, 0.1, 0.15, 0.2, 0.5, 1].map((seconds) => ['spline', seconds]),
  ...[0.1, 0.5, 1, 2].map((seconds) => ['neighbours', seconds]),
])('%s over %f s', { timeout: 120_000 }, async ([method, seconds], { annotate }) => {
  const rounds = MEASURED_TRIALS.map(load).flatMap((original) => {
    const length = Math.round(seconds * original.trial.frameRate.value);
    if (length + 20 >= original.trial.frameCount) return [];
    return Array.from({ length: 10 }, (_, round) => {
      const { cuts, errors } = fillErrors(original, method, length, round);
      return { cuts, errors };
    });
  });
  const errors = rounds.flatMap((round) => round.errors).sort((a, b) => a - b);
  const cutCount = rounds.flatMap((round) => round.cuts).length;
  const [median, high] = [0.5, 0.95].map((share) => errors[Math.floor(share * errors.length)]);
  await annotate(
    `${errors.length} of ${cutCount} filled, median ${median.toFixed(1)} mm, 95% ${high.toFixed(1)} mm`,
  );
  expect(errors.length).toBeGreaterThan(cutCount / 2);
  expect(high <= 20).toBe(seconds * 100 <= defaultLongestGapFrames(method, 100));
});
