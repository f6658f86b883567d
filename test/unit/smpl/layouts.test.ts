// SMPL parameters and feature rows in the ways that code bases pack them.
import { closeSync, openSync, writeSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parseClip } from '../../../src/api';
import { BODY_JOINTS } from '../../../src/core/formats/smpl/joints';
import { useCli } from '../../support/cli';
import { npy } from '../../support/npyBytes';
import { skipOnWindows } from '../../support/skipOnWindows';
import { jointsAt, near } from '../../support/skinnedClip';
import { modelFile, npz } from '../../support/smplFiles';

const { at, json, mocap, read, save } = useCli();

/** By joint, its axis and angle: turned, with the knees and elbows bent and both arms raised. */
const TURNS = { 0: [1, 0.7], 4: [0, 1], 5: [0, 0.5], 16: [2, 1], 17: [2, -1], 18: [1, -0.8], 19: [1, 0.4] };
const FRAMES = [0, 1];
const travelAt = (frame: number) => [frame, 1.2, 3];

function matrix(joint: number): number[] {
  const [axis, angle] = TURNS[joint] ?? [0, 0];
  const [c, s] = [Math.cos(angle), Math.sin(angle)];
  return [
    [1, 0, 0, 0, c, -s, 0, s, c],
    [c, 0, s, 0, 1, 0, -s, 0, c],
    [c, -s, 0, s, c, 0, 0, 0, 1],
  ][axis];
}
const picking = (places: number[]) => (joint: number) => places.map((place) => matrix(joint)[place]);
const vector = (joint: number) => [0, 0, 0].with(...((TURNS[joint] ?? [0, 0]) as [number, number]));
const rows = picking([0, 1, 2, 3, 4, 5]);
const columns = picking([0, 3, 6, 1, 4, 7]);
const inTurns = picking([0, 1, 3, 4, 6, 7]);

const pose = (valuesOf: (joint: number) => number[], end: number, first = 0) =>
  Array.from({ length: end - first }, (_, joint) => valuesOf(first + joint)).flat();
const table = (rowAt: (frame: number) => number[], ...shape: number[]) =>
  npy([2, ...(shape.length > 0 ? shape : [rowAt(0).length])], FRAMES.flatMap(rowAt));
const trans = table(travelAt);
function framesLast(shape: number[], rowAt: (frame: number) => number[], count = 2) {
  const frames = Array.from({ length: count }, (_, frame) => rowAt(frame));
  return npy(
    [...shape, count],
    frames[0].flatMap((_, column) => frames.map((row) => row[column])),
  );
}
const actorRow = (frame: number) => [...pose(rows, 24), ...travelAt(frame), 0, 0, 0];

// prettier-ignore
const FILES = {
  'ACTOR': framesLast([1, 25, 6], actorRow),
  "MDM's mesh parameters, with as many frames as a pose has values": npz({
    motion: framesLast([25, 6], actorRow, 72),
    thetas: framesLast([24, 6], () => pose(rows, 24), 72),
    root_translation: framesLast([3], travelAt, 72),
  }),
  'rows of 135, the translation first': table((frame) => [...travelAt(frame), ...pose(columns, 22)]),
  'rows of 135, the translation last': table((frame) => [...pose(rows, 22), ...travelAt(frame)]),
  "EDGE's rows": table((frame) => [1, 0, 0, 1, ...travelAt(frame), ...pose(rows, 24)]),
  "EDGE's data": npz({ pos: trans, q: table(() => pose(vector, 24)) }),
  'TRAM': npz({ pred_pose: table(() => pose(inTurns, 24)), pred_trans: trans }),
  'HybrIK': npz({ pred_thetas: table(() => pose(matrix, 24)), transl: trans }),
  '6D parts': npz({ global_orient: table(() => columns(0)), body_pose: table(() => pose(columns, 22, 1)), transl: trans }),
  'matrices under any key': npz({ rots: table(() => pose(matrix, 22), 22, 3, 3), trans }),
  'EMDB': npz({ poses_root: table(() => vector(0)), poses_body: table(() => pose(vector, 24, 1)), trans }),
  'lists of clips': npz({ 'pose/0': table(() => pose(vector, 24), 24, 3), 'tran/0': trans, 'tran/1': npy([1, 3], [9, 9, 9]) }),
  // SMPL-X's origin is 0.15 higher.
  'Motion-X': table((frame) => [...pose(vector, 103), ...travelAt(frame).with(1, 1.35), ...new Array(10).fill(0)]),
  // A turn about Y leaves the pelvis where it is.
  'EasyMocap': npz({ poses: table(() => pose(vector, 24, 1)), Rh: table(() => vector(0)), Th: trans }),
};

