import { describe, expect, it } from 'vitest';
import { setParameter } from '../../src/core/formats/c3d/edits/setParameter';
import { DETAIL_CHUNK_FRAMES, markerDetails } from '../../src/core/queries/markerDetails';
import { parameterTree, parameterValues, searchParameters } from '../../src/core/queries/parameterTree';
import { angleFact, distanceFact, lengthStyle, sampleFacts } from '../../webview/features/records/markerCard';
import { gridRows, rowLabel, withTypedValue } from '../../webview/features/records/parameterDetails';
import { tabSeparated } from '../../webview/features/records/cellInput';
import { parseTypedNumber } from '../../webview/ui/fields';
import { floats, ints, latin1, read, real, record, texts, word } from '../support/c3dBytes';

const nodesOf = (file) => parameterTree(file).groups.flatMap(({ parameters }) => parameters);
const nodeOf = (file, name) => nodesOf(file).find((node) => node.name === name);

describe('the parameter tree', () => {
  it('keeps file order, repeated names, and parameters before their group or without one', () => {
    const scalar = (id, name, value) => record(id, name, [2, 0, ...word(value), 0]);
    const locked = record(2, 'L', [2, 0, ...word(7), 4, ...latin1('mass')]).with(0, 0xff);
    const records = [scalar(1, 'B', 1), record(-2, 'Z', [0]), record(-1, 'A', [0]), scalar(1, 'B', 2)];
    const { file } = read({ records: [...records, scalar(9, 'LOST', 3), locked].flat() });
    expect(parameterTree(file).groups).toMatchObject([
      { name: 'Z', parameters: [{ name: 'L', locked: true, description: 'mass', values: ['7'], record: 5 }] },
      { name: 'A', parameters: [{ values: ['1'] }, { values: ['2'] }] },
      { name: '(group 9)', parameters: [{ name: 'LOST' }] },
    ]);
    expect(new Set(nodesOf(file).map(({ key }) => key)).size).toBe(4);
  });

  it('leaves long lists to be asked for, and writes every float so that JSON keeps it', () => {
    const { file } = read({ parameters: { 'LAB:ODD': floats([59.94, NaN, -Infinity, -0, 1e-30]) } });
    const node = nodeOf(file, 'ODD');
    expect(node.values).toBeUndefined();
    expect(parameterValues(file, node.record)).toEqual(['59.94', 'NaN', '-Infinity', '-0', '1e-30']);
  });

  it.each([[[59.94, -0, 1e-30, 7]], [[NaN, -Infinity, -0, 7]]])(
    'keeps the rest of %o through an edit',
    (stored) => {
      const source = read({ parameters: { 'LAB:ODD': floats(stored) } });
      const node = nodeOf(source.file, 'ODD');
      const { values } = withTypedValue(node, node.values, 3, '2,5');
      // A message is JSON, but for its typed arrays.
      const arrived = ArrayBuffer.isView(values) ? values : JSON.parse(JSON.stringify(values));
      const { bytes } = setParameter(source, { kind: 'setParameter', record: node.record, values: arrived });
      const { data } = read(bytes).file.records[node.record];
      expect([...data]).toEqual([...source.file.records[node.record].data.subarray(0, 12), ...real(2.5)]);
    },
  );

  it('shows counts without a sign, and other integers with one', () => {
    const { file } = read({ parameters: { 'POINT:FRAMES': ints(38420), 'LAB:BIAS': ints(-5) } });
    expect([nodeOf(file, 'FRAMES').values, nodeOf(file, 'BIAS').values]).toEqual([['38420'], ['-5']]);
  });

  it('searches names and text in any case, never as a pattern', () => {
    const { file } = read({ parameters: { 'LAB:SITES': texts('a', 'b', 'c', 'd', 'Oslo (N)') } });
    const found = (text) => searchParameters(file, text).map((index) => file.records[index].name);
    expect(['oslo (', 'point:ra', ' Lab ', '.*'].map(found)).toEqual([['SITES'], ['RATE'], ['SITES'], []]);
  });
});

