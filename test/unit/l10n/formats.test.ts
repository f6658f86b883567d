import { readFileSync } from 'node:fs';
import { config } from '@vscode/l10n';
import { afterEach, expect, it } from 'vitest';
import { save } from '../../../src/app/save';
import { formatById } from '../../../src/core/formats';
import { formatsFor } from '../../../src/extension/worker/saving';
import { shareClip } from '../../../src/platform/sharedMemory';
import { FixContext } from '../../../src/core/formats/text/fixes/fix';
import { quickFixesAt } from '../../../src/core/formats/text/fixes/quickFixes';
import { readC3d } from '../../../src/core/formats/c3d/readC3d';
import { linesOf, readText } from '../../../src/core/formats/text/readText';
import { runAtOnce } from '../../../src/core/model/slices';
import { LANGUAGE } from '../../support/markedText';
import { textFormatFor } from '../../support/textFormats';

const CHINESE = /\p{Script=Han}/u;
const useChinese = () => config({ contents: readFileSync('l10n/bundle.l10n.zh-cn.json', 'utf8') });
afterEach(() => config({ contents: {} }));

const textOf = (name) => readFileSync(`samples/${name}`, 'utf8');
const read = (name, options = {}) => readText(textFormatFor(name), textOf(name), options);
const modelOf = (name) => read(name, { skeletonClip: read('walk.asf').clip });

function checked(name) {
  const model = modelOf(name);
  const context = new FixContext(model, linesOf(textOf(name)), LANGUAGE[model.clip.format].fixing);
  return {
    messages: model.problems.map(({ message }) => message),
    facts: model.problems.map(({ code, range, related }) => ({
      code,
      ranges: [range, ...(related ?? []).map((each) => each.range)],
      fixes: quickFixesAt(context, range).map((fix) => [fix.isPreferred, runAtOnce(fix.edits())]),
    })),
  };
}

async function exported(name) {
  const clip = name.endsWith('.c3d') ? readC3d(readFileSync(`samples/${name}`)).trial : modelOf(name).clip;
  const files = {};
  const notes = [];
  for (const id of await formatsFor({ name, clip: runAtOnce(shareClip(clip)) }, name.slice(-4))) {
    const [extension] = formatById(id).extensions;
    const options = extension === '.npz' && clip.kind === 'skeleton' ? { rotations: '6d' } : {};
    const result = await save({ name, clip }, `clip${extension}`, options);
    files[extension] = Buffer.concat(Array.from(result.chunks, (chunk) => Buffer.from(chunk)));
    notes.push(...result.notes.map(({ message }) => message));
  }
  return { files, notes };
}

it.each(['broken.bvh', 'broken.amc'])('finds and fixes the same in %s, and says so in Chinese', (name) => {
  const english = checked(name);
  expect(english.facts.flatMap(({ fixes }) => fixes)).not.toEqual([]);
  expect(english.messages.join()).not.toMatch(CHINESE);
  useChinese();
  const { facts, messages } = checked(name);
  expect(facts).toEqual(english.facts);
  for (const message of messages) expect(message).toMatch(CHINESE);
});

it.each(['walk.bvh', 'walk.amc', 'walk.c3d'])(
  'exports the same bytes from %s, with Chinese notes',
  async (name) => {
    const english = await exported(name);
    useChinese();
    const { files, notes } = await exported(name);
    expect(Object.keys(files)).toEqual(Object.keys(english.files));
    expect(
      Object.keys(files).filter((extension) => !files[extension].equals(english.files[extension])),
    ).toEqual([]);
    expect(notes).toHaveLength(english.notes.length);
    for (const note of notes) expect(note).toMatch(CHINESE);
  },
);
