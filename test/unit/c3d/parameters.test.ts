import { describe, expect, test } from 'vitest';
import { Parameters } from '../../../src/core/formats/c3d/parameters';
import { buildC3d, floats, ints, latin1, read, real, record, texts, word } from '../../support/c3dBytes';

describe('records', () => {
  const group = record(-5, 'G', [0]);
  const seven = (name, options = {}) => record(5, name, [2, 0, 7, 0, 0], options);
  const walk = (...records) => {
    const { file, problems, codes } = read({ points: 0, records: records.flat() });
    return {
      file,
      problems,
      codes,
      names: file.records.map(({ name }) => name),
      values: Parameters.of(file),
    };
  };

  test('keep their order, places, locks, descriptions and bytes', () => {
    const locked = [0xfe, 5, ...latin1('AB'), ...word(12), 2, 1, 2, 1, 0, 0xff, 0xff, 2, ...latin1('hi')];
    const { file, values, codes } = walk(locked, group);
    expect(file.records).toMatchObject([
      { kind: 'parameter', name: 'AB', groupId: 5, locked: true, description: 'hi', dimensions: [2] },
      { kind: 'group', name: 'G', groupId: 5, locked: false, offset: 532 },
    ]);
    expect(file.records[0]).toMatchObject({
      offset: 516,
      linkOffset: 520,
      dataOffset: 525,
      descriptionOffset: 529,
    });
    expect([...file.records[0].bytes]).toEqual(locked);
    expect([values.numbers('G:AB'), values.numbers('G:AB', 'unsigned'), codes]).toEqual([
      [1, -1],
      [1, 65535],
      [],
    ]);
  });

  test('are found in any group of a repeated name, in either case', () => {
    const { values } = walk(group, seven('A'), record(-9, 'g', [0]), record(9, 'b', [1, 0, 3, 0]));
    expect([values.number('G:A'), values.number('G:B')]).toEqual([7, 3]);
  });

  test('may lack a description length, or have slack after it', () => {
    const { file, codes } = walk(
      group,
      record(5, 'A', [2, 0, 7, 0]),
      record(5, 'B', [1, 0, 1, 0, 9, 9]),
      seven('C'),
    );
    expect(file.records.map(({ name, description }) => name + description)).toEqual(['G', 'A', 'B', 'C']);
    expect(codes).toEqual([]);
  });

  test('end with a link of zero, whose record counts', () => {
    expect(walk(group, seven('A', { link: 0 }), seven('B'))).toMatchObject({ names: ['G', 'A'], codes: [] });
  });

  test('may be longer than a signed link, and than the declared blocks', () => {
    const long = record(5, 'A', [1, 2, 200, 200, ...new Array(40_000).fill(1), 0]);
    expect(walk(group, long, seven('B'))).toMatchObject({ names: ['G', 'A', 'B'], codes: [] });
  });

  test.each([
    ['a link that would loop back', seven('B', { link: -13 }), ['G', 'A', 'B']],
    ['a link into the data', seven('B', { link: 600 }), ['G', 'A', 'B']],
    ['a link into itself', seven('B', { link: 1 }), ['G', 'A']],
    ['an unknown type', record(5, 'B', [3, 0, 0]), ['G', 'A']],
    ['too many dimensions', record(5, 'B', [1, 8, 0]), ['G', 'A']],
    ['more values than bytes', record(5, 'B', [4, 4, 255, 255, 255, 255]), ['G', 'A']],
    ['group number 0', record(0, 'B', [0]), ['G', 'A']],
  ])('stop at %s, keeping earlier ones', (_, bad, names) => {
    const problems = [{ code: 'damaged-parameters', offset: 532 }];
    expect(walk(group, seven('A'), bad, seven('C'))).toMatchObject({ names, problems });
  });
});