describe('values as tables', () => {
  it('runs the first dimension across and numbers the others from 1', () => {
    const shape = { type: 'float', dimensions: [2, 2, 2] };
    expect(gridRows(shape, [...'12345678']).map((row) => row.join(''))).toEqual(['12', '34', '56', '78']);
    expect([0, 1, 2, 3].map((row) => rowLabel(shape, row))).toEqual(['1, 1', '2, 1', '1, 2', '2, 2']);
    expect(gridRows({ type: 'char', dimensions: [9, 2] }, ['a', 'b'])).toEqual([['a'], ['b']]);
    expect(gridRows({ type: 'float', dimensions: [0, 3] }, [])).toEqual([]);
  });

  it('copies nothing that a spreadsheet would run, and leaves numbers as numbers', () => {
    const rows = [
      ['=1+1', '+X', '-1.5', '@a', '-2+3'],
      ['a\t=b', '"=c"', 'd\n=e'],
    ];
    expect(tabSeparated(rows)).toBe(`'=1+1\t'+X\t-1.5\t'@a\t'-2+3\n"a\t=b"\t"""=c"""\t"d\n=e"`);
  });

  it('reads decimal commas, and refuses what is not one finite number', () => {
    expect([' 1,5 ', '−2', '.5e1'].map(parseTypedNumber)).toEqual([1.5, -2, 5]);
    for (const text of ['', '1,000.5', '1,2,3', '0x10', '1e999', 'NaN', '3 kg']) {
      expect(parseTypedNumber(text)).toBeUndefined();
    }
    expect(withTypedValue({ type: 'integer', dimensions: [] }, ['1'], 0, '1,5')).toHaveProperty('complaint');
  });
});

describe('marker details', () => {
  const millimetres = lengthStyle('mm', 0.001);

  it('gives speed, residual and cameras, with one-sided differences beside a gap', () => {
    const seen = (0b101 << 8) | 3;
    const data = [
      [0, 0, 1, seen],
      [3, 4, 1, 0],
      [9, 12, 1, 0],
      [0, 0, 0, -1],
      [1, 1, 1, 0],
    ].flat();
    const details = markerDetails(read({ last: 5, scale: -0.5, data }).trial, 50, 0, 0);
    expect([...details.speeds]).toEqual([250, 375, 500, NaN, NaN]);
    expect(
      [0, 1, 3].map((frame) => sampleFacts(details, frame, millimetres).map(([, value]) => value)),
    ).toEqual([
      ['250 mm/s', '1.50 mm', '1 3'],
      ['375 mm/s', 'computed', '–'],
      ['–', '–', '–'],
    ]);
  });

  it('looks across the edges of a chunk', () => {
    const last = DETAIL_CHUNK_FRAMES + 2;
    const { trial } = read({ last, data: Array.from({ length: last }, (_, i) => [i * i, 0, 0, 0]).flat() });
    expect(markerDetails(trial, 1, 0, 0).speeds.at(-1)).toBe(2 * (DETAIL_CHUNK_FRAMES - 1));
    expect([...markerDetails(trial, 1, 0, 1).speeds]).toEqual([
      2 * DETAIL_CHUNK_FRAMES,
      2 * DETAIL_CHUNK_FRAMES + 1,
    ]);
  });

  it('measures a distance, and the angle at the middle marker', () => {
    expect(
      distanceFact(
        [
          [1, 1, 1],
          [4, 5, 1],
        ],
        lengthStyle('m', 1),
      ),
    ).toEqual(['Distance', '5.0000 m']);
    expect(
      angleFact([
        [3, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ]),
    ).toEqual(['Angle', '135.0°']);
    expect(
      angleFact([
        [1, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ]),
    ).toEqual(['Angle', '–']);
  });
});
