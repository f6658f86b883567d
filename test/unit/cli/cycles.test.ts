import { existsSync } from 'node:fs';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { gaitCycles, gaitReport, meanCycles, parseClip, readClip, summarizeStrides } from '../../../src/api';
import { useCli } from '../../support/cli';
import { LIMP_EVENTS, limpingTrial } from '../../support/limpingTrial';

const { at, copy, json, mocap, read, save } = useCli();
const LIMP = limpingTrial();

const near = (values: Record<string, number>) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, 2)]));
const rowsOf = (text: string) =>
  Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
const cyclesWith = async (changes = {}, options = {}) =>
  gaitCycles((await parseClip('limp.c3d', limpingTrial(changes))).clip, options);
const spans = ({ strides }) =>
  strides.map(({ name, start, end }) => `${name} ${Math.round(start)}-${Math.round(end)}`);
const STRIDES = ['L1 20-120', 'R1 80-180', 'L2 120-230'];

describe('stride parameters', () => {
  it('come from the stored events and the toes', () => {
    save({ 'limp.c3d': LIMP });
    const [{ strides, strideParameters }] = json('gait limp.c3d').subjects;
    expect(strides[0]).toMatchObject(
      near({
        cadence: 120,
        speed: 1.2,
        strideSeconds: 1,
        stepSeconds: 0.4,
        strideLength: 1.2,
        stepLength: 0.5,
        stepWidth: 0.1,
        stanceShare: 0.7,
        oppositeOffShare: 0.1,
        oppositeStrikeShare: 0.6,
        singleSupportSeconds: 0.5,
        doubleSupportSeconds: 0.2,
      }),
    );
    expect(strideParameters).toMatchObject({
      eventsFrom: 'stored',
      left: { strideCount: 2, ...near({ stepLength: 0.55 }), sd: near({ stepLength: Math.SQRT1_2 / 10 }) },
      right: { strideCount: 1, ...near({ stepLength: 0.7 }), sd: { stepLength: null } },
      symmetry: near({ stepLength: (100 * 0.15) / 0.625 }),
    });
  });

  it('are one table for a folder, in which a file that fails spoils no other', () => {
    save({ 'lab/=a.c3d': LIMP, 'lab/b.c3d': LIMP });
    copy('samples/walk.bvh');
    const { stdout, stderr, status } = mocap('gait lab walk.bvh gone.c3d --csv --leave-out b.c3d:L2');
    expect(rowsOf(stdout)).toMatchObject([
      { left_strides: '2', left_stride_length_m: '1.25', events: 'stored' },
      { left_strides: '1', left_stride_length_m: '1.2', left_stride_length_m_sd: '' },
      { file: 'walk.bvh', events: 'detected', left_speed_m_s: expect.stringMatching(/^1\.2[45]/) },
    ]);
    expect([status, stderr]).toEqual([1, expect.stringContaining('gone.c3d')]);
    expect(json('gait lab').map(({ subjects }) => subjects[0].strides.length)).toEqual([3, 3]);
    expect(mocap('gait lab').stdout).toMatch(
      /^right +1 +120\.0 +1\.20 +1\.00 +0\.60 +1\.20 +0\.70 .*b\.c3d$/m,
    );
  });

  it.each(['gait lab', 'gait lab --cycles', 'report lab --out r.html', 'compare lab lab', 'measure lab'])(
    'fail %s if a file is cut short, having used what it holds',
    (line) => {
      save({ 'lab/cut.c3d': LIMP.slice(0, -2048) });
      const { status, stdout, stderr } = mocap(line);
      expect([status, stdout, stderr]).toEqual([
        1,
        expect.stringContaining('cut'),
        expect.stringContaining('truncated-data'),
      ]);
    },
  );

  it.each([
    ['gait a.c3d b.c3d --leave-out L1', 2, /several inputs/],
    ['gait a.c3d --leave-out c.c3d:L1', 2, /names 0 of the inputs/],
    ['gait a.c3d --leave-out L9', 1, /no stride L9/],
    ['gait a.c3d --newtons', 2, /no effect without --cycles/],
  ])('refuses %s', (line, status, message) => {
    save({ 'a.c3d': LIMP, 'b.c3d': LIMP });
    expect(mocap(line)).toMatchObject({ status, stderr: expect.stringMatching(message) });
  });

  it('are taken against the belt of a treadmill', async () => {
    const { clip } = await readClip('samples/walk.c3d');
    // The sample is generated at 1.25 m/s, and this takes its travel away.
    const [first, last] = [0, clip.frameCount - 1].map((frame) => clip.readPositions(frame, 1));
    const way = [0, 1].map((axis) => last[axis] - first[axis]);
    const step = way.map((part) => (1250 * part) / Math.hypot(...way) / clip.frameRate.value);
    const width = clip.points.length * 3;
    const readPositions = (start: number, count: number) =>
      clip
        .readPositions(start, count)
        .map((value, i) => value - (step[i % 3] ?? 0) * (start + Math.floor(i / width)));
    const { strides } = gaitCycles({ ...clip, readPositions, forcePlates: [] });
    expect(summarizeStrides(strides).left.speed.mean).toBeCloseTo(1.25, 1);
  });
});

