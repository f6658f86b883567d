import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parseClip, readClip, saveClip } from '../../../src/api';
import { useCli } from '../../support/cli';
import { armFile } from '../../support/gltfFiles';
import { near, verticesAt } from '../../support/skinnedClip';
import { motionFile } from '../../support/smplFiles';

const { at, copy, json, mocap, read, save } = useCli();
const arm = armFile().glb();
const frameCountOf = (name: string) => JSON.parse(read(name)).frameCount;

it('lists the items with their names and lengths', () => {
  save({ 'arm.glb': arm });
  expect(mocap('info arm.glb').stdout).toMatch(/0 +31 +1\.03 +30 +Armature\|Bend\n +1 +3 +0\.15 +20 +Lift\n/);
  expect(json('info arm.glb --item lift')).toMatchObject([
    {
      frameCount: 3,
      meshCount: 2,
      item: 1,
      itemCount: 2,
      items: [{ name: 'Armature|Bend' }, { duration: 0.15 }],
    },
  ]);
});

it('takes a name wherever it takes a number', () => {
  save({ 'in/arm.glb': arm });
  expect(json('info in --item Lift --audit').rows).toMatchObject([{ clip: { frameCount: 3 } }]);
  expect(json('compare in/arm.glb in/arm.glb --item-a Lift --item-b 1')).toMatchObject({
    a: { frameCount: 3 },
  });
  expect(mocap('convert in/arm.glb out.json --item Bend').stderr).not.toMatch(/--item/);
  expect(frameCountOf('out.json')).toBe(31);
  const missing = mocap('convert in/arm.glb run.json --item Run');
  expect([missing.status, readdirSync(at('.')).includes('run.json')]).toEqual([1, false]);
  expect(missing.stderr).toMatch(/expected 0 to 1, or a name \("Armature\|Bend", "Lift"\)/);
});

it('says which item a figure is about, in a folder and in a comparison', () => {
  save({ 'in/arm.glb': arm });
  expect(mocap('info in').stdout).toMatch(/arm\.glb, item 0 \(2 in all\)$/m);
  expect(mocap('compare in/arm.glb in/arm.glb --item-b Lift').stdout).toMatch(
    /^A +in\/arm\.glb, item 0 \(2 in all\)\nB +in\/arm\.glb, item 1 \(2 in all\)\n/,
  );
});

it("marks the height of the stand-in body, though the file's unit is known", () => {
  save({ 'body/poses.npz': motionFile() });
  expect(mocap('info body').stdout).toMatch(/ ~\d\.\d\d m .*poses\.npz$/m);
});

it('converts all items of a file under safe and distinct names', () => {
  const file = armFile();
  for (const name of ['../../lift', 'LIFT', '走る', '***'])
    file.animate(name, [2, 'translation', [0], [0, 0, 0]]);
  save({ 'arm.glb': file.glb() });
  expect(mocap('convert arm.glb out/take.json --all-items').status).toBe(0);
  const names = ['Armature_Bend', 'Lift', 'lift-2', 'LIFT-3', '走る', '5'].map((name) => `take-${name}.json`);
  expect(readdirSync(at('out')).sort()).toEqual(names.toSorted());
  expect(names.map((name) => frameCountOf(`out/${name}`))).toEqual([31, 3, 1, 1, 1, 1]);
  expect(mocap('convert arm.glb out/take.json --all-items').stderr).toMatch(/converted 0 files.*failed 6/);
});

it("converts all items of a folder, and leaves another file's output its name", () => {
  copy('samples/broken.bvh');
  save({ 'in/arm.glb': arm, 'in/arm-Lift.bvh': readFileSync('samples/walk.bvh') });
  expect(mocap('convert in out --all-items --to json').status).toBe(0);
  expect(readdirSync(at('out')).sort()).toEqual([
    'arm-Armature_Bend.json',
    'arm-Lift-2.json',
    'arm-Lift.json',
  ]);
  expect(frameCountOf('out/arm-Lift-2.json')).toBe(3);
  expect(mocap('convert broken.bvh all --all-items --to json').status).toBe(2);
});

it('keeps the character where the output can hold one, in the library too', async () => {
  save({ 'arm.glb': arm });
  mocap('convert arm.glb lift.fbx --item Lift');
  const { clip } = await readClip(at('lift.fbx'), { withSkin: true });
  const metres = verticesAt(clip, 2).map((vertex) => vertex.map((length) => length * clip.unit.value.metres));
  expect(metres).toContainEqual(near([1, 2.5, 0]));
  const { pieces } = await saveClip(await parseClip('arm.glb', arm, { item: 'Lift' }), 'lift.fbx');
  expect(Buffer.concat([...pieces]).equals(readFileSync(at('lift.fbx')))).toBe(true);
});

it('has check read the meshes', () => {
  save({ 'arm.glb': armFile([2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]).glb() });
  expect(json('check arm.glb')).toContainEqual(expect.objectContaining({ code: 'scene-weights' }));
});

it('finds takes whose names are numbers', () => {
  const file = armFile();
  for (const name of ['001', '2024', '1.5', '0']) file.animate(name, [2, 'translation', [0], [0, 0, 0]]);
  save({ 'arm.glb': file.glb() });
  const items = ['001', '2024', '1.5', '0', '01'].map((item) => json(`info arm.glb --item ${item}`)[0].item);
  expect(items).toEqual([2, 3, 4, 0, 1]);
});

it('says what a VRM loses as a GLB, and that it cannot be written itself', () => {
  const file = armFile();
  file.json.extensions = { VRMC_vrm: { humanoid: { humanBones: { hips: { node: 2 } } } } };
  save({ 'arm.vrm': file.glb() });
  const { stderr } = mocap('convert arm.vrm out.glb --all-items');
  expect(stderr).toMatch(/^mocap: arm\.vrm: The VRM's humanoid map.* licence terms are left out/m);
  expect(mocap('convert arm.vrm big.vrm --scale 2').stderr).toMatch(
    /\.vrm file can be copied, but not written/,
  );
});
