import { expect, test } from 'vitest';
import { writeC3d } from '../../../scripts/samples/writeC3d';
import { buildC3d, floats, ints, latin1, record, texts, type Cpu } from '../../support/c3dBytes';
import { isIdentical, openC3d } from '../../support/c3dEditing';
import { describeTrial } from '../../support/c3dTrial';

const rename = (point: number, name: string) => ({ kind: 'renamePoint', point, name }) as const;

test.each<Cpu>(['intel', 'dec', 'mips'])('deleting a point gives the file built without it: %s', (cpu) => {
  const build = (labels: string[], angles: string[], sizes: number[], data: number[]) =>
    buildC3d({
      cpu,
      points: labels.length,
      channels: 1,
      scale: 0.5,
      last: 2,
      data,
      extraBytes: 512 - data.length * 2,
      parameters: {
        'POINT:LABELS': texts(...labels),
        'POINT:ANGLES': texts(...angles),
        'POINT:SIZES': floats(sizes),
      },
    });
  const frames = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13];
  const kept = [1, 2, 3, 4, 9, 10, 11, 12, 13];
  const before = build(['A', 'B', 'C'], ['B', 'C'], [9, 14, 25], [...frames, ...frames]);
  expect(openC3d(before).edit({ kind: 'deletePoints', points: [1, 1] }).bytes).toEqual(
    build(['A', 'C'], ['C'], [9, 25], [...kept, ...kept]),
  );
});

test('a renamed angle stays an angle, and so does its namesake under another subject', () => {
  const edited = openC3d(
    buildC3d({
      points: 3,
      parameters: {
        'POINT:LABELS': texts('A:Hip', 'B:Hip', 'A:Knee'),
        'POINT:ANGLES': texts('Hip', 'A:Knee'),
        'SUBJECTS:LABEL_PREFIXES': texts('A:', 'B:'),
      },
    }),
  )
    .edit(rename(0, 'A:HipFlexion'))
    .edit(rename(2, 'A:K'));
  expect(edited.parameters.strings('POINT:ANGLES')).toEqual(['Hip', 'A:K', 'HipFlexion']);
  expect(edited.trial.points.map(({ kind }) => kind)).toEqual(['angle', 'angle', 'angle']);
});

test('lists past 255 are renamed in their part, and close up after a deletion', () => {
  const channels = Array.from({ length: 300 }, (_, i) => ({ name: `C${i}`, values: [i, -i] }));
  const before = openC3d(
    writeC3d({ ...describeTrial(257, 2), forcePlates: [], analog: { samplesPerFrame: 1, channels } }),
  );
  const renamed = before.edit(rename(256, 'The last marker'));
  expect(renamed.parameters.strings('POINT:LABELS2')).toEqual(['P255', 'The last marker']);
  const deleted = renamed.edit({ kind: 'deletePoints', points: [0, 100] });
  expect(deleted.names).toEqual(renamed.names.filter((_, i) => i !== 0 && i !== 100));
  expect(deleted.parameters.find('POINT:LABELS2')).toBeUndefined();
  expect([...deleted.trial.readPositions(0, 1).slice(-3)]).toEqual([768, 769, 770]);
  expect([...deleted.trial.analog.read(299)]).toEqual([299, -299]);
  expect(deleted.codes).toEqual([]);
});

test('parameters that outgrow their blocks move the frames, the rotations and what follows', () => {
  const bytes = new Uint8Array(4 * 512 + 3);
  const labels = texts('A', 'B', 'C');
  const rotation = { 'ROTATION:USED': ints(1), 'ROTATION:RATIO': ints(1), 'ROTATION:DATA_START': ints(4) };
  const parameters = {
    'POINT:LABELS': labels,
    'POINT:DATA_START': ints(3),
    ...rotation,
    'EYE:DATA_START': ints(5),
  };
  bytes.set(buildC3d({ points: 3, parameters, data: [1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0] }));
  bytes.fill(0x40, 3 * 512, 3 * 512 + 68).set([7, 8, 9], 4 * 512);
  const edited = openC3d(bytes).edit(rename(0, 'x'.repeat(150)));
  const blocks = ['POINT', 'ROTATION', 'EYE'].map((group) => edited.parameters.count(`${group}:DATA_START`));
  expect([edited.file.header.dataBlock, ...blocks, edited.bytes[512 + 2]]).toEqual([4, 4, 5, 6, 2]);
  expect(isIdentical(edited.bytes.subarray(3 * 512), bytes.subarray(2 * 512))).toBe(true);
});

test('parameters stored after the frames follow them when those shrink', () => {
  const front = buildC3d({ points: 2, last: 32, parameters: { 'POINT:LABELS': texts('A', 'B') } });
  const bytes = Uint8Array.from([
    ...front.subarray(0, 512),
    ...front.subarray(1024),
    ...front.subarray(512, 1024),
  ]);
  [bytes[0], bytes[16]] = [4, 2];
  const edited = openC3d(bytes).edit({ kind: 'deletePoints', points: [0] });
  expect([edited.bytes[0], edited.names, edited.trial.frameCount]).toEqual([3, ['B'], 32]);
});

test('a label that does not decode keeps its bytes when the list widens', () => {
  const bytes = buildC3d({ points: 2, parameters: { 'POINT:LABELS': texts('K\xe4', 'B') } });
  const { data } = openC3d(bytes).edit(rename(1, 'Heel')).parameters.find('POINT:LABELS');
  expect([...data]).toEqual(latin1('K\xe4  Heel'));
});

test('with damaged parameters a name that fits is written, and a longer one refused', () => {
  const labels = record(1, 'LABELS', [0xff, 2, 2, 1, ...latin1('AB'), 0]);
  const records = [...record(-1, 'POINT', [0]), ...labels, ...record(1, 'BAD', [9, 9, 9, 9])];
  const before = openC3d(buildC3d({ records }));
  expect(before.edit(rename(0, 'C')).edit(rename(0, 'AB')).bytes).toEqual(before.bytes);
  expect(() => before.edit(rename(0, 'ABC'))).toThrow(/damaged/);
});

test.each([
  [rename(0, ' '), /needs a name/],
  [rename(0, 'P1'), /Another point/],
  [rename(0, 'a\nb'), /control character/],
  [rename(0, 'é'.repeat(128)), /256 bytes/],
  [rename(2, 'A'), /no point at index 2/],
  [{ kind: 'deletePoints', points: [0, 1] } as const, /no samples/],
])('refuses %j', (edit, message) => {
  const bytes = buildC3d({ points: 2, parameters: { 'POINT:LABELS': texts('P0', 'P1') } });
  expect(() => openC3d(bytes).edit(edit)).toThrow(message);
});

test.each<Cpu>(['intel', 'dec', 'mips'])('float storage scales coordinates alone: %s', (cpu) => {
  const build = (scale: number, data: number[], extraBytes: number) =>
    buildC3d({
      cpu,
      points: 2,
      channels: 1,
      scale,
      data,
      extraBytes,
      parameters: { 'ANALOG:FORMAT': texts('UNSIGNED') },
    });
  const before = openC3d(build(0.5, [2, -4, 7, 0x0305, 0, 0, 0, -1, 40000], 512 - 18));
  expect(before.edit({ kind: 'convertToFloat' }).bytes).toEqual(
    build(-0.5, [1, -2, 3.5, 0x0305, 0, 0, 0, -1, 40000], 512 - 36),
  );
});