it.each(Object.entries(FILES))('poses %s as the same rotation vectors do', async (_, file) => {
  const plain = await parseClip('a.npz', npz({ poses: table(() => pose(vector, 22)), trans }));
  const { clip, problems } = await parseClip('b.npz', file);
  expect(jointsAt(clip, 1)).toMatchObject(near(jointsAt(plain.clip, 1)));
  expect(problems.map(({ code }) => code)).toEqual(['smpl-stand-in']);
});

it("moves Inter-X's fingers", async () => {
  const bent = table(() => [0, 0, Math.PI / 2, ...new Array(42).fill(0)], 15, 3);
  const body = table(() => new Array(63).fill(0));
  const { clip } = await parseClip('a.npz', npz({ pose_body: body, pose_lhand: bent, pose_rhand: bent }));
  const { left_index1: from, left_index2: to } = jointsAt(clip, 0);
  expect(to.map((value, axis) => value - from[axis])).toEqual(near([0, 0.04, 0]));
});

it("turns EasyMocap's body about the model's origin, and passes over its hands", () => {
  const [poses, Rh, Th] = [new Array(78).fill(0).fill(2, 66), [Math.PI / 2, 0, 0], [1, 2, 3]].map((row) =>
    table(() => row),
  );
  save({ 'a.npz': npz({ poses, Rh, Th, shapes: npy([1, 2], [2, 0]) }), 'model.npz': modelFile('SMPL-H') });
  mocap('convert a.npz stand-in.json');
  mocap('convert a.npz model.json --skeleton model.npz');
  // A quarter turn about X takes −Y to −Z. The pelvis rests 0.25 below the origin, or 0.6 on this model.
  const [standIn, model] = ['stand-in.json', 'model.json'].map((name) => JSON.parse(read(name)).positions[1]);
  expect(standIn[0]).toEqual(near([1, 2, 2.75]));
  expect([model[0], model[4]]).toEqual([near([1, 2, 2.4]), near([1.2, 2, 1.6])]);
});

it("stands a body with SMPL-X's origin as low as one with SMPL's", () => {
  const body = (height: number) => ({
    body_pose: table(() => pose(() => [0, 0, 0], 21)),
    transl: table(() => [0, height, 0]),
  });
  const within = (folder: string, arrays: object) =>
    npz(Object.fromEntries(Object.entries(arrays).map(([key, array]) => [`${folder}/${key}`, array])));
  save({
    'in/smpl.npz': npz(body(1.2)),
    'in/gvhmr.npz': within('smpl_params_global', body(1.35)),
    'in/whole.npz': npz({ ...body(1.35), jaw_pose: table(() => [0, 0, 0]) }),
  });
  mocap('convert in out --to json');
  for (const name of ['smpl', 'gvhmr', 'whole'])
    expect(JSON.parse(read(`out/${name}.json`)).positions[0][0], name).toEqual(near([0, 0.95, 0]));
});

