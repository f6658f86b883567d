import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { linesOf, readText } from '../../../src/core/formats/text/readText';
import { CharacterCodes } from '../../../src/core/formats/text/characterCodes';
import { scanNumbers, SPACE } from '../../../src/core/formats/text/scanNumbers';
import { LEG_AMC, LEG_ASF, LEG_BVH, readAsf, readBvh } from '../../support/legFiles';
import { textFormatById } from '../../support/textFormats';

const options = { skeletonClip: readAsf(LEG_ASF).clip };
const PIECES = [
  '',
  '\n',
  '\n\n',
  ' ',
  '5',
  '7\n',
  '-',
  '.',
  ',',
  'nan',
  'x',
  '#',
  '{',
  '}',
  'root 1 2 3 4 5 6\n',
  'tibia 5\n',
  '1 2 3 4 5 6 7 8 9 10\n',
  'end\n',
];
const edits = fc.array(
  fc.record({
    at: fc.nat(),
    removed: fc.constantFrom(0, 0, 1, 2, 5, 30, 90),
    text: fc.constantFrom(...PIECES),
  }),
  { maxLength: 8 },
);

function stateOf({ clip, problems, sourceMap }) {
  const { values, held = new Uint8Array(values.length) } = clip;
  const lines = Array.from({ length: clip.frameCount }, (_, index) => sourceMap.frameLines(index));
  return { ...clip, values: [...values], held: [...held], problems, lines };
}

describe.each([
  ['bvh', LEG_BVH, LEG_BVH.indexOf('Frames')],
  ['asf', LEG_ASF, 0],
  ['amc', LEG_AMC, 0],
])('%s', (id, sound, framesFrom) => {
  const format = textFormatById(id);
  const damaged = edits.map((list) =>
    list.reduce((text, edit) => {
      const at = edit.at % (text.length + 1);
      return text.slice(0, at) + edit.text + text.slice(at + edit.removed);
    }, sound),
  );

  test('damage never throws, values stay finite and problems lie in the text', () => {
    const property = fc.property(damaged, (text) => {
      const { clip, problems } = readText(format, text, options);
      const lines = linesOf(text);
      expect(clip.values.every(Number.isFinite)).toBe(true);
      for (const { range } of problems) {
        expect(range.start.character).toBeLessThanOrEqual(range.end.character);
        expect(range.end.character).toBeLessThanOrEqual(lines.lineAt(range.end.line).length);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });

  test('where chunks end makes no difference', () => {
    const property = fc.property(
      damaged,
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.integer({ min: 1, max: 9 }),
      (text, eol, size) => {
        const saved = text.replaceAll('\n', eol);
        const reader = format.createReader(options);
        for (let at = 0; at < saved.length; at += size) reader.push(saved.slice(at, at + size));
        expect(stateOf(reader.finish())).toEqual(stateOf(readText(format, text, options)));
      },
    );
    fc.assert(property, { seed: 2, numRuns: 100 });
  });

  if (id === 'asf') return;

  test('an edited model equals a fresh read, and says which frames changed', () => {
    let applied = 0;
    const property = fc.property(edits, (list) => {
      let text = sound;
      let model = readText(format, text, options);
      for (const edit of list) {
        const from = Math.min(framesFrom, text.length);
        const at = from + (edit.at % (text.length - from + 1));
        const count = (part: string) => part.split('\n').length;
        const lineEdit = {
          firstLine: count(text.slice(0, at)) - 1,
          removed: count(text.slice(at, at + edit.removed)),
          inserted: count(edit.text),
        };
        text = text.slice(0, at) + edit.text + text.slice(at + edit.removed);
        const before = [...model.clip.values];
        const fresh = readText(format, text, options);
        const changed = model.applyEdit(lineEdit, linesOf(text));
        if (!changed) {
          model = fresh;
          continue;
        }
        applied++;
        expect(stateOf(model)).toEqual(stateOf(fresh));
        const width = model.clip.skeleton.columnCount;
        const isKept = (_: number, i: number) =>
          i < model.clip.values.length && (i < changed.start * width || i >= changed.end * width);
        expect([...model.clip.values].filter(isKept)).toEqual(before.filter(isKept));
      }
    });
    fc.assert(property, { seed: 3, numRuns: 500 });
    expect(applied).toBeGreaterThan(650);
  });
});

test('the scanner agrees with Number', () => {
  const written = fc
    .tuple(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(6), fc.boolean())
    .map(([value, digits, isFixed]) =>
      isFixed ? value.toFixed(digits) : Number(value.toFixed(9)).toExponential(digits),
    );
  const property = fc.property(written, (text) => {
    const out = new Float32Array(1);
    expect(scanNumbers(new CharacterCodes().of(text), 0, out, 0, 1, SPACE)).toBe(text.length);
    expect(out[0]).toBe(Math.fround(Number(text)));
  });
  fc.assert(property, { seed: 4, numRuns: 2000 });
});

describe('limits', () => {
  const joint = 'JOINT a\n{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n';
  const root = 'HIERARCHY\nROOT r\n{\nOFFSET 0 0 0\n';
  test.each([
    ['1,000 nested joints', root + joint.repeat(2000)],
    ['10,000 joints', root + `${joint}}\n`.repeat(10_001)],
    ['characters on one line', '1 '.repeat(2_100_000)],
    [
      'missing from the text',
      `${root}${`${joint}}\n`.repeat(3000)}}\nMOTION\nFrames: 1\nFrame Time: 1\n${'1\n'.repeat(100_000)}`,
    ],
  ])('%s', (words, text) => {
    expect(readBvh(text).problems.at(-1)).toMatchObject({
      code: 'limit-exceeded',
      message: expect.stringContaining(words),
    });
  });

  test('a Windows Media file named .asf is called one', () => {
    const header = Uint8Array.from([0x30, 0x26, 0xb2, 0x75, 0x8e, 0x66, 0xcf, 0x11, 0xa6, 0xd9, 0x00, 0xaa]);
    expect(readAsf(new TextDecoder().decode(header)).problems).toMatchObject([
      { code: 'not-text', message: expect.stringContaining('Windows Media') },
    ]);
  });

  test('an empty file has one problem', () => {
    expect([readBvh(''), readAsf('')].map(({ problems }) => problems.map(({ code }) => code))).toEqual([
      ['no-joints'],
      ['no-joints'],
    ]);
  });
});
