import { expect, it } from 'vitest';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { bvhFormat } from '../../../src/core/formats/bvh/header';
import { readText } from '../../../src/core/formats/text/readText';
import { PATH_QUERIES } from '../../../src/core/queries/pathQueries';
import { STICK_BVH } from '../../support/stickFiles';

it('samples a long clip at 2,000 frames, from its first to its last', () => {
  const rows = Array.from({ length: 3999 }, (_, i) => `5 90 ${i} 0 0 0 0 0 0 0 0 0 0 80 0\n`);
  const text = `${STICK_BVH.split('MOTION')[0]}MOTION\nFrames: 3999\nFrame Time: 0.1\n${rows.join('')}`;
  const { clip } = readText(bvhFormat, text);
  const paths = PATH_QUERIES.rootPaths({ clip, placement: placeClip(clip), overrides: {} });
  expect(paths.map((path) => [...path])).toEqual([
    Array.from({ length: 2000 }, (_, i) => [5, 90, i * 2]).flat(),
  ]);
});
