import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseClip } from '../../../src/api/read';
import { useCli } from '../../support/cli';

const { at, copy, mocap, read, save } = useCli();

const fixture = (name: string) => readFileSync(`test/fixtures/tables/${name}`, 'utf8');
const GAP = [NaN, NaN, NaN];

async function open(name: string, content: string | Uint8Array = fixture(name)) {
  const { clip, problems } = await parseClip(name, Buffer.from(content));
  const rows = Array.from({ length: clip?.frameCount ?? 0 }, (_, index) => [...clip.readPositions(index, 1)]);
  return {
    codes: problems.filter(({ severity }) => severity !== 'information').map(({ code }) => code),
    format: clip?.format,
    points: clip?.points.map(({ name, kind, unit }) => `${name} ${kind} ${unit}`.trim()),
    clock: clip && [clip.firstFrame, clip.frameRate.value, clip.frameRate.source],
    rows,
    events: clip?.events.map(({ label, context, frame, time }) => [label, context, frame, +time.toFixed(6)]),
    analog: clip?.analog.channels.map(({ name, unit }, index) => [name, unit, clip.analog.read(index)[3]]),
  };
}

it('joins the sections of a Nexus export by their frame numbers', async () => {
  expect(await open('nexus.csv')).toEqual({
    codes: [],
    format: 'vicon',
    points: [
      ...['LKNE', 'LANK', 'LTOE'].map((name) => `Zoë:${name} marker mm`),
      'Zoë:LKneeAngles angle deg',
      'Zoë:LKneeMoment moment N.mm/kg',
    ],
    clock: [11, 100, 'stated'],
    rows: [
      [1100.5, 20.25, 480.125, 1101.5, 21.25, 80.125, 1230.5, 22.25, 40.125, ...GAP, ...GAP],
      [1110.5, 20.25, 481.125, ...GAP, 1240.5, 22.25, 41.125, 20.5, 1.5, -3.5, 0, 0, 0],
      [1120.5, -20.25, 482.125, 1121.5, 21.25, 82.125, ...GAP, 21.5, 1.5, -3.5, 400.5, 10.5, 5.5],
    ],
    events: [['Foot Strike', 'Left', 12, 0.11]],
    analog: [
      ['Fx', 'N', 1.5],
      ['Fy', 'N', 2.5],
      ['Plate 1 - Force Fz', 'N', -630.25],
      ['Plate 2 - Force Fz', 'N', -13.5],
      ['Soleus', 'V', Math.fround(-0.004)],
      ['EMG - Voltage 2', 'V', 0.5],
    ],
  });
});

it("reads Vicon's other layouts: Workstation, devices alone, Tracker and a saved graph", async () => {
  expect(await open('workstation.csv')).toMatchObject({
    codes: [],
    points: ['LKNE marker mm', 'LKneeAngles angle', '*2 marker mm'],
    clock: [1, 59.94, 'stated'],
    rows: [
      [1100.5, 20.25, 480.125, 20.5, 1.5, -3.5, 1.5, 2.5, 3.5],
      [1110.5, 20.25, 481.125, 21.5, 1.5, -3.5, ...GAP],
    ],
  });
  const devices = await open('a.csv', fixture('nexus.csv').split('\n\n')[1]);
  expect(devices).toMatchObject({ codes: [], clock: [11, 100, 'stated'], rows: [[], [], []] });
  expect(devices.analog[2]).toEqual(['Plate 1 - Force Fz', 'N', -630.25]);

  const tracker = `Objects\n50\n,,Wand,,,,,\nFrame,Sub Frame,RX,RY,RZ,TX,TY,TZ\n,,rad,rad,rad,mm,mm,mm
1,0,9,9,9,1,2,3\n2,0,9,9,9,4,5,6\n4,0,9,9,9,7,8,9\n`;
  expect(await open('a.csv', tracker)).toMatchObject({
    codes: ['table-frame-number'],
    points: ['Wand marker mm'],
    rows: [[1, 2, 3], [4, 5, 6], GAP, [7, 8, 9]],
  });
  const graph = 'Frame,Sub Frame,"Heel",,\n,,"TX","TY","TZ"\nFrames,Frames,"mm","mm","mm"\n1,0,"1","2","3"\n';
  expect(await open('a.csv', graph)).toMatchObject({
    codes: ['table-rate'],
    points: ['Heel marker mm'],
    clock: [1, 100, 'assumed'],
    rows: [[1, 2, 3]],
  });
});