it('reads a long 4D-Humans file by person, without the frames after someone is lost', () => {
  const list = (items: string[]) => `(${items.join('')}l`;
  const numbers = (values: number[]) => list(values.map((value) => `F${value}\n`));
  const dictionary = (entries: Record<string, string>) =>
    `(${Object.entries(entries)
      .map(([key, value]) => `V${key}\n${value}`)
      .join('')}d`;
  const matrices = (first: number, end: number) =>
    list(
      Array.from({ length: end - first }, (_, joint) =>
        list([0, 3, 6].map((at) => numbers(matrix(first + joint).slice(at, at + 3)))),
      ),
    );
  // The pickle holds the parameters once, as number 0, and every frame refers to them.
  const smpl = dictionary({ global_orient: matrices(0, 1), body_pose: matrices(1, 24) });
  const others = Object.fromEntries(Array.from({ length: 30 }, (_, key) => [`other${key}`, 'F1\n']));
  const frames = Array.from({ length: 700 }, (_, frame) => {
    // Person 8 is seen in frames 1 and 2, is listed first, and stays listed.
    const ids = frame > 0 && frame < 9 ? [8, 5] : [5];
    return [
      `img/${frame}.jpg`,
      dictionary({
        tid: numbers(ids),
        tracked_time: numbers(ids.map((id) => (id === 8 ? Math.max(0, frame - 2) : 0))),
        camera: list(ids.map((id) => numbers(id === 8 ? [9, 9, 9] : travelAt(frame)))),
        smpl: list(ids.map(() => 'g0\n')),
        ...others,
      }),
    ];
  });
  save({
    'a.pkl': `${smpl}p0\n0${dictionary(Object.fromEntries(frames))}.`,
    'plain.npz': npz({ poses: table(() => pose(vector, 24)), trans }),
  });
  expect(json('info a.pkl')[0].items).toMatchObject([
    { name: '5', frameCount: 700 },
    { name: '8', frameCount: 2 },
  ]);
  const [tracked, plain] = ['a.pkl', 'plain.npz'].map((name) => {
    mocap(`convert ${name} ${name}.json`);
    return JSON.parse(read(`${name}.json`)).positions[1];
  });
  expect(tracked).toEqual(plain.map((joint) => near(joint)));
});

it("reads the joints that start InterGen's rows, for one person or two", () => {
  // The stand-in in a T, moved along X.
  const person = (x: number, width: number) => {
    const joints: number[][] = [];
    for (const { parent, offset } of BODY_JOINTS)
      joints.push(offset.map((value, axis) => value + (joints[parent] ?? [x, 1.2, 0])[axis]));
    return [...joints.flat(), ...new Array(width - 66).fill(0.5)];
  };
  const two = (frame: number) => [...person(frame, 262), ...person(frame + 5, 262)];
  const frames = (rowAt: (frame: number) => number[], ...shape: number[]) =>
    npy([4, ...shape], [0, 1, 2, 3].flatMap(rowAt));
  save({
    'in/one.npy': frames((frame) => person(frame + 5, 262), 262),
    'in/data.npy': frames((frame) => person(frame + 5, 492), 492),
    'in/side-by-side.npy': frames(two, 524),
    'in/by-person.npy': frames(two, 2, 262),
    'in/other.npy': frames((frame) => Array.from({ length: 262 }, (_, at) => Math.sin(at * at + frame)), 262),
  });
  const infos = json('info in');
  expect(infos.map(({ file }) => file.slice(3, -4))).toEqual(['by-person', 'data', 'one', 'side-by-side']);
  for (const { file } of infos) {
    mocap(`convert ${file} ${file}.json --item ${/by-/.test(file) ? 1 : 0}`);
    const { positions, frameRate } = JSON.parse(read(`${file}.json`));
    expect([frameRate, positions.length, positions[3].length], file).toEqual([30, 4, 22]);
    expect(positions[3][0], file).toEqual(near([8, 0.95, 0]));
  }
});

