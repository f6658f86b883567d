import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readText } from '../../src/core/formats/text/readText';
import { readPositions } from '../../src/core/model/positions';
import { Refusal } from '../../src/core/model/refusal';
import { applyOperations } from '../../src/core/operations';
import { repairEdits } from '../support/textFormats';
import { ClipLoader } from '../../src/platform/clipLoader';
import { nodeFiles } from '../../src/platform/nodeFiles';
import { SavedText } from '../../src/core/formats/text/patch/savedText';
import { textFormatFor } from '../support/textFormats';

const corpus = process.env.MOCAP_CORPUS;
const FRAMES_KEPT = 4;
const loader = new ClipLoader(nodeFiles);
const loaded = await Promise.all(
  ['bvh', 'acclaim', 'expmap']
    .flatMap((folder) =>
      readdirSync(join(corpus, folder), { recursive: true }).map((name) => join(corpus, folder, name)),
    )
    .filter((file) => /\.(bvh|amc|txt)$/.test(file))
    .map((file) => loader.load(file)),
);
const sound = loaded.filter(({ problems, clip }) => problems.length === 0 && clip.frameCount > 0);

const requestsFor = ({ skeleton: { joints }, frameRate }) => [
  { kind: 'resample', frameRate: frameRate.value * 2.5 },
  { kind: 'resample', frameRate: frameRate.value / 2 },
  { kind: 'setRate', frameRate: 29.97 },
  { kind: 'rotationOrder', order: 'YZX' },
  { kind: 'scale', factor: 0.01 },
  { kind: 'upAxis', from: { axis: 1, sign: 1 }, to: { axis: 2, sign: 1 } },
  { kind: 'deleteJoint', joint: Math.min(2, joints.length - 1) },
  { kind: 'deleteJoint', joint: Math.min(2, joints.length - 1), subtree: true },
  ...['floor', 'centre', 'inPlace', 'mirror', 'dropPositions', 'unwrap', 'loop', 'zeroRoot'].map((kind) => ({
    kind,
  })),
  { kind: 'mirror', keepSkeleton: true },
];

function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** The largest distance between two clips' joints, as a share of the first's reach. */
function relativeError(expected, actual) {
  const [a, b] = [expected, actual].map((clip) => readPositions(clip, 0, clip.frameCount));
  expect(b.length).toBe(a.length);
  const reach = a.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9);
  return a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0) / reach;
}

/** Latin-1 gives a character for each byte, so equal strings are equal bytes. */
const byteLines = (bytes) =>
  Buffer.from(bytes)
    .toString('latin1')
    .split(/(?<=\n|\r(?!\n))/);
const frameBytes = ({ sourceMap }, lines, frameIndex) => {
  const [first, last] = sourceMap.frameLines(frameIndex);
  return lines.slice(first, last + 1).join('');
};
const frameValues = ({ values, skeleton: { columnCount } }, frameIndex) =>
  values.subarray(frameIndex * columnCount, (frameIndex + 1) * columnCount).join();

describe.each(sound.map((entry, index) => [basename(entry.file), entry, index]))(
  '%s',
  (fileName, entry, index) => {
    const options = {
      fileName,
      skeletonClip: entry.skeleton?.clip,
      precision: index % 2 ? 'single' : 'double',
    };
    const read = (bytes) => readText(textFormatFor(fileName), new TextDecoder().decode(bytes), options);
    const patch = (bytes, model, repaired) => {
      const saved = new SavedText(bytes);
      return saved.patchedInOrder(repairEdits(model, saved, repaired));
    };

    it('holds each repair after the edits', { timeout: 60_000 }, () => {
      const whole = readFileSync(entry.file);
      const wholeModel = read(whole);
      const { firstFrame, frameCount } = wholeModel.clip;
      const lastFrame = firstFrame + Math.min(frameCount, FRAMES_KEPT) - 1;
      const bytes = patch(whole, wholeModel, applyOperations(wholeModel.clip, [{ kind: 'crop', lastFrame }]));
      const model = read(bytes);
      const lines = byteLines(bytes);
      const wholeLines = byteLines(whole.subarray(0, bytes.length + 1000));
      expect(model.clip.frameCount).toBe(lastFrame - firstFrame + 1);
      expect(lines.filter((line, i) => line !== wholeLines[i] && !/^\s*(frames|$)/i.test(line))).toEqual([]);

      let applied = 0;
      for (const request of requestsFor(model.clip)) {
        const label = JSON.stringify(request);
        const repaired = unlessRefused(() => applyOperations(model.clip, [request]));
        const write = () => patch(bytes, model, repaired);
        // A BVH holds whatever a repair gives.
        const patched = repaired && (model.clip.format === 'bvh' ? write() : unlessRefused(write));
        if (!patched) continue;
        applied++;
        const again = read(patched);
        expect(again.problems, label).toEqual([]);
        expect(relativeError(repaired.clip, again.clip), label).toBeLessThan(1e-3);
        if (model.clip.format !== 'expmap')
          expect(again.clip.frameRate.value / repaired.clip.frameRate.value, label).toBeCloseTo(1, 4);

        if (repaired.frameSources || model.toWritten) continue;
        const newLines = byteLines(patched);
        for (let frame = 0; frame < model.clip.frameCount; frame++) {
          if (frameValues(model.clip, frame) === frameValues(repaired.clip, frame))
            expect(frameBytes(again, newLines, frame), label).toBe(frameBytes(model, lines, frame));
        }
      }
      expect(applied).toBeGreaterThan(4);
    });
  },
);
