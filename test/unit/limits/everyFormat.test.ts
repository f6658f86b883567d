import fc from 'fast-check';
import { expect, it } from 'vitest';
import { linesOf, readText } from '../../../src/core/formats/text/readText';
import { readPositions } from '../../../src/core/model/positions';
import { LENGTH_UNITS } from '../../../src/core/model/units';
import { damaged } from '../../fuzz/containers';
import { exercise, readCase } from '../../fuzz/exercise';
import { type Case, exportedBytes, PARSERS, seedsFor } from '../../fuzz/seeds';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { expmapText } from '../../support/expmapRows';
import { textFormatById } from '../../support/textFormats';
import { fixedUnasked } from '../fixes/fixText';

it.each(PARSERS)(
  'a damaged %s reads, placements and exports, and its ranges lie in the file',
  async (parser) => {
    const mutants = (await seedsFor(parser)).map(damaged);
    const property = fc.asyncProperty(fc.oneof(...mutants), exercise);
    await fc.assert(property, { seed: 1, numRuns: parser === 'pfnn' ? 6 : 30, endOnFailure: true });
  },
);

const arm = (parser: Case['parser'], text: string): Case => ({
  parser,
  bytes: Buffer.from(text),
  asf: ARM_ASF,
});

it('a file cut anywhere gives a clip or a problem', async () => {
  const sound = [arm('bvh', ARM_BVH), arm('asf', ARM_ASF), arm('amc', ARM_AMC)];
  const { clip } = readCase(sound[0]);
  for (const parser of ['c3d', 'npy', 'npz', 'trc'] as const)
    sound.push({ parser, bytes: await exportedBytes(clip, `.${parser}`) });
  for (const { parser, bytes, asf } of sound) {
    for (let end = 0; end < bytes.length; end++) {
      const cut = readCase({
        parser,
        bytes: bytes.subarray(0, end),
        asf: parser === 'amc' ? asf : undefined,
      });
      expect(cut.clip ?? cut.problems[0], `${parser} at ${end}`).toBeDefined();
    }
  }
});

const rowsOf = (width: number) =>
  fc.array(fc.array(fc.integer({ min: -17_000, max: 17_000 }), { minLength: width, maxLength: width }), {
    minLength: 1,
    maxLength: 4,
  });
const bvhs = rowsOf(5).map((rows) => {
  const head = ARM_BVH.slice(0, ARM_BVH.indexOf('0 0 0 0 12.5')).replace(
    'Frames: 2',
    `Frames: ${rows.length}`,
  );
  return arm('bvh', head + rows.map((row) => `${row.map((value) => value / 100).join(' ')}\n`).join(''));
});
const amcs = rowsOf(7).map((rows) => {
  const frames = rows.map(
    ([upper, ...root], i) => `${i + 1}\nroot ${root.map((v) => v / 100).join(' ')}\nupper ${upper / 100}\n`,
  );
  return arm('amc', `:FULLY-SPECIFIED\n:DEGREES\n${frames.join('')}`);
});
const expmapTexts = rowsOf(12).map((rows) =>
  expmapText(
    99,
    rows.map((row) => ({ ...row.map((v) => v / 2e4) })),
  ),
);
const expmaps = expmapTexts.map((text) => arm('expmap', text));

it.each([
  ['bvh', bvhs],
  ['amc', amcs],
  ['expmap', expmaps],
  ['c3d', bvhs],
  ['npy', bvhs],
  ['npz', bvhs],
  ['trc', bvhs],
] as const)('a written %s reads back as the same motion', async (parser, sources) => {
  const property = fc.asyncProperty(sources, async (source) => {
    const facts = {
      unit: { value: LENGTH_UNITS.mm, source: 'user' },
      up: { value: { axis: 1, sign: 1 }, source: 'user' },
    } as const;
    const clip = { ...facts, ...readCase(source).clip, ...(source.parser === 'bvh' && facts) };
    const bytes = await exportedBytes(clip, parser === 'expmap' ? '.txt' : `.${parser}`);
    const back = readCase({ ...source, parser, bytes }).clip;
    const expected = Array.from(readPositions(clip, 0, clip.frameCount), (value) => expect.closeTo(value, 2));
    expect([...readPositions(back, 0, back.frameCount)]).toEqual(expected);
  });
  await fc.assert(property, { seed: 2, numRuns: 25 });
});

it('an edited model of exponential maps equals a fresh read', () => {
  const format = textFormatById('expmap');
  const edits = fc.array(
    fc.tuple(fc.nat(), fc.nat(), fc.nat(12), fc.constantFrom('', '7', ',', 'nan', '\n', '-')),
  );
  const stateOf = ({ clip, problems }) => [[...clip.values], problems];
  let appliedCount = 0;
  const property = fc.property(expmapTexts, edits, (sound, list) => {
    const rows = (sound + sound).split('\n');
    let model = readText(format, rows.join('\n'));
    for (const [lineChoice, place, removed, text] of list) {
      const firstLine = lineChoice % rows.length;
      const row = rows[firstLine];
      const at = place % (row.length + 1);
      const inserted = (row.slice(0, at) + text + row.slice(at + removed)).split('\n');
      rows.splice(firstLine, 1, ...inserted);
      const fresh = readText(format, rows.join('\n'));
      if (model.applyEdit({ firstLine, removed: 1, inserted: inserted.length }, linesOf(rows.join('\n')))) {
        appliedCount++;
        expect(stateOf(model)).toEqual(stateOf(fresh));
      } else model = fresh;
    }
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
  expect(appliedCount).toBeGreaterThan(40);
});

it('fixing exponential maps removes a missing value', async () => {
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 4 }),
    fc.nat(98),
    async (frameIndex, column) => {
      const rows = Array.from({ length: 6 }, (_, i) => ({ [column]: i === frameIndex ? NaN : i / 100 }));
      const codesIn = (text: string) => readCase(arm('expmap', text)).problems.map(({ code }) => code);
      const text = expmapText(99, rows);
      expect(codesIn(text)).toContain('non-finite-value');
      expect(codesIn(await fixedUnasked('expmap', text, true))).not.toContain('non-finite-value');
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 25 });
});
