import fc from 'fast-check';
import { expect, it } from 'vitest';
import { EditedText } from '../../../src/core/formats/text/fixes/fixAll';
import { fixesFor } from '../../../src/core/formats/text/fixes/findFixes';
import { FixContext } from '../../../src/core/formats/text/fixes/fix';
import { linesOf } from '../../../src/core/formats/text/readText';
import { lineRange } from '../../../src/core/model/textRange';
import { applyEdits } from '../../support/applyEdits';
import { LANGUAGE } from '../../support/markedText';
import { amcText, ASF, bvhText, fixedUnasked, read } from './fixText';

const SOUND = { bvh: bvhText(8), amc: amcText(), asf: ASF };
const DAMAGE: ((line: string) => string[])[] = [
  () => [],
  (line) => [line, line],
  (line) => [line.replace(/\S+$/, 'nan')],
  (line) => [line.replace(/ \S+$/, '')],
  (line) => [`${line} 7`],
  (line) => [line.replace(/(\d) -/, '$1-')],
  (line) => [line.replace(/([a-z]{2})[a-z]/i, '$1')],
  (line) => [line.replace(/\d+/, '12')],
];

const damaged = (maxLength: number) =>
  fc
    .tuple(
      fc.constantFrom('bvh', 'amc', 'asf'),
      fc.array(fc.tuple(fc.nat(999), fc.nat(DAMAGE.length - 1)), { minLength: 1, maxLength }),
    )
    .map(([format, harms]) => {
      const lines = SOUND[format].split('\n');
      for (const [at, kind] of harms)
        lines.splice(at % lines.length, 1, ...DAMAGE[kind](lines[at % lines.length]));
      return { format, text: lines.join('\n') };
    });

it('every fix removes its problem', () => {
  let fixCount = 0;
  const property = fc.property(damaged(1), ({ format, text }) => {
    const context = new FixContext(read(format, text), linesOf(text), LANGUAGE[format].fixing);
    for (const finding of context.model.findings) {
      for (const { edits, title } of fixesFor(finding, context)) {
        const left = read(format, applyEdits(text, edits)).findings.filter(
          ({ code }) => code === finding.code,
        );
        expect(left.length, title).toBeLessThan(context.findingsOf(finding.code).length);
        fixCount++;
      }
    }
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
  expect(fixCount).toBeGreaterThan(200);
});

it('fixing unasked adds no findings, and a second run changes nothing', async () => {
  const property = fc.asyncProperty(damaged(4), fc.boolean(), async ({ format, text }, unsafe) => {
    const fixed = await fixedUnasked(format, text, unsafe);
    expect(read(format, fixed).findings.length).toBeLessThanOrEqual(read(format, text).findings.length);
    expect(await fixedUnasked(format, fixed, unsafe)).toBe(fixed);
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});

it('rounds of edits join into edits to the first text', () => {
  const word = fc.string({ unit: fc.constantFrom('a', 'b', '\n'), maxLength: 8 });
  const property = fc.property(
    word,
    fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(3), word)),
    (first, rounds) => {
      const edited = new EditedText(linesOf(first));
      let expected = first;
      for (const [lineChoice, startChoice, length, text] of rounds) {
        const line = lineChoice % edited.lines.lineCount;
        const width = edited.lines.lineAt(line).length;
        const start = startChoice % (width + 1);
        const edits = [{ range: lineRange(line, start, Math.min(width, start + length)), text }];
        edited.apply(edits);
        expected = applyEdits(expected, edits);
      }
      expect(applyEdits(first, edited.edits())).toBe(expected);
    },
  );
  fc.assert(property, { seed: 3 });
});