it("takes Motive's measured markers and rigid bodies, and no bone that counts from its parent", async () => {
  expect(await open('motive.csv')).toMatchObject({
    codes: [],
    format: 'motive',
    points: ['Cup marker m', 'Cup:Rim marker m'],
    clock: [0, 120, 'stated'],
    rows: [
      [0.25, 0.75, -1.5, 0.3125, 0.875, -1.5],
      [...GAP, 0.375, 0.875, -1.5],
      [0.5, 0.75, -1.5, ...GAP],
    ],
  });
  const bones = fixture('motive.csv').replaceAll('Rigid Body', 'Bone').replace('Reach, slow', 'Reach\nslow');
  expect((await open('a.csv', bones)).points).toHaveLength(2);
  expect((await open('a.csv', bones.replace('Global', 'Local'))).points).toEqual(['Cup:Rim marker m']);
});

it('reads Qualisys with and without its optional columns, and each way to write a gap', async () => {
  const last = [1120.5, -20.25, 482.125, 1121.5, 21.25, 82.125];
  expect(await open('qualisys.tsv')).toMatchObject({
    codes: [],
    points: ['Left knee marker mm', 'Left ankle marker mm'],
    clock: [5, 200, 'stated'],
    rows: [[1100.5, 20.25, 480.125, 1101.5, 21.25, 80.125], [...GAP, 1111.5, 21.25, 81.125], last],
    events: [['Lift off', '', 6, 0.025]],
  });
  const rows = [[...GAP, 1101.5, 21.25, 80.125], [1110.5, 20.25, 481.125, 1111.5, 21.25, 81.125], last];
  for (const gap of ['NaN', 'lost', '', '0.000'])
    expect((await open('a.tsv', fixture('bare.tsv').replaceAll('NaN', gap))).rows, gap).toEqual(rows);
  const emptied = fixture('bare.tsv').replace('\t3', '\t4').replace('1110.', '\t\t\t\t\t\n1110.');
  expect((await open('a.tsv', emptied)).rows).toEqual(rows.toSpliced(1, 0, [...GAP, ...GAP]));
});

describe.each(readdirSync('test/fixtures/tables'))('%s as people save it', (name) => {
  const text = fixture(name);
  const cells = text
    .trimEnd()
    .split('\n')
    .map((line) => (name.endsWith('tsv') ? line.split('\t') : line.split(/,(?! )/)))
    .map((row) => row.map((cell) => cell.replaceAll('"', '')));
  const joined = (separator: string, write: (cell: string) => string, padding = 0) =>
    cells.map((row) => `${row.map(write).join(separator)}${separator.repeat(padding)}\n`).join('');
  const forms = {
    semicolons: joined(';', (cell) => cell.replace(/^(-?\d+)\.(?=\d+(E-\d+)?$)/, '$1,'), 3),
    quotes: joined(',', (cell) => `"${cell}"`),
    tabs: joined('\t', (cell) => ` ${cell} `),
    title: `Pilot study; day 2\n\n${text}`,
    emptyRows: text.replaceAll('\n', '\n\n'),
    carriageReturns: text.replaceAll('\n', '\r'),
    letterCase: text.replace(
      /Trajectories|Sub Frame|Format Version|Position|MARKER_NAMES|FREQUENCY/g,
      (word) => word.toLowerCase(),
    ),
    utf16: Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  };

  it.each(Object.entries(forms))('%s', async (_, content) => {
    expect(await open(name, content)).toEqual(await open(name));
  });
});