describe('stored events', () => {
  const short = ({ context, label }) => context[0] + (label === 'Foot Off' ? 'TO' : 'HS');
  const ends = LIMP_EVENTS.filter(({ label }) => label === 'Foot Off');
  it.each([
    [
      'in reverse order and lower case',
      LIMP_EVENTS.toReversed().map((it) => ({ ...it, label: it.label.toLowerCase() })),
    ],
    ['as codes', LIMP_EVENTS.map((it) => ({ label: short(it), time: it.time }))],
    ['without sides', LIMP_EVENTS.map((it) => ({ ...it, context: 'General' }))],
    ['twice', [...LIMP_EVENTS.map((it) => ({ ...it, time: it.time + 0.03 })), ...LIMP_EVENTS]],
    [
      'beside ends of contact',
      [...ends.map(({ context, time }) => ({ label: `${context[0]}EC`, time })), ...LIMP_EVENTS],
    ],
    ['beside some outside the trial', [{ context: 'Left', label: 'Foot Strike', time: 3.3 }, ...LIMP_EVENTS]],
  ])('give the same strides %s', async (_, events) => {
    const cycles = await cyclesWith({ events });
    expect(spans(cycles)).toEqual(STRIDES);
    expect(cycles.strides[0]).toMatchObject({ eventsFrom: 'stored', parameters: near({ stanceShare: 0.7 }) });
  });

  it('are completed from the motion, and a missing strike makes no double stride', async () => {
    const strikes = await cyclesWith({ events: LIMP_EVENTS.filter((event) => !ends.includes(event)) });
    expect(strikes.strides[0].eventsFrom).toBe('mixed');
    expect(strikes.strides[0].parameters.stanceShare).toBeCloseTo(0.7, 1);
    const lacking = await cyclesWith({ events: LIMP_EVENTS.filter(({ time }) => time !== 1.2) });
    expect(lacking.strides.map(({ parameters }) => parameters.strideSeconds < 1.2)).toEqual([
      true,
      true,
      true,
    ]);
    expect((await cyclesWith({}, { ignoreEvents: true })).strides[0].eventsFrom).toBe('detected');
  });
});

