import { deepStrictEqual } from 'node:assert';
import { bvhFormat } from '../../../src/core/formats/bvh/header';
import { linesOf, readText } from '../../../src/core/formats/text/readText';
import type { ReadOptions, TextFormat } from '../../../src/core/formats/text/textModel';
import type { SkeletonClip } from '../../../src/core/model/clip';
import type { Joint } from '../../../src/core/model/skeleton';
import { sortEdits } from '../../../src/core/model/textEdit';
import type { Change } from '../../../src/core/model/change';
import { repairEdits } from '../../support/textFormats';
import { applyEdits } from '../../support/applyEdits';

export type Repair = (clip: SkeletonClip) => Change<SkeletonClip>;

export function rewrite(
  text: string,
  repair: Repair,
  format: TextFormat = bvhFormat,
  options: ReadOptions = {},
): string {
  const model = readText(format, text, options);
  const edits = repairEdits(model, linesOf(text), repair(model.clip));
  // The command line applies each as it comes.
  deepStrictEqual(edits, sortEdits(edits));
  return applyEdits(text, edits);
}

export const changeValues =
  (change: (value: number, column: number, frameIndex: number) => number): Repair =>
  (clip) => {
    const { columnCount } = clip.skeleton;
    const values = clip.values.map((value, i) => change(value, i % columnCount, Math.floor(i / columnCount)));
    return { clip: { ...clip, values } };
  };

export const pickFrames =
  (frameSources: number[], facts: Partial<SkeletonClip> = {}): Repair =>
  (clip) => {
    const { columnCount } = clip.skeleton;
    const values = Float64Array.from(
      frameSources.flatMap((source) => [
        ...clip.values.subarray(source * columnCount, (source + 1) * columnCount),
      ]),
    );
    return { clip: { ...clip, values, frameCount: frameSources.length, ...facts }, frameSources };
  };

export const setRate =
  (value: number): Repair =>
  (clip) => ({ clip: { ...clip, frameRate: { value, source: 'stated' } } });

/** Changes joints, or removes those for which `change` gives nothing. A channel keeps its values; a new one has 7. */
export const changeJoints =
  (change: (joint: Joint) => Partial<Joint> | undefined): Repair =>
  (clip) => {
    const before = clip.skeleton.joints;
    const jointSources = before.flatMap((joint, index) => (change(joint) ? [index] : []));
    const columns: number[] = [];
    const joints = jointSources.map((index) => {
      const joint = { ...before[index], ...change(before[index]), firstColumn: columns.length };
      let { parent } = joint;
      while (parent >= 0 && !jointSources.includes(parent)) ({ parent } = before[parent]);
      for (const channel of joint.channels) {
        const at = before[index].channels.indexOf(channel);
        columns.push(at < 0 ? -1 : before[index].firstColumn + at);
      }
      return { ...joint, parent: jointSources.indexOf(parent) };
    });
    const values = Float64Array.from({ length: clip.frameCount * columns.length }, (_, i) => {
      const column = columns[i % columns.length];
      return column < 0
        ? 7
        : clip.values[Math.floor(i / columns.length) * clip.skeleton.columnCount + column];
    });
    const skeleton = { ...clip.skeleton, joints, columnCount: columns.length };
    return { clip: { ...clip, skeleton, values }, jointSources };
  };