it('tells someone who lies on the floor from a world with another up axis', () => {
  const file = (root: number[], place: number[], rateKey: string) =>
    npz({
      poses: table(() => [...root, ...new Array(153).fill(0)]),
      trans: table(() => place),
      [rateKey]: npy([], [30]),
    });
  save({
    'amass-lying.npz': file([0, 0, 0], [0.1, 0.2, 0.12], 'mocap_framerate'),
    'amass-lying-reversed.npz': file([0, 0, Math.PI], [0.1, 0.2, 0.12], 'mocap_framerate'),
    'beat-standing.npz': file([0, 0, 0], [0.1, 1.3, 0.12], 'mocap_frame_rate'),
    'prone.npz': file([Math.PI / 2, 0, 0], [0.1, 0.4, 0.05], 'fps'),
    'standing.npz': file([Math.PI / 2, 0, 0], [0.1, 0.4, 0.93], 'fps'),
  });
  const infos = json(
    'info amass-lying.npz amass-lying-reversed.npz beat-standing.npz prone.npz standing.npz',
  );
  expect(infos.map(({ up }) => up)).toEqual(['+Z', '+Z', '+Y', '+Y', '+Z']);
});

it("recovers the joints from KIT's rows", async () => {
  // An eighth of a turn in column 0 is a quarter turn of the figure: +Z goes to −X, and +X to +Z.
  const joints = Array.from({ length: 20 }, (_, joint) => [100, 900 - 200 * (joint % 5), 0]).flat();
  const row = [Math.PI / 4, 0, 50, 950, ...joints, ...new Array(187).fill(0)];
  const { clip } = await parseClip(
    'a.npy',
    table(() => row),
  );
  expect([clip.frameRate.value, clip.points.length, clip.unit.value.name]).toEqual([12.5, 21, 'mm']);
  expect([...clip.readPositions(0, 1).subarray(0, 6)]).toEqual(near([0, 950, 0, 100, 900, 0]));
  expect([...clip.readPositions(1, 1).subarray(0, 6)]).toEqual(near([-50, 950, 0, -50, 900, 100]));
});

it('passes over a pickle whose joints were never filled in, and opens each name of a pickle', () => {
  const list = (item: string, count: number) => `(${item.repeat(count)}l`;
  const joints = (value: number) =>
    `(dVsmpl_joints\n${list(list(list(`F${value}\n`, 3), 27), 2)}sVfps\nI30\ns.`;
  save({
    'in/robot.pkl': joints(0),
    'in/a.joblib': joints(1),
    'in/b.pickle': joints(1),
    'in/c.pth': joints(1),
  });
  expect(json('info in').map(({ file }) => file.slice(3))).toEqual(['a.joblib', 'b.pickle', 'c.pth']);
});

it('lists the keys of an npz of 5 GB without reading it', (context) => {
  skipOnWindows(context, 'a file is not sparse there unless asked');
  const descriptor = openSync(at('images.npz'), 'w');
  let offset = 0;
  for (const [name, header, dataBytes] of [
    ['images.npy', npy([5120, 1024, 1024], [], '|u1'), 5 * 2 ** 30],
    ['classes.npy', npy([5120], [], '|u1'), 5120],
  ] as const) {
    const entry = Buffer.alloc(50 + name.length).fill(0xff, 18, 26);
    entry.write('PK\x03\x04');
    entry.set([name.length, 0, 20, 0, ...Buffer.from(name), 1, 0, 16, 0], 26);
    for (const end of [16, 8]) entry.writeBigUInt64LE(BigInt(header.length + dataBytes), entry.length - end);
    offset += writeSync(descriptor, Buffer.concat([entry, header]), 0, undefined, offset) + dataBytes;
  }
  writeSync(descriptor, 'PK\x01\x02'.padEnd(46, '\0'), offset);
  closeSync(descriptor);
  expect(json('check images.npz')[0].message).toContain('"images" (5120, 1024, 1024), "classes" (5120,)');
});