describe('cycles', () => {
  const printed = (flags: string) => {
    save({ 'limp.c3d': LIMP });
    const rows = rowsOf(mocap(`gait limp.c3d --cycles ${flags}`.trim()).stdout);
    return (variable: string, side = 'left') =>
      rows
        .filter((row) => row.variable === variable && row.side === side)
        .map(
          (row) =>
            `${row.stride} ${row.unit} ${[0, 50, 100].map((percent) => Number(Number(row[percent]).toFixed(1)))}`,
        );
  };

  it('give each stride with the mean and SD, and kinetics for the stride on the plate', () => {
    const curves = printed('--channel =switch');
    expect(curves('kneeFlexion')).toEqual([
      'L1 deg 2,7,12',
      'L2 deg 12,17.5,23',
      'mean deg 7,12.3,17.5',
      'sd deg 7.1,7.4,7.8',
    ]);
    expect(curves('kneeFlexion', 'right')).toEqual(['R1 deg 5,5,5', 'mean deg 5,5,5']);
    expect(curves('verticalForce')[0]).toMatch(/^L2 % BW \d+,100,0$/);
    expect(curves('foreAftForce')[0]).toMatch(/^L2 % BW \d+,10,0$/);
    expect(curves('anklePlantarflexorMoment')).toEqual(['L2 N·m/kg 1.2,1.2,0', 'mean N·m/kg 1.2,1.2,0']);
    expect(curves('emg Soleus', 'right')).toEqual([]);
    expect(curves("'=Switch", 'right')[0]).toBe('R1 V 0.8,1.3,1.8');
  });

  it('lose a stride that is left out', () => {
    const curves = printed('--leave-out L1 --newtons');
    expect(curves('kneeFlexion')).toEqual(['L2 deg 12,17.5,23', 'mean deg 12,17.5,23']);
    expect(curves('verticalForce')[0]).toMatch(/^L2 N [\d.]+,490.3,0$/);
  });

  it('scale EMG to its peak in the strides that stay, and forces to a mass that fits', async () => {
    const panels = meanCycles([await cyclesWith({}, { leaveOut: ['L2'] })]);
    expect(Math.max(...panels.find(({ variable }) => variable.section === 'emg').left.mean)).toBeCloseTo(
      100,
      3,
    );
    const stale = await cyclesWith({
      parameters: [{ key: 'PROCESSING:BODYMASS', type: 'float', value: 20 }],
    });
    expect(stale.curves.find(({ variable }) => variable.section === 'forces').variable.unit).toBe('N');
  });
});

describe('the report', () => {
  it('names nobody unless asked, and keeps text as text', () => {
    save({ 'Roe&Co.c3d': LIMP });
    expect(mocap('report Roe&Co.c3d --out a.html').stdout).toBe('Trial 1: Roe&Co.c3d\nWrote a.html\n');
    expect(read('a.html')).not.toMatch(/Roe|Jane|50\.0 kg|<script|https?:|band norms/);
    expect(read('a.html')).toContain('not a medical device');
    expect(read('a.html')).toContain('Dead EMG channels are left out: Soleus (Right)');
    expect(read('a.html')).toMatch(/Step length.*?<td>0\.55 ± 0\.07<\/td><td>0\.70<\/td><td>24\.0</);
    expect(mocap('report Roe&Co.c3d --out a.html').stderr).toContain('add --force');
    mocap('report Roe&Co.c3d --out a.html --force --subject-details --title <i>');
    expect(read('a.html')).toContain('Roe&#38;Co.c3d · Jane Roe · 50.0 kg');
    expect(read('a.html')).toContain('L Soleus &#60;b&#62;Roe / R Soleus');
    expect(read('a.html')).not.toContain('<i>');
  });

  it("says before any figure that it pools different people's trials", () => {
    save({ 'a.c3d': LIMP, 'b.c3d': limpingTrial({ subjects: [{ name: 'John Doe', labelPrefix: '' }] }) });
    expect(mocap('report a.c3d b.c3d --out mixed.html').stderr).toContain('2 different subjects');
    expect(read('mixed.html').split('<table>')[0]).toContain('2 different subjects');
    expect(mocap('report a.c3d --norms a.c3d b.c3d --out normed.html').stderr).toBe('');
  });

  it('sets groups side by side, without the strides that were left out', () => {
    save({ 'a.c3d': LIMP, 'b.c3d': LIMP, 'norms/c.c3d': LIMP });
    mocap(
      'report a.c3d --compare b.c3d --norms norms --compare-label After --leave-out b.c3d:L1 --out r.html',
    );
    const cells = /Stride length&.*/.exec(read('r.html'))[0].match(/(?<=<td>)[^<]+/g);
    expect(cells).toEqual(['1.25 ± 0.07', '1.20', '-4.1', '1.30', '1.20', '-8.0', '1.23 ± 0.06']);
    expect(read('r.html')).toMatch(/After: n = 1 left, 1 right.*Norms: n = 3/);
    expect(read('r.html')).toContain('band norms');
  });

  it('is not written if a trial cannot be read', () => {
    save({ 'a.c3d': LIMP, 'b.c3d': 'no trial' });
    expect(mocap('report a.c3d b.c3d --out r.html').status).toBe(1);
    expect(existsSync(at('r.html'))).toBe(false);
  });

  it('labels angles from markers alone, and draws no unreliable rotation', async () => {
    const page = gaitReport([gaitCycles((await readClip('samples/walk.c3d')).clip)]);
    expect(/Knee flexion.*/.exec(page)[0]).toMatch(/<em>estimated<\/em>.*<svg/);
    expect(/Knee rotation.*/.exec(page)[0]).toContain('Not drawn');
  });
});