it('leaves a gap, and says so, where a number is unclear or cut short', async () => {
  const bare = fixture('bare.tsv');
  const mixed = await open('a.tsv', bare.replace('\t81.125', '\t81,125'));
  expect([mixed.codes, mixed.rows[1].slice(3)]).toEqual([['table-value'], GAP]);
  const cut = await open('a.tsv', bare.slice(0, bare.indexOf('482.125') + 2));
  expect([cut.codes, cut.rows[2]]).toEqual([['table-short-row'], [...GAP, ...GAP]]);
  const split = await open('a.csv', fixture('motive.csv').replace('0.3125', '0,3125'));
  expect([split.codes, split.rows[0]]).toEqual([['table-long-row'], [...GAP, ...GAP]]);
  expect(
    (await open('a.tsv', bare.replace('1110.500', '1.110,5').replace('20.250', '20,25'))).rows[1][0],
  ).toBe(1110.5);
});

it('reads back our own table, with odd names and a joint at the origin', async () => {
  const table = `frame,time (s),"'=a ""b"", c_x (assumed cm)","'=a ""b"", c_y (assumed cm)","'=a ""b"", c_z (assumed cm)",\
K_x (estimated deg),K_y (unreliable deg),K_z (estimated deg)\n3,0.5,0,0,0,1,2,3\n4,0.54,1,2,3,,,\n`;
  expect(await open('a.csv', table)).toMatchObject({
    codes: [],
    points: ['=a "b", c marker cm', 'K angle deg'],
    clock: [3, 25, 'stated'],
    rows: [
      [0, 0, 0, 1, 2, 3],
      [1, 2, 3, ...GAP],
    ],
  });
  save({ 'a.csv': table });
  mocap('convert a.csv b.csv');
  expect(read('b.csv')).toBe(table);
});

it('counts a trial once, although its table lies beside it', () => {
  copy('samples/walk.c3d');
  mocap('convert walk.c3d walk.csv');
  const { stdout, stderr } = mocap('report . --out a.html');
  expect(stdout.match(/Trial \d+: .*/g)).toEqual(['Trial 1: walk.c3d']);
  expect(stderr).toContain('with the name of another trial (walk.csv)');
  mocap('convert . out --to trc');
  expect(readdirSync(at('out'))).toEqual(['walk.csv.trc', 'walk.trc']);
});

it('converts a folder in place, past other tables and its own earlier outputs', () => {
  copy('test/fixtures/tables/qualisys.tsv', 'test/fixtures/tables/nexus.csv');
  save({
    'subjects.csv': 'Events,Count\n1,2\n',
    'bodies.tsv': 'NO_OF_FRAMES\t1\nDATA_INCLUDED\t6D\nBODY_NAMES\tA\n1\t2\t3\n',
  });
  expect(mocap('convert . . --to csv').stderr).toMatch(/passed over 2 files[^]*converted 1 file/);
  expect(mocap('convert . . --to csv --force --frames 1:2').stderr).toContain('converted 1 file');
  expect(readdirSync(at('.'))).toEqual([
    'bodies.tsv',
    'nexus.csv',
    'qualisys.csv',
    'qualisys.tsv',
    'subjects.csv',
  ]);
  expect(read('qualisys.csv')).toContain('\n6,0.025,,,,1111.5,21.25,81.125\n');
  expect(read('nexus.csv')).toBe(fixture('nexus.csv'));
  expect(mocap('check bodies.tsv').stdout).toContain('DATA_INCLUDED is "6D"');

  mocap('convert nexus.csv analog.csv --table analog');
  expect(read('analog.csv')).toContain('\n12,0.115,1.5,2.5,-630.25,-13.5,-0.004,0.5\n');
});

it("takes a Qualisys event's frame by its time, where a column was put before it", async () => {
  const { events } = await open('a.tsv', fixture('qualisys.tsv').replace('Lift off\t', 'Lift off\t77\t'));
  expect(events).toEqual([['Lift off', '', 6, 0.025]]);
});

it('takes the rate from the times that a table has, where the first is missing', async () => {
  const text = 'frame,time (s),A_x (mm),A_y (mm),A_z (mm)\n1,,1,2,3\n2,0.02,4,5,6\n3,0.04,7,8,9\n';
  expect(await open('a.csv', text)).toMatchObject({ codes: [], clock: [1, 50, 'stated'] });
});
