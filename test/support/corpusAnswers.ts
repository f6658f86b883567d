// Holds what is written from a corpus file to that file's expected positions.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { Opener } from '../../src/app/open';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { namesOf } from '../../src/core/model/positions';
import { nodeFiles } from '../../src/platform/nodeFiles';
import { corpusFiles } from './corpusFiles';

const SUFFIX = '.expected.json';

export const answeredFiles = (...folders: string[]): string[] =>
  corpusFiles(...folders)
    .filter((name) => name.endsWith(SUFFIX))
    .map((name) => name.slice(0, -SUFFIX.length));

/** The clip with just these frames. */
function pick(clip, frames: number[]) {
  const joined = (read) => Float32Array.from(frames.flatMap((frame) => [...read(frame)]));
  if (clip.kind === 'markers') {
    const [all, width] = [joined((frame) => clip.readPositions(frame, 1)), clip.points.length * 3];
    const readPositions = (first, count) => all.slice(first * width, (first + count) * width);
    return { ...clip, frameCount: frames.length, readPositions };
  }
  const width = clip.skeleton.columnCount;
  const values = joined((frame) => clip.values.subarray(frame * width, (frame + 1) * width));
  return { ...clip, frameCount: frames.length, values, held: undefined, frameNumbers: undefined };
}

/** Repeats get _2, _3… in order. */
function writtenNames(names: string[]): string[] {
  const counts = new Map();
  return names.map((name) => {
    const stem = name || 'unnamed';
    counts.set(stem, (counts.get(stem) ?? 0) + 1);
    return counts.get(stem) > 1 ? `${stem}_${counts.get(stem)}` : stem;
  });
}

const TO_Y_UP = [([x, y, z]) => [-y, x, z], (point) => point, ([x, y, z]) => [x, z, -y]];

/** A file's clip, cut down to the frames that have an answer. */
export async function openAnswered(file: string, { withSkin = false } = {}) {
  const path = join(process.env.MOCAP_CORPUS, file);
  const expected = JSON.parse(readFileSync(path + SUFFIX, 'utf8'));
  const overrides = expected.flags?.[0] === '--item' ? { item: Number(expected.flags[1]) } : {};
  const whole = (await new Opener(nodeFiles, { overrides, withSkin }).open(path)).clip;
  const clip = pick(whole, Object.keys(expected.positions).map(Number));
  const placement = placeClip(whole);
  const poses = Object.values(expected.positions);
  const names = namesOf(clip);
  const isKept = (index: number) => clip.kind === 'skeleton' || clip.points[index].kind === 'marker';
  const kept = [...names.keys()].filter(isKept);
  const written = writtenNames(kept.map((index) => names[index]));

  // Answers may list names in another order, or from another code page.
  const plain = (name) => name.replace(/[^ -~]+/g, '?');
  const unused = names.map(plain);
  const indices = (expected.names ?? names).map((name, position) => {
    const index = name === '' || !expected.names ? position : unused.indexOf(plain(name));
    unused[index] = undefined;
    return index;
  });

  return {
    expected,
    source: { clip, placement, name: 'clip' },
    keptCount: kept.length,
    /** What an output calls a joint or point. */
    writtenName: (index: number): string => written[kept.indexOf(index)],
    /** A point of the file in metres, with Y up. */
    upright(point: number[]): number[] {
      const { up, unit } = placement;
      const [x, y, z] = TO_Y_UP[up.value.axis](point).map((length) => length * unit.value.metres);
      if (up.value.sign > 0) return [x, y, z];
      return up.value.axis === 0 ? [-x, -y, z] : [x, -y, -z];
    },
    /** `placesAt` gives, for a frame, the places where each joint or point may be. */
    compare(target: string, placesAt, convert = (point) => point, tolerance = 1e-4): void {
      poses.forEach((pose, frame) => {
        const placesOf = placesAt(frame);
        const wanted = pose.map((point) => (point && !point.includes(null) ? convert(point) : undefined));
        const reach = Math.max(1e-9, ...wanted.flatMap((point) => point ?? []).map(Math.abs));
        const misses = wanted.map((want, i) => {
          if (!isKept(indices[i])) return 0;
          const places = placesOf(indices[i]);
          if (!want) return clip.kind === 'markers' ? places.length : 0;
          const away = (got) => Math.hypot(...want.map((value, axis) => value - got[axis]));
          return Math.min(...places.map(away)) / reach;
        });
        expect.soft(Math.max(0, ...misses), `${target}, pose ${frame}`).toBeLessThan(tolerance);
      });
    },
  };
}