it('passes over the stride of a stored strike that lies in full swing', async () => {
  const cycles = await cyclesWith({
    events: [...LIMP_EVENTS, { context: 'Right', label: 'Foot Strike', time: 2.7 }],
  });
  expect([spans(cycles), cycles.notes]).toEqual([
    STRIDES,
    expect.arrayContaining([expect.stringContaining('full swing')]),
  ]);
});

describe('pelvis and foot progression', () => {
  const leftOf = async (anglesAt: (frame: number) => number[]) => {
    const { curves, notes } = await cyclesWith({
      points: ['LPelvisAngles', 'LFootProgressAngles'].map((name) => ({ name, kind: 'angle', unit: 'deg' })),
      positions: Array.from({ length: 280 }, (_, frame) => anglesAt(frame)).flat(),
    });
    const middles = ['pelvicTilt', 'pelvicRotation', 'footProgression'].map((id) =>
      curves
        .find(({ variable, side }) => variable.id === id && side === 'left')
        .cycles.map(({ values }) => values[50]),
    );
    return { middles, notes: notes.join(' ') };
  };
  const both = (value: number) => Array(2).fill(expect.closeTo(value, 2));

  // Each is a pelvis tilted 10° forwards, with the foot turned 5° in.
  it.each([
    ['out', [10, 0, 0, -90, 0, 5]],
    ['back', [-10, 0, 180, 90, 180, -5]],
    ['out, stored with a half turn more about each axis', [10, 0, 0, 90, 180, 175]],
  ])('are taken along the way that a stride goes: %s', async (_, angles) => {
    expect((await leftOf(() => angles)).middles).toEqual([both(10), both(0), both(5)]);
  });

  it('leave out a stride that turns', async () => {
    const { middles, notes } = await leftOf((frame) => [10, 0, Math.max(0, frame - 121) / 2, -90, 0, 5]);
    expect(middles.map(({ length }) => length)).toEqual([1, 1, 1]);
    expect(notes).toContain('axis of the lab: L2.');
  });
});

it.each([
  ['L Ischio', 'Ischio'],
  ['L Jum Int', 'Jumeau int'],
  ['L Jambier antérieur', 'Jambier antérieur'],
  ['L Soléaire', 'Soléaire'],
  ['L Jump', undefined],
])('knows the French muscle in %s', async (name, title) => {
  const { clip } = await parseClip('limp.c3d', LIMP);
  const channels = clip.analog.channels.map((each) =>
    each.name.startsWith('L Soleus') ? { ...each, name } : each,
  );
  const { curves } = gaitCycles({ ...clip, analog: { ...clip.analog, channels } });
  expect(curves.find(({ variable }) => variable.section === 'emg')?.variable.title).toBe(title);
});
