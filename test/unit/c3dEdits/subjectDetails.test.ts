import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { writeC3d } from '../../../scripts/samples/writeC3d';
import { buildC3d, floats, ints, latin1, read, real, record, texts, word } from '../../support/c3dBytes';
import { openC3d } from '../../support/c3dEditing';
import { useCli } from '../../support/cli';

const cli = useCli();
const PATIENT = 'patient-0042_1984-03-02.c3d';
const fixture = (name) => readFileSync(`test/fixtures/cases/${name}`);

function removeFrom(bytes) {
  cli.save({ 'in.c3d': bytes });
  const { status, stderr } = cli.mocap('convert in.c3d out.c3d --remove-subject-details --force');
  expect(status, stderr).toBe(0);
  const output = readFileSync(cli.at('out.c3d'));
  return { ...openC3d(output), text: output.toString('latin1'), stderr };
}

const samplesOf = ({ trial }) => [
  trial.readPositions(0, trial.frameCount),
  ...trial.analog.channels.map((_, channel) => trial.analog.read(channel)),
];

it('leaves no path, note, id or birth date, and lists each', () => {
  const [before, after] = [read(fixture(PATIENT)), removeFrom(fixture(PATIENT))];
  expect(after.text).not.toMatch(/jane|doe|patient|hemiplegia|448812|H-1|1984|walk01/i);
  expect(after.text).not.toContain(String.fromCharCode(...real(82.7)));
  for (const value of ['walk01.mvn', 'left hemiplegia', 'H-448812', '1984-03-02'])
    expect(after.stderr).toContain(value);
  expect(after.names).toEqual(['LHEE', 'RHEE', 'LASI', 'RASI']);
  expect([samplesOf(after), after.trial.forcePlates, after.trial.unit, after.codes]).toEqual([
    samplesOf(before),
    before.trial.forcePlates,
    before.trial.unit,
    before.codes,
  ]);
});

it('shows a label that could be a name, however many unknown ones come before it', () => {
  const names = [...Array.from({ length: 30 }, (_, at) => `Widget${at}`), 'Kowalski'];
  const points = names.map((name) => ({ name }));
  const positions = new Float32Array(3 * names.length).fill(1);
  const { stderr } = removeFrom(writeC3d({ frameRate: 100, frameCount: 1, points, positions }));
  expect(stderr).toMatch(/Kept labels.*Kowalski/);
});

it('lists and replaces a prefix that no parameter declares', () => {
  const { names, stderr } = removeFrom(fixture('prefix-only.c3d'));
  expect(names).toEqual(['Subject1:LHEE', 'Subject1:RHEE', 'Subject1:LASI', 'Subject1:RASI']);
  expect(stderr).toMatch(/POINT:LABELS: JaneDoe:LHEE/);
});

it.each([
  ['Ann:Head Bo:Head', 'Subject1:Head Subject2:Head'],
  ['Jane_Doe_L_ASIS Jane_Doe_R_ASIS Jane_Doe_C7', 'Subject1_L_ASIS Subject1_R_ASIS Subject1_C7'],
  ['P0042-LHEE P0042-RHEE', 'Subject1-LHEE Subject1-RHEE'],
  ['JaneLHEE JaneRHEE JaneLTOE JaneRTOE', 'Subject1LHEE Subject1RHEE Subject1LTOE Subject1RTOE'],
  ['C7_jane T10_jane LHEE_jane RHEE_jane', 'C7_Subject1 T10_Subject1 LHEE_Subject1 RHEE_Subject1'],
  ['M\xfcller:C7 M\xfcller:T10', 'Subject1:C7 Subject1:T10'],
  ['RSK_1 RSK_2 RTH_1 RTH_2', 'RSK_1 RSK_2 RTH_1 RTH_2'],
  ['Marker_1 Marker_2 Marker_3 Marker_4', 'Marker_1 Marker_2 Marker_3 Marker_4'],
])('turns the labels %s into %s', (given, expected) => {
  const labels = given.split(' ');
  const bytes = buildC3d({ points: labels.length, parameters: { 'POINT:LABELS': texts(...labels) } });
  expect(removeFrom(bytes).names.join(' ')).toBe(expected);
});

