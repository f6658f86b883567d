import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { WebIO } from '@gltf-transform/core';
import { Euler, MathUtils, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { exportClip, operations, parseClip, positionsOf, readClip, retargetClip } from '../../../src/api';
import { PoseTransfer } from '../../../src/core/operations/retarget/poseTransfer';
import { figureOf, Retargeter } from '../../../src/core/operations/retarget/retarget';
import { useCli } from '../../support/cli';
import { FlawedWalk } from '../../support/flawedWalk';
import { kneeStepOf, lowestOf } from '../../support/footSlide';
import { packGlb, unpackGlb } from '../../support/gltfFiles';
import {
  BVH_LIMBS,
  humanoidGlb,
  limbTracks,
  playBvh,
  playGlb,
  retargetErrors,
  RIG_LIMBS,
  type RigOptions,
} from '../../support/humanoidRig';
import { readGlb } from '../../support/readGlb';

const { at, copy, mocap, read, save } = useCli();
const bytesOf = (name: string) => new Uint8Array(readFileSync(at(name)));
const written = async (clip, name = 'out.glb') =>
  new Uint8Array(Buffer.concat([...(await exportClip(clip, name)).pieces]));
const rigClip = async (options?: RigOptions) =>
  (await parseClip('rig.glb', await humanoidGlb(options), { withSkin: true })).clip;
const largestGap = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  Array.from(a).reduce(
    (most, value, i) => Math.max(most, Math.abs(value - b[i])),
    a.length === b.length ? 0 : Infinity,
  );

const { clip: walk } = await readClip('samples/walk.bvh');
const RATE = walk.frameRate.value;
const WALK = limbTracks(playBvh(readFileSync('samples/walk.bvh', 'utf8')), BVH_LIMBS);
const legOf = ([[[hip, knee, ankle]]]: Vector3[][][]) => hip.distanceTo(knee) + knee.distanceTo(ankle);
const travelOf = (track: Vector3[][][]) => {
  const [first, last] = [track[0], track.at(-1)].map(([[left], [right]]) => left.clone().add(right).setY(0));
  return last.sub(first);
};

/** The ball of the rig's foot is 2 cm over its sole. */
function expectWalk(track: Vector3[][][], size = 1): void {
  const { arms, legs, slide, sourceSlide, ballHeight } = retargetErrors(WALK, track, RATE);
  expect(arms).toBeLessThan(0.1);
  expect(legs).toBeLessThan(6);
  expect(slide - sourceSlide).toBeLessThan(1);
  expect(ballHeight / size).toBeCloseTo(2, 0);
  expect(travelOf(track).distanceTo(travelOf(WALK).multiplyScalar((0.74 * size) / legOf(WALK)))).toBeLessThan(
    0.005 * size,
  );
}

describe('a walk on a character', () => {
  it.each<[string, RigOptions]>([
    ['in a T-pose', {}],
    ['in an A-pose, with rolled bones', { armDrop: 45, isRolled: true }],
    ['with hanging arms', { armDrop: 85 }],
    ['that faces backwards', { turn: new Quaternion(0, 1, 0, 0), isRolled: true }],
    ['that is stored in mid-stride', { isStoredStriding: true, isRolled: true }],
    ['with one spine joint, of half the size', { spineCount: 1, size: 0.5 }],
    ['with six spine joints, of twice the size', { spineCount: 6, size: 2 }],
  ])('%s', async (_, options) => {
    const { size = 1 } = options;
    const file = await playGlb(await written(retargetClip(walk, await rigClip(options)).clip));
    expect(file.times).toHaveLength(walk.frameCount);
    expectWalk(limbTracks(file, RIG_LIMBS), size);
    const way = (from: string, to: string) => file.place(to).sub(file.place(from));
    for (const frame of [0, 17, 40]) {
      file.pose(frame);
      expect(way('thigh_l', 'calf_l').length()).toBeCloseTo(0.38 * size, 5);
      expect(way('pelvis', 'thigh_r').length()).toBeCloseTo(Math.hypot(0.11, 0.05) * size, 5);
      expect(way('foot_r', 'ik_foot_r').length()).toBeLessThan(1e-5);
      expect(file.place('root').length()).toBe(0);
      // The head's bone leans by 11° as the rig stands.
      expect(way('neck_01', 'head').angleTo(new Vector3(0, 1, 0))).toBeLessThan(0.4);
    }
  });

  it('curls the fingers, and gives a twist bone its share of the wrist', async () => {
    const { clip } = await parseClip(
      'pose.bvh',
      await written(await rigClip({ without: /twist/ }), 'pose.bvh'),
    );
    const set = (name: string, channel: string, degrees: number) => {
      const joint = clip.skeleton.joints.find((each) => each.name === name);
      clip.values[joint.firstColumn + joint.channels.findIndex((each) => each.name === channel)] = degrees;
    };
    set('hand_l', 'Xrotation', 90);
    set('index_02_l', 'Zrotation', -90);
    const file = await playGlb(await written(retargetClip(clip, await rigClip({ armDrop: 40 })).clip));
    file.pose(0);
    // The palm, which faced down, faces back, and the finger bends towards it.
    const finger = file.place('index_03_l').sub(file.place('index_02_l'));
    expect(finger.distanceTo(new Vector3(0, 0, -0.03))).toBeLessThan(1e-5);
    // It lies halfway along the forearm.
    expect(file.nodes.get('lowerarm_twist_01_l').quaternion.angleTo(new Quaternion())).toBeCloseTo(
      Math.PI / 4,
      4,
    );
  });

  it('poses one frame at a time as it does a clip, but for the holding of feet', async () => {
    const [source, target] = [figureOf(walk, 'source'), figureOf(await rigClip({ armDrop: 45 }), 'target')];
    const retargeter = new Retargeter(source, target);
    const whole = retargeter.apply();
    const [poses, size] = [new PoseTransfer(source, target, retargeter.pairing), walk.skeleton.columnCount];
    for (const frame of [3, 20, 9]) {
      const values = poses.apply(walk.values.subarray(frame * size, (frame + 1) * size));
      expect(
        largestGap(positionsOf({ ...whole, values, frameCount: 1 }), positionsOf(whole, frame, 1)),
      ).toBeLessThan(0.05);
    }
  });
});

describe('a flawed capture', () => {
  const flawed = () => new FlawedWalk(readFileSync('samples/walk.bvh', 'utf8'));
  const bvhClip = async (text: string) => (await parseClip('a.bvh', Buffer.from(text))).clip;
  const onRig = async ({ text }: FlawedWalk) => {
    const { clip } = retargetClip(await bvhClip(text), await rigClip());
    return limbTracks(await playGlb(await written(clip)), RIG_LIMBS);
  };

  it('stays on the floor, with calm knees, where the source sinks through it', async () => {
    const [sound, sunk] = [await onRig(flawed()), await onRig(flawed().sink(110, 170, 30))];
    expect(lowestOf(sunk)).toBeGreaterThan(0.5);
    expect(kneeStepOf(sunk)).toBeLessThan(kneeStepOf(WALK) + 4);
    expect(Math.abs(sunk[40][0][0].y - sound[40][0][0].y)).toBeLessThan(0.01);
  });

  it('goes down to ground that the source stands on', async () => {
    const pit = flawed()
      .freeze(121, 142)
      .change(120, 142, (row) => (row[1] -= 30));
    const track = await onRig(pit);
    expect(Math.abs(lowestOf(track.slice(0, 100)) - 2)).toBeLessThan(1);
    expect(lowestOf([track[131]])).toBeCloseTo(2 - (30 * 0.74) / legOf(WALK), -0.5);
  });

  it('gives a target the bones that most of its frames have', async () => {
    const target = flawed();
    const column = target.columnOf('LeftLeg');
    const [joint, offset] = /JOINT LeftLeg\s*\{\s*OFFSET (.*)\s*CHANNELS 3/.exec(target.text);
    const thigh = offset.trim().split(/\s+/).map(Number);
    target.change(0, 263, (row, frame) =>
      row.splice(column, 0, ...thigh.map((way) => (frame ? way : 0.7 * way))),
    );
    const text = target.text.replace(joint, joint.replace(/3$/, '6 Xposition Yposition Zposition'));
    const { clip } = retargetClip(retargetClip(walk, await rigClip()).clip, await bvhClip(text));
    const [[[hip, knee]]] = limbTracks(await playGlb(await written(clip)), BVH_LIMBS);
    expect(100 * hip.distanceTo(knee)).toBeCloseTo(Math.hypot(...thigh), 2);
  });

  it('keeps the hips level on a target that never stands, and leans sideways', async () => {
    const leaning = flawed();
    leaning.change(0, 263, (row) => (row[leaning.columnOf('Spine')] += 30));
    // With one thigh pointing up, the rest pose is no standing figure.
    const text = leaning.text.replace(/(JOINT LeftLeg\s*\{\s*OFFSET \S+ )-/, '$1');
    const { clip } = retargetClip(retargetClip(walk, await rigClip()).clip, await bvhClip(text));
    const track = limbTracks(await playGlb(await written(clip)), BVH_LIMBS);
    expect(Math.max(...track.map(([[left], [right]]) => Math.abs(left.y - right.y)))).toBeLessThan(0.04);
  });
});

describe('a clip on its own skeleton', () => {
  it.each(['walk.bvh', 'walk.amc', 'character.glb'])('is unchanged: %s', async (name) => {
    const { clip } = await readClip(`samples/${name}`);
    expect(retargetClip(clip, clip).clip.values).toEqual(clip.values);
  });

  it.each([
    ['own.glb', 100],
    ['own.fbx', 1],
  ])('is unchanged as %s, with other axes and another unit', async (name, centimetres) => {
    const { clip: target } = await parseClip(name, await written(walk, name));
    const { clip } = retargetClip(walk, target);
    const expected = positionsOf(target);
    expect(largestGap(positionsOf(clip), expected) * centimetres).toBeLessThan(0.01);
  });
});

describe('mocap retarget', () => {
  it('writes a valid GLB with the mesh, from an AMC, from positions and from a Z-up BVH', async () => {
    copy('samples/walk.bvh', 'samples/walk.amc', 'samples/walk.asf');
    const { clip: zUp } = operations.upAxis(walk, { to: 'Z' });
    save({
      'rig.glb': await humanoidGlb({ armDrop: 45, isRolled: true }),
      'in/points.npz': await written(walk, 'points.npz'),
      'in/deep/z.bvh': await written(zUp, 'z.bvh'),
    });
    expect(mocap('retarget walk.amc rig.glb amc.glb').status).toBe(0);
    const { faults, scene } = await readGlb(bytesOf('amc.glb'));
    expect(faults).toEqual([]);
    expect(scene.getObjectByName('body').isSkinnedMesh).toBe(true);

    const { status, stderr } = mocap('retarget in rig.glb out --to glb');
    expect([status, stderr]).toEqual([0, expect.stringContaining('converted 2 files')]);
    for (const name of ['points', 'deep/z'])
      expectWalk(limbTracks(await playGlb(bytesOf(`out/${name}.glb`)), RIG_LIMBS));
  });

  it("keeps a BVH target's names, offsets and channels", async () => {
    copy('samples/walk.bvh');
    const longer = read('walk.bvh').replace(
      /(JOINT \w+(ForeArm|tLeg)\s*\{\s*OFFSET )(.*)/g,
      (_, head, __, offset) =>
        head +
        offset
          .split(' ')
          .map((value) => Math.round(1.3 * value))
          .join(' '),
    );
    save({ 'long.bvh': longer.replaceAll('Zrotation Xrotation Yrotation', 'Yrotation Xrotation Zrotation') });
    expect(mocap('retarget walk.bvh long.bvh out.bvh').status).toBe(0);
    const [out, target] = await Promise.all(
      ['out.bvh', 'long.bvh'].map(async (name) => (await readClip(at(name))).clip),
    );
    expect(out.skeleton.joints.slice(1)).toEqual(target.skeleton.joints.slice(1));
    expect(retargetErrors(WALK, limbTracks(playBvh(read('out.bvh')), BVH_LIMBS), RATE).arms).toBeLessThan(
      0.1,
    );
  });

  it.each([
    ['a VRM, with all that it states', 'rig.vrm'],
    ['a GLB with blend shapes', 'rig.glb'],
  ])('puts the take into %s', async (_, name) => {
    copy('samples/walk.bvh');
    const io = new WebIO();
    const document = await io.readBinary(await humanoidGlb({ armDrop: 45, isRolled: true }));
    const [scene] = document.getRoot().listScenes();
    const [primitive] = document.getRoot().listMeshes()[0].listPrimitives();
    const smile = primitive.getAttribute('POSITION').clone();
    primitive.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', smile));
    // Blender and Mixamo leave a node above the joints that turns and scales them.
    const armature = document.createNode('Armature').setRotation([0, 1, 0, 0]).setScale([2, 2, 2]);
    scene.addChild(armature.addChild(scene.listChildren()[0]));
    document.getRoot().setExtras({ licence: 'ours' });
    // A joint without keys may have a matrix, and one with keys may not.
    const { json, binary } = unpackGlb(Buffer.from(await io.writeBinary(document)));
    const pelvis = json.nodes.find((node) => node.name === 'pelvis');
    pelvis.matrix = document.getRoot().listNodes()[json.nodes.indexOf(pelvis)].getMatrix();
    for (const part of ['translation', 'rotation', 'scale']) delete pelvis[part];
    save({ [name]: packGlb(json, binary) });

    const output = name.replace('rig', 'out');
    expect(mocap('retarget walk.bvh', name, output).status).toBe(0);
    expect((await readGlb(bytesOf(output))).faults).toEqual([]);
    expectWalk(limbTracks(await playGlb(bytesOf(output)), RIG_LIMBS), 2);
    const root = (await io.readBinary(bytesOf(output))).getRoot();
    expect(root.getExtras()).toEqual({ licence: 'ours' });
    expect(root.listMeshes()[0].listPrimitives()[0].listTargets()).toHaveLength(1);
    expect(root.listAnimations()).toHaveLength(1);
    const { clip } = retargetClip(walk, (await readClip(at(name), { withSkin: true })).clip);
    expect(Buffer.compare(await written(clip, output), bytesOf(output))).toBe(0);
  });

  it("writes an AMC within the target ASF's degrees of freedom, and brings that ASF along", async () => {
    copy('samples/walk.bvh', 'samples/walk.asf');
    const hinged = read('walk.asf');
    save({ 'subject/hinged.asf': hinged, 'in/walk.bvh': read('walk.bvh') });
    expect(mocap('retarget in subject/hinged.asf far/out --to amc').status).toBe(0);
    expect(read('far/out/hinged.asf')).toBe(hinged);
    expect(read('far/out/walk.amc')).toMatch(/^ltibia \S+$/m);
    const onAsf = retargetClip(walk, (await readClip(at('walk.asf'))).clip).clip;
    expect(Buffer.from(await written(onAsf, 'walk.amc')).toString()).toBe(read('far/out/walk.amc'));
    const cropped = operations.crop(onAsf, { frames: { start: 0, end: 2 } }).clip;
    expect(
      Buffer.from(await written(cropped, 'a.amc'))
        .toString()
        .match(/^root /gm),
    ).toHaveLength(2);
    await expect(written(operations.scale(onAsf, { factor: 2 }).clip, 'a.amc')).rejects.toThrow('ASF');
    const { clip } = await readClip(at('far/out/walk.amc'));
    const names = {
      joints: '*femur *tibia *foot *toes *humerus *radius *hand'.split(' '),
      sides: ['l', 'r'],
    };
    const errors = retargetErrors(WALK, limbTracks(await playGlb(await written(clip)), names), RATE);
    expect(errors.arms).toBeLessThan(1);
    expect(errors.legs).toBeLessThan(6);
    expect(errors.slide - errors.sourceSlide).toBeLessThan(2);
  });

  it('leaves each earlier AMC with its skeleton, when another ASF comes into its folder', () => {
    copy('samples/walk.bvh', 'samples/walk.amc', 'samples/walk.asf');
    const [first, motion] = [read('walk.asf'), read('walk.amc')];
    const second = `# Another subject\n${first}`;
    save({ 'out/first.asf': first, 'out/a.amc': motion, 'out/deep/b.amc': motion, 's/second.asf': second });
    const { status, stderr } = mocap('retarget walk.bvh s/second.asf out/c.amc');
    expect([status, stderr]).toEqual([0, expect.stringContaining('So that a.amc keeps its skeleton')]);
    expect(['a', 'deep/first', 'c'].map((name) => read(`out/${name}.asf`))).toEqual([first, first, second]);
    expect(mocap('check out').status).toBe(0);
  });

  it("says that a Z-up character's axes are turned, and not the input's", () => {
    copy('samples/walk.bvh');
    mocap('convert walk.bvh lying.bvh --up Z');
    const { stderr } = mocap('retarget walk.bvh lying.bvh turned.fbx');
    expect(stderr).toMatch(/The FBX has \+Y up; the character .* \+Z up/);
  });

  it('passes over a collarbone that is rolled about itself, which moves no joint of the source', async () => {
    const rolled = new FlawedWalk(readFileSync('samples/walk.bvh', 'utf8'));
    const turn = (row: number[], joint: string, change: (rotation: Quaternion) => Quaternion) => {
      const column = rolled.columnOf(joint);
      const [z, x, y] = row.slice(column, column + 3).map(MathUtils.degToRad);
      const euler = new Euler(x, y, z, 'ZXY');
      euler.setFromQuaternion(change(new Quaternion().setFromEuler(euler)));
      row.splice(column, 3, ...[euler.z, euler.x, euler.y].map(MathUtils.radToDeg));
    };
    // The axis is the OFFSET of LeftArm.
    const roll = new Quaternion().setFromAxisAngle(new Vector3(18, -4, 0).normalize(), 2.9);
    rolled.change(0, rolled.rows.length, (row) => {
      turn(row, 'LeftShoulder', (rotation) => rotation.multiply(roll));
      turn(row, 'LeftArm', (rotation) => rotation.premultiply(roll.clone().invert()));
    });
    const { clip } = await parseClip('rolled.bvh', new TextEncoder().encode(rolled.text));
    expect(largestGap(positionsOf(clip), positionsOf(walk))).toBeLessThan(0.01);
    const target = await rigClip();
    const [plain, other] = [walk, clip].map((source) => positionsOf(retargetClip(source, target).clip));
    expect(largestGap(plain, other)).toBeLessThan(0.005);
  });

  it('holds the ankles of a large figure without toes', async () => {
    const target = await rigClip({ size: 3, without: /^ball/ });
    const file = await playGlb(await written(retargetClip(walk, target).clip));
    const atAnkles = (track: Vector3[][][]) =>
      track.map((pose) => pose.map((limbs) => limbs.with(3, limbs[2])));
    const names = { ...RIG_LIMBS, joints: RIG_LIMBS.joints.with(3, 'foot_*') };
    const { slide, sourceSlide } = retargetErrors(atAnkles(WALK), limbTracks(file, names), RATE);
    expect(slide - sourceSlide).toBeLessThan(0.5);
  });

  it('stands a skeleton on the floor, though its own clip floats', async () => {
    const { clip } = await readClip('samples/walk.bvh');
    for (let at = 1; at < clip.values.length; at += clip.skeleton.columnCount) clip.values[at] += 12;
    const source = retargetClip(walk, await rigClip()).clip;
    const track = limbTracks(await playGlb(await written(retargetClip(source, clip).clip)), BVH_LIMBS);
    expect(retargetErrors(WALK, track, RATE).ballHeight).toBeLessThan(4);
  });

  it('names the roles that a target or a source lacks, and writes nothing', async () => {
    copy('samples/walk.bvh');
    save({ 'maimed.glb': await humanoidGlb({ without: /(arm|hand|index|middle|ring|pinky).*_l$/ }) });
    for (const [files, side] of [
      ['walk.bvh maimed.glb', 'target'],
      ['maimed.glb walk.bvh', 'source'],
    ]) {
      const { status, stderr } = mocap(`retarget ${files} out.glb`);
      expect(stderr).toContain(`The ${side} is no humanoid: it has no leftUpperArm, leftLowerArm, leftHand.`);
      expect([status, existsSync(at('out.glb'))]).toEqual([1, false]);
    }
  });

  it('takes a stored map, and says what is wrong with another', async () => {
    copy('samples/walk.bvh', 'test/fixtures/stored/jointMap1.json');
    const names = { upperarm_l: 'b1', lowerarm_l: 'b2', hand_l: 'b3' };
    save({
      'rig.glb': await humanoidGlb({
        armDrop: 45,
        without: /(index|middle|ring|pinky).*_l$/,
        rename: (name) => names[name] ?? name,
      }),
      'later.json': '{"version": 2, "pairs": []}',
    });
    expect(mocap('retarget walk.bvh rig.glb out.glb').stderr).toContain('no humanoid');
    expect(mocap('retarget walk.bvh rig.glb out.glb --map jointMap1.json').status).toBe(0);
    const file = await playGlb(bytesOf('out.glb'));
    for (const [name, renamed] of Object.entries(names)) file.nodes.set(name, file.nodes.get(renamed));
    expectWalk(limbTracks(file, RIG_LIMBS));
    expect(file.nodes.get('head').quaternion.toArray()).toEqual([0, 0, 0, 1]);
    expect(mocap('retarget walk.bvh rig.glb b.glb --map later.json')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('version 2, which needs a later release'),
    });
  });

  it('never replaces the target, nor takes it for a source in its folder', async () => {
    const rig = await humanoidGlb();
    save({ 'in/rig.glb': rig, 'in/walk.bvh': readFileSync('samples/walk.bvh') });
    expect(mocap('retarget in/walk.bvh in/rig.glb in/./rig.glb --force').status).toBe(2);
    expect(Buffer.from(rig).equals(bytesOf('in/rig.glb'))).toBe(true);
    expect(mocap('retarget in in/rig.glb out --to fbx').status).toBe(0);
    expect(readdirSync(at('out'))).toEqual(['walk.fbx']);
  });
});

it('pairs a creature by its names', async () => {
  const snake = async (length: number, rows: string[]) => {
    const joint = (name: string, below: string) =>
      `JOINT ${name} {\nOFFSET ${length} 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n${below}\n}`;
    const body = joint('coil', joint('rattle', `End Site {\nOFFSET 10 0 0\n}`));
    const text = `HIERARCHY\nROOT fangs {\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n${body}\n}
MOTION\nFrames: ${rows.length}\nFrame Time: 0.1\n${rows.join('\n')}\n`;
    return (await parseClip('snake.bvh', Buffer.from(text), { up: 'Y' })).clip;
  };
  const source = await snake(10, ['5 0 7 0 0 0 0 0 90 0 0 0']);
  const { clip } = retargetClip(source, await snake(20, ['0 0 0 0 0 0 0 0 0 0 0 0']));
  expect(largestGap(positionsOf(clip), [10, 0, 14, 30, 0, 14, 30, 0, -6])).toBeLessThan(1e-4);
});

it('converts to a VRMA as VRMC_vrm_animation 1.0 defines it', async () => {
  const posed = retargetClip(walk, await rigClip({ armDrop: 45, isRolled: true, spineCount: 5 })).clip;
  save({ 'walk.glb': await written(posed) });
  expect(mocap('convert walk.glb walk.vrma').status).toBe(0);
  const bytes = Buffer.from(bytesOf('walk.vrma'));
  const { nodes, animations, extensions, extensionsUsed } = JSON.parse(
    bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)),
  );
  const { specVersion, humanoid } = extensions.VRMC_vrm_animation;
  expect([specVersion, extensionsUsed]).toEqual(['1.0', ['VRMC_vrm_animation']]);
  expect(Object.keys(humanoid.humanBones)).toEqual(
    expect.arrayContaining(['hips', 'spine', 'head', 'leftFoot', 'rightHand', 'leftIndexDistal']),
  );
  expect(nodes).toHaveLength(Object.keys(humanoid.humanBones).length);
  expect(nodes.filter(({ scale, rotation }) => scale ?? rotation)).toEqual([]);
  const others = animations[0].channels.map(({ target }) => target).filter(({ path }) => path !== 'rotation');
  expect(others).toEqual([{ node: humanoid.humanBones.hips.node, path: 'translation' }]);

  // At rest it stands on the floor in a T, facing +Z.
  const file = await readGlb(bytesOf('walk.vrma'));
  expect(file.faults).toEqual([]);
  const rest = (role: string) =>
    file.nodes.get(nodes[humanoid.humanBones[role].node].name).getWorldPosition(new Vector3());
  expect(rest('leftHand').distanceTo(new Vector3(0.71, 1.38, 0))).toBeLessThan(1e-4);
  expect(rest('rightToes').distanceTo(new Vector3(-0.11, 0.02, 0.15))).toBeLessThan(1e-4);
  expectWalk(limbTracks(await playGlb(bytesOf('walk.vrma')), RIG_LIMBS));
});
