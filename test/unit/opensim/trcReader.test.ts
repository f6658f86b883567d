import fc from 'fast-check';
import { expect, test } from 'vitest';
import { looksLikeTrc, TrcReader } from '../../../src/core/formats/trc/trcReader';

const CLEAN = [
  'PathFileType\t4\t(X/Y/Z)\twalk',
  'DataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits',
  '50.0\t50.0\t3\t2\tmm',
  'Frame#\tTime\tHeel\t\t\tToe\t\t',
  '\t\tX1\tY1\tZ1\tX2\tY2\tZ2',
  '',
  '7\t0.12\t1.5\t2\t-3\t4\t5\t6.25',
  '8\t0.14\t\t\t\t7\t8\t9',
  '9\t0.16\t1.125\t1e2\t3\t\t\t',
  '',
].join('\n');
const GAP = [NaN, NaN, NaN];
const POSITIONS = [1.5, 2, -3, 4, 5, 6.25, ...GAP, 7, 8, 9, 1.125, 100, 3, ...GAP];

function read(...chunks: string[]) {
  const reader = new TrcReader();
  for (const chunk of chunks) reader.push(chunk);
  const { trial, problems } = reader.finish();
  const places = problems.map(
    ({ code, range: { start } }) => `${code} ${start.line + 1}:${start.character + 1}`,
  );
  return { trial, places, positions: trial && [...trial.readPositions(0, trial.frameCount)] };
}

const withNaN = CLEAN.replace('4\t\t\t', '4\tnan\tNaN\t#N/A').replace('3\t\t\t', '3\tNaN\tNaN\t-1.#IND');

test.each(
  Object.entries({
    clean: CLEAN,
    CRLF: CLEAN.replaceAll('\n', '\r\n'),
    CR: CLEAN.replaceAll('\n', '\r'),
    BOM: `\uFEFF${CLEAN}`,
    title: `Walking, day 2\n\n${CLEAN}`,
    'no blank line': CLEAN.replace('\n\n', '\n').trimEnd(),
    'trailing tabs': CLEAN.replaceAll('\n', '\t\t\n'),
    'trimmed lines': CLEAN.replace(/\t+$/gm, ''),
    NaN: withNaN,
    'padded with spaces': withNaN.replaceAll('\t', '   '),
    'a space for each tab': CLEAN.replaceAll('\t', ' '),
    commas: CLEAN.replaceAll('\t', ','),
    'decimal commas': CLEAN.replaceAll('.', ','),
    'decimal commas and spaces': CLEAN.replaceAll('.', ',').replaceAll('\t', ' '),
    semicolons: CLEAN.replaceAll('.', ',').replaceAll('\t', ';'),
    quoted: CLEAN.replace(/[^\t\n]+/g, (cell) => `"${cell.replace('.', ',')}"`).replaceAll('\t', ','),
  }),
)('reads a file saved as: %s', (_, text) => {
  const { trial, places, positions } = read(...text);
  expect(places).toEqual([]);
  expect(positions).toEqual(POSITIONS);
  expect(trial).toMatchObject({
    firstFrame: 7,
    frameRate: { value: 50, source: 'stated' },
    unit: { value: { name: 'mm' } },
    points: [{ name: 'Heel' }, { name: 'Toe' }],
  });
});

test.each([
  ['\t3\t2\tmm', '\t9000000000\t2\tmm', 'trc-frame-count 3:11'],
  ['\t2\tmm', '\t9000000000\tmm', 'trc-marker-count 3:13'],
  ['mm', 'cubits', 'trc-unit 3:15'],
  ['50.0', '25', 'trc-rate 3:1'],
  ['9\t0.16', '12\t0.16', 'trc-frame-number 9:1'],
  ['6.25', '6.25\t1', 'trc-row-length 7:26'],
  ['8\t0.14', 'pause\n8\t0.14', 'trc-stray-line 8:1'],
  ['Toe', 'T\uFFFDe', 'trc-encoding 4:20'],
])('keeps every position when %j becomes %j', (from, to, place) => {
  expect(read(CLEAN.replace(from, to))).toMatchObject({ places: [place], positions: POSITIONS });
});

test('a word for a number makes its marker a gap', () => {
  expect(read(CLEAN.replace('-3', 'oops'))).toMatchObject({
    places: ['trc-value 7:14'],
    positions: [...GAP, ...POSITIONS.slice(3)],
  });
});

test('values in a short row of spaces go to no marker', () => {
  const { places, positions } = read(CLEAN.replace('8\t0.14\t\t\t\t7\t8\t9', '8 0.14 7 8 9'));
  expect([places, positions.slice(6, 12)]).toEqual([['trc-unplaced-values 8:13'], [...GAP, ...GAP]]);
});

test('the Time column stands in for a rate of zero', () => {
  expect(read(CLEAN.replace('50.0', '0')).trial.frameRate).toEqual({ value: 50, source: 'assumed' });
});

test('another kind of trace is no trial', () => {
  const trace = 'Trace file of process 12\n';
  expect([looksLikeTrc(trace), looksLikeTrc(CLEAN)]).toEqual([false, true]);
  expect(read(trace)).toMatchObject({ trial: undefined, places: ['trc-header 1:1'] });
});

test('stops at many markers with empty rows', () => {
  const rows = Array.from({ length: 2000 }, (_, i) => `${i}\t0\n`).join('');
  const reader = new TrcReader();
  reader.push(`Frame#\tTime${'\tM'.repeat(9000)}\n${rows}`);
  const { trial, problems } = reader.finish();
  expect(problems.map(({ code }) => code)).toContain('limit-exceeded');
  expect(trial.frameCount).toBeLessThan(400);
});

test('damage never throws, and leaves whole frames', () => {
  const insert = fc.string({ unit: fc.constantFrom(...'\t\n ",;.-1eX') });
  const property = fc.property(fc.nat(CLEAN.length), fc.nat(20), insert, (at, cut, text) => {
    const { trial, positions, places } = read(CLEAN.slice(0, at) + text + CLEAN.slice(at + cut));
    if (trial) expect(positions).toHaveLength(trial.frameCount * trial.points.length * 3);
    else expect(places).toEqual([expect.stringMatching(/^trc-header /)]);
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});