it('keeps model outputs, events, units and measurements, under neutral names', () => {
  const parameters = {
    'POINT:LABELS': texts('Ann:Head', 'Head:Head'),
    'POINT:DESCRIPTIONS': texts('Left knee', 'scar from 2019'),
    'POINT:ANGLES': texts('Ann:Head'),
    'ANALOG:LABELS': texts('EMG_Ann'),
    'ANALOG:UNITS': texts('mV'),
    'ANALOG:DESCRIPTIONS': texts('Dr Roe'),
    'SUBJECTS:NAMES': texts('Ann', 'Head'),
    'SUBJECTS:LABEL_PREFIXES': texts('Ann:', 'Head:'),
    'EVENT:TIMES': floats([0, 0, 0, 0, 0, 0], [2, 3]),
    'EVENT:LABELS': texts('Foot Strike', 'Zoe fell', 'LTO'),
    'EVENT:CONTEXTS': texts('Left', 'General', ''),
    'EVENT:SUBJECTS': texts('Ann', 'Head', ''),
    'EVENT:DESCRIPTIONS': texts('', 'ward 7', ''),
    'PROCESSING:LLegLength': floats(860),
    'PROCESSING:Bodymass': floats(61.5),
    'Ann:RKneeWidth': floats(95),
    'Ann:Height': floats(1610),
    'Roe_Clinic:Zoe': ints([1984, 3, 2]),
    'TRIAL:CODE': { type: 1, dimensions: [3], values: latin1('Zoe') },
  };
  const after = removeFrom(buildC3d({ points: 2, channels: 1, parameters }));
  expect(after.text).not.toMatch(/\bann\b|_ann|roe|zoe|scar|ward|mass|height/i);
  expect(after.trial).toMatchObject({
    points: [
      { name: 'Subject1:Head', kind: 'angle', subject: 0, description: 'Left knee' },
      { name: 'Subject2:Head', kind: 'marker', subject: 1, description: '' },
    ],
    analog: { channels: [{ name: 'EMG_Subject1', unit: 'mV' }] },
    events: [
      { label: 'Foot Strike', context: 'Left', subject: 'Subject1' },
      { label: 'Event1', context: 'General', subject: 'Subject2' },
      { label: 'LTO' },
    ],
  });
  expect(['PROCESSING:LLEGLENGTH', 'SUBJECT1:RKNEEWIDTH'].map((key) => after.parameters.number(key))).toEqual(
    [860, 95],
  );
});

it.each(['intel', 'dec', 'mips'])('clears every byte of a %s file that no field accounts for', (cpu) => {
  const label = [0xff, 2, 8, 1, ...latin1('C7\0Jane1')];
  const records = [
    ...record(-1, 'POINT', [5, ...latin1('Jane2')], { cpu }),
    ...record(1, 'LABELS', [...label, 0, ...latin1('Jane3')], { cpu }),
    // An impossible type ends the readable records.
    ...record(1, 'Jane4', [9, 0], { cpu }),
  ];
  const bytes = buildC3d({
    cpu,
    records,
    parameterBlock: 3,
    dataBlock: 5,
    data: [1, 2, 3, 0],
    extraBytes: 2000,
  });
  bytes.set([...word(2, cpu), 0, 0], 300);
  bytes.set(latin1('RHS JaneJane'), 396);
  for (const offset of [100, 480, 600, 1600, 2100, 3500]) bytes.set(latin1('Jane'), offset);
  const after = removeFrom(bytes);
  expect(after.text).not.toContain('Jane');
  expect([after.names, [...after.trial.readPositions(0, 1)]]).toEqual([['C7'], [1, 2, 3]]);
  expect(after.trial.events.map(({ label }) => label)).toEqual(['RHS', 'E1']);
  expect(after.stderr).toMatch(/Filler and unread data: \d+ bytes/);
});

it('names the labels that it keeps and cannot vouch for', () => {
  const parameters = { 'POINT:LABELS': texts('RFIN', 'LeftHeel', 'Zoe', 'id44881') };
  expect(removeFrom(buildC3d({ points: 4, parameters })).stderr).toContain('technical: Zoe, id44881.');
});

it('changes nothing the second time, and still gives no all-clear', () => {
  const once = removeFrom(fixture(PATIENT));
  const twice = removeFrom(once.bytes);
  expect(twice.text).toBe(once.text);
  expect(twice.stderr).toMatch(/Nothing was removed[^]*can still identify a person/);
});

it("keeps a folder's file names out of its outputs", () => {
  cli.save({ [`ward/Jane Doe/${PATIENT}`]: fixture(PATIENT) });
  expect(cli.mocap('convert ward shared --to c3d --remove-subject-details').status).toBe(0);
  expect(readdirSync(cli.at('shared'), { recursive: true })).toEqual(['trial-001.c3d']);
});