describe('points', () => {
  test('take labels past 255 from LABELS2, and ignore spare ones', () => {
    const parameters = {
      'POINT:LABELS': texts(...new Array(255).fill('same')),
      'POINT:LABELS2': texts('last\0x', 'spare'),
    };
    const { points } = read({ points: 256, parameters }).trial;
    expect([points.length, points[254].name, points[255].name]).toEqual([256, 'same', 'last']);
  });

  test('have a kind, a unit and a subject', () => {
    const parameters = {
      'POINT:LABELS': texts('A:Toe', 'AB:Knee', 'A:Hip', 'Wand'),
      'POINT:UNITS': texts('Meters  '),
      'POINT:ANGLES': texts('AB:Knee'),
      'POINT:ANGLE_UNITS': texts('deg'),
      'POINT:POWERS': texts('Hip'),
      'SUBJECTS:NAMES': texts('Ann', ''),
      'SUBJECTS:LABEL_PREFIXES': texts('A:', 'AB:'),
    };
    const { trial } = read({ points: 4, parameters });
    expect(trial.unit).toEqual({ value: { name: 'm', metres: 1 }, source: 'stated' });
    expect(trial.subjects.map(({ name }) => name)).toEqual(['Ann', 'AB']);
    expect(trial.points.map(({ kind, unit, subject }) => [kind, unit, subject])).toEqual([
      ['marker', 'm', 0],
      ['angle', 'deg', 1],
      ['power', '', 0],
      ['marker', 'm', -1],
    ]);
  });

  test('have no unit if it is unknown', () => {
    const { trial, codes } = read({ parameters: { 'POINT:UNITS': texts('px') } });
    expect([trial.unit, codes]).toEqual([undefined, ['unknown-point-unit']]);
  });

  test('have Y_SCREEN as their up axis', () => {
    expect(read({ parameters: { 'POINT:Y_SCREEN': texts('-Y') } }).trial.up.value).toEqual({
      axis: 1,
      sign: -1,
    });
    expect(read({}).trial.up).toBeUndefined();
  });
});

describe('text', () => {
  const bytes = buildC3d({ points: 2, parameters: { 'POINT:LABELS': texts('\xd7\xf3', '\xd3\xd2') } });

  test('is read in the given encoding', () => {
    const { trial, codes } = read(bytes, 'gbk');
    expect([trial.points.map(({ name }) => name), codes]).toEqual([['左', '右'], []]);
  });

  test('that does not decode is one problem, naming the setting', () => {
    const message = expect.stringMatching(/mocap\.c3d\.encoding.*--encoding/);
    expect(read(bytes).problems).toMatchObject([
      { code: 'undecoded-text', offset: bytes.indexOf(0xd7), message },
    ]);
  });

  test('in an unknown encoding is one problem', () => {
    expect(read(bytes, 'klingon').codes).toEqual(['unknown-encoding']);
  });
});

describe('events', () => {
  const group = { 'EVENT:TIMES': floats([1, 2.5, 0, 0.1], [2, 2]), 'EVENT:LABELS': texts('Off', 'On') };

  test.each(['intel', 'dec', 'mips'] as const)('come from the %s header and the group, as stored', (cpu) => {
    const bytes = buildC3d({ cpu, parameters: { ...group, 'EVENT:USED': ints(2) } });
    bytes.set(word(1, cpu), (151 - 1) * 2);
    bytes.set(real(0.75, cpu), (153 - 1) * 2);
    bytes.set(latin1('RHS LTO '), (199 - 1) * 2);
    expect(read(bytes).trial.events).toMatchObject([
      { label: 'RHS', context: '', time: 0.75 },
      { label: 'Off', context: '', time: 62.5 },
      { label: 'On', context: '', time: 0.1 },
    ]);
  });

  test('without a time are reported', () => {
    const { trial, codes } = read({ parameters: { ...group, 'EVENT:USED': ints(60_000) } });
    expect([trial.events.length, codes]).toEqual([2, ['bad-events']]);
  });
});
