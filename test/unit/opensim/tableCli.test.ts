import { expect, it } from 'vitest';
import { parseClip } from '../../../src/api';
import { useCli } from '../../support/cli';
import { LEG_FORCES, LEG_MOT, LEG_OSIM } from '../../support/opensimFiles';

const { mocap, json, read, save, copy } = useCli();

function heelOf(name: string): number[] {
  const { names, positions } = JSON.parse(read(name));
  return positions[2][names.indexOf('calcn_r')];
}
const SEATED_HEEL = [0.9, 0.64674, 0.1].map((value) => expect.closeTo(value, 4));

it.each(['bvh', 'glb'])('exports a motion with the model beside it as .%s', (extension) => {
  save({ 'walk.mot': LEG_MOT, 'leg.osim': LEG_OSIM });
  expect(mocap(`convert walk.mot out.${extension}`).status).toBe(0);
  mocap(`convert out.${extension} out.json`);
  expect(heelOf('out.json')).toEqual(SEATED_HEEL);
});

it('asks for --skeleton where two models fit alike', () => {
  save({ 'walk.sto': LEG_MOT, 'a.osim': LEG_OSIM, 'b.osim': LEG_OSIM.replace('0 -0.5 0', '0 -0.6 0') });
  expect(json('check walk.sto')).toMatchObject([
    { code: 'no-model', message: expect.stringContaining('--skeleton') },
  ]);
  expect(mocap('gait walk.sto').stderr).toContain('their OpenSim model');
  mocap('convert walk.sto out.json --skeleton a.osim');
  expect(heelOf('out.json')).toEqual(SEATED_HEEL);
});

it('gives --skeleton to the files of its own format, and refuses one that serves none', () => {
  copy('samples/walk.amc', 'samples/walk.asf');
  save({ 'walk.mot': LEG_MOT, 'leg.osim': LEG_OSIM });
  expect(json('check walk.amc walk.mot --skeleton leg.osim')).toEqual([]);
  expect(mocap('check walk.mot --skeleton walk.asf').stderr).toContain('--skeleton needs .amc input');
});

it('passes over other programs’ .mot and .sto in a folder, and says what is wrong with one that is named', () => {
  save({
    'firmware.mot': 'S00600004844521B\nS9030000FC\n',
    'family.sto': '# STOCKHOLM 1.0\nseq ACGU\n//\n',
    'grf.mot': LEG_FORCES,
  });
  const { status, stdout, stderr } = mocap('check .');
  expect([status, stdout]).toEqual([0, '']);
  expect(stderr).toMatch(/passed over 2 files.*1 file checked/s);
  expect(json('check firmware.mot')).toMatchObject([
    { severity: 'error', message: expect.stringContaining('endheader') },
  ]);
});

it('takes a model’s bytes in the library', async () => {
  const { clip } = await parseClip('walk.mot', Buffer.from(LEG_MOT), { skeleton: Buffer.from(LEG_OSIM) });
  expect(clip).toMatchObject({ kind: 'skeleton', frameCount: 3 });
});
