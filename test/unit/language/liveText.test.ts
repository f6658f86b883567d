import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { linesOf } from '../../../src/core/formats/text/readText';
import { listedProblems } from '../../../src/core/language/problems';
import { foldChanges, readSteps } from '../../../src/core/language/slicedRead';
import { runSliced } from '../../../src/core/model/slices';
import { lineRange } from '../../../src/core/model/textRange';

test('a folded edit leaves out just the untouched lines at either end', () => {
  const steps = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.nat(3)), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(steps, (edits) => {
      const before = Array.from({ length: 20 }, (_, line) => line);
      const after = [...before];
      const changes = edits.map(([at, span, breaks]) => {
        const first = at % after.length;
        const last = Math.min(first + span, after.length - 1);
        after.splice(first, last - first + 1, ...Array(breaks + 1).fill(-1));
        return {
          range: { start: { line: first, character: 0 }, end: { line: last, character: 0 } },
          text: 'x\r\n'.repeat(breaks),
        };
      });
      const firstLine = after.indexOf(-1);
      const inserted = after.lastIndexOf(-1) + 1 - firstLine;
      expect(foldChanges(changes)).toEqual({
        firstLine,
        inserted,
        removed: inserted + before.length - after.length,
      });
    }),
    { seed: 1 },
  );
});

test('a sliced read passes the whole text, and stops when told', async () => {
  const text = '\n1 2 3\n'.repeat(30_000);
  const reader = { push: vi.fn(), finish: vi.fn() };
  await runSliced(readSteps(reader, linesOf(text)), async () => true);
  expect(reader.push.mock.calls.join('')).toBe(text);
  vi.clearAllMocks();
  await runSliced(readSteps(reader, linesOf(text)), async () => reader.push.mock.calls.length < 2);
  expect(reader.push).toHaveBeenCalledTimes(2);
  expect(reader.finish).not.toHaveBeenCalled();
});

test('a long list of problems keeps its errors and counts the rest', () => {
  const listed = listedProblems(
    Array.from({ length: 600 }, (_, line) => ({
      code: 'c',
      message: '',
      severity: line === 599 ? 'error' : 'warning',
      range: lineRange(line, 0, 1),
    })),
  );
  expect(listed).toHaveLength(500);
  expect(listed.at(-1).severity).toBe('error');
  expect(listed.find(({ code }) => code === 'too-many-problems').message).toContain('101 more');
});
