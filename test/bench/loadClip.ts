// Loading a sound file for a benchmark.
import assert from 'node:assert/strict';
import type { SkeletonClip } from '../../src/core/model/clip';
import { ClipLoader } from '../../src/platform/clipLoader';
import { nodeFiles } from '../../src/platform/nodeFiles';

/** Throws on any problem, so that a reader that gives up early cannot look quick. */
export async function loadClip(path: string): Promise<SkeletonClip> {
  const { clip, problems, failure } = await new ClipLoader(nodeFiles).load(path);
  assert.ifError(failure);
  assert.deepEqual(problems, []);
  assert.ok(clip?.kind === 'skeleton');
  return clip;
}
