// Edits in 20 MB texts, each timed from `applyEdit` to the problems and the edited frame's pose, as a share of a
// full parse of the same text. A figure is the mean of 40 edits, in the first tenth of the file, where most has to move.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { readText } from '../../src/core/formats/text/readText';
import type { ReadOptions, TextModel } from '../../src/core/formats/text/textModel';
import { createPose, solvePose } from '../../src/core/model/kinematics';
import { textFormatFor } from '../support/textFormats';
import { walkBvh } from './inputs';
import { loadClip } from './loadClip';
import { bestSeconds, nowSeconds, report } from './measure';
import { walkAmc } from './textInputs';

const EDIT_COUNT = 40;
/** Each gives the lines that take a line's place. */
const EDITS: Record<string, (line: string) => string[]> = {
  'a keystroke': (line) => [`${line}7`],
  Enter: (line) => [line, ''],
  'deleting a row': () => [],
};

async function measureEdits(
  name: string,
  file: string,
  text: string,
  options: ReadOptions = {},
): Promise<void> {
  const format = textFormatFor(file)!;
  let model!: TextModel;
  const full = await bestSeconds(() => (model = readText(format, text, options)), 2);
  const texts = text.split('\n');
  const pose = createPose(model.clip.skeleton);
  console.log(
    `       ${name}, ${model.findings.length} faults: a full parse, which a header edit costs, takes ${(full * 1000).toFixed(0)} ms`,
  );
  for (const [what, edit] of Object.entries(EDITS)) {
    let seconds = 0;
    globalThis.gc();
    for (let index = 0; index < EDIT_COUNT; index++) {
      const [, firstLine] = model.sourceMap.frameLines(100 + index * 50);
      const inserted = edit(texts[firstLine]);
      texts.splice(firstLine, 1, ...inserted);
      const lines = { lineCount: texts.length, lineAt: (line: number) => texts[line] };
      const start = nowSeconds();
      const changed = model.applyEdit({ firstLine, removed: 1, inserted: inserted.length }, lines);
      assert.ok(changed && model.problems);
      const { skeleton, values } = model.clip;
      solvePose(skeleton, values, model.sourceMap.frameIndexAt(firstLine) * skeleton.columnCount, pose);
      seconds += (nowSeconds() - start) / EDIT_COUNT;
    }
    report(`${name}, ${what}`, seconds / full, { atMost: 1 / 20 }, `${(seconds * 1000).toFixed(2)} ms`);
  }
  assert.deepEqual(model.problems, readText(format, texts.join('\n'), options).problems);
}

/** Makes the last value of every `step`th line `nan`, below the header. */
function withFaults(text: string, step: number): string {
  return text
    .split('\n')
    .map((line, index) => (index > 500 && index % step === 0 ? line.replace(/ \S+$/, ' nan') : line))
    .join('\n');
}

const bvh = walkBvh(20);
const bvhText = readFileSync(bvh, 'utf8');
await measureEdits('BVH', bvh, bvhText);
await measureEdits('faulty BVH', bvh, withFaults(bvhText, 7));

const amc = walkAmc(20);
const amcText = readFileSync(amc, 'utf8');
const skeletonClip = await loadClip(amc.replace(/amc$/, 'asf'));
await measureEdits('AMC', amc, amcText, { skeletonClip });
await measureEdits('faulty AMC', amc, withFaults(amcText, 101), { skeletonClip });
