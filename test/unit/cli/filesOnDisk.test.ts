import { chmodSync, chownSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { beforeEach, describe, expect, it } from 'vitest';
import { saveOver } from '../../../src/platform/writeWhole';
import { useCli } from '../../support/cli';
import { LENGTHS, subjectFile } from '../../support/gaitSubject';
import { skipOnWindows } from '../../support/skipOnWindows';

const { at, copy, mocap, save } = useCli();
const modeOf = (name) => statSync(at(name)).mode & 0o777;
const [AMC, ASF] = ['amc', 'asf'].map((extension) => readFileSync(`test/fixtures/cases/tiny.${extension}`));

function succeeds(line) {
  const { status, stderr } = mocap(line);
  expect(status, stderr).toBe(0);
  return stderr;
}

describe('permissions', () => {
  beforeEach((context) => skipOnWindows(context, 'it has no modes or owners'));

  it("keeps a replaced file's owner, group and mode", () => {
    // Root can give a file to anyone. Others can choose among their own groups.
    const [uid, gid] = process.getuid() === 0 ? [4321, 8765] : [process.getuid(), process.getgroups().at(-1)];
    copy('samples/walk.bvh');
    save({
      'out.bvh': '',
      'wrong.bvh': readFileSync('samples/walk.bvh', 'utf8').replace(/Frames:\s*\d+/, 'Frames: 0'),
    });
    for (const name of ['out.bvh', 'wrong.bvh']) {
      chownSync(at(name), uid, gid);
      chmodSync(at(name), 0o660);
    }
    succeeds('convert walk.bvh out.bvh --force');
    expect(succeeds('check --fix wrong.bvh')).toContain('fixed');
    for (const name of ['out.bvh', 'wrong.bvh'])
      expect({ ...statSync(at(name)), mode: modeOf(name) }).toMatchObject({ uid, gid, mode: 0o660 });
  });

  it.each(['in', 'in/ward', 'in/ward/visit'])(
    'keeps private what the mode of %s alone protects',
    (folder) => {
      save({ 'in/ward/visit/walk.c3d': readFileSync('samples/walk.c3d') });
      chmodSync(at('in/ward/visit/walk.c3d'), 0o644);
      chmodSync(at(folder), 0o700);
      succeeds('convert in out --to c3d');
      expect(modeOf('out/ward/visit/walk.c3d')).toBe(0o600);
    },
  );

  it.each([
    [0o600, 0o600],
    [0o400, 0o600],
    [0o640, 0o640],
  ])('gives the copies of a file with mode %d no more readers', (source, expected) => {
    save({ 'in/tiny.amc': AMC, 'in/tiny.asf': ASF, 'a/b/old.json': '' });
    copy('samples/walk.c3d');
    for (const name of ['in/tiny.amc', 'in/tiny.asf', 'walk.c3d']) chmodSync(at(name), source);
    for (const output of ['a/b/new.c3d', 'a/b/new.trc', 'a/b/old.json --force'])
      succeeds(`convert walk.c3d ${output}`);
    succeeds('convert in a/b --to amc');
    const written = ['new.c3d', 'new.trc', 'old.json', 'tiny.amc', 'tiny.asf'];
    expect(written.map((name) => modeOf(`a/b/${name}`))).toEqual(written.map(() => expected));
  });

  it("keeps private the angles that hold a private file's measurements", () => {
    const measurements = Object.entries(LENGTHS).flatMap(([name, value]) =>
      ['L', 'R'].map((side) => `$${side}${name} = ${value}`),
    );
    save({ 'a.c3d': subjectFile([{}, {}]), 'own.mp': measurements.join('\n') });
    chmodSync(at('own.mp'), 0o600);
    succeeds('convert a.c3d b.c3d --joint-angles --mp own.mp');
    expect(modeOf('b.c3d')).toBe(0o600);
  });

  it('keeps a data set and a model of private clips private', () => {
    copy('samples/walks');
    chmodSync(at('walks/easy-left.bvh'), 0o600);
    succeeds('dataset walks --out set.npz');
    succeeds('train walks --out walker.pfnn --steps 2 --validation-clips held');
    succeeds('convert walker.pfnn walker.onnx');
    succeeds('generate walker.pfnn new.bvh --seconds 1');
    const held = readdirSync(at('held')).map((name) => `held/${name}`);
    const written = ['set.npz', 'walker.pfnn', 'walker.onnx', 'new.bvh', ...held];
    expect(written.map(modeOf)).toEqual(written.map(() => 0o600));
  });

  it('leaves the copy of an open file to the umask', () => {
    save({ 'plain.txt': '', 'tiny.amc': AMC, 'tiny.asf': ASF });
    for (const name of ['tiny.amc', 'tiny.asf']) chmodSync(at(name), 0o444);
    succeeds('convert tiny.amc out.bvh');
    expect(modeOf('out.bvh')).toBe(modeOf('plain.txt'));
  });
});

it('names the file that could not be saved, and not its draft', async () => {
  copy('samples/walk.bvh');
  expect(mocap('convert walk.bvh gone/out.bvh').stderr).toMatch(
    /cannot write gone.out\.bvh: no such file or directory\n$/,
  );
  // What the editor shows of a failed save.
  const { message } = await saveOver(at('gone/out.c3d'), new Uint8Array()).catch((error) => error);
  expect(message).toContain(at('gone/out.c3d'));
  expect(message).not.toContain('.tmp');
});

describe("an AMC's skeleton", () => {
  const skeletonsIn = (folder) => readdirSync(at(folder)).filter((name) => name.endsWith('.asf'));

  it('is copied once beside one output', () => {
    save({ 'tiny.amc': AMC, 'tiny.asf': ASF, 'x/y/out/notes.md': '' });
    expect(succeeds('convert tiny.amc x/y/out/walk.amc')).toBe(
      'mocap: The skeleton was copied beside the output, as tiny.asf.\n',
    );
    expect(skeletonsIn('x/y/out')).toEqual(['tiny.asf']);
  });

  it('is copied once beside many', () => {
    save({
      'in/rig.asf': ASF,
      ...Object.fromEntries([1, 2, 3, 4, 5].map((take) => [`in/take${take}.amc`, AMC])),
    });
    succeeds('convert in x/y/out --to amc');
    expect(skeletonsIn('x/y/out')).toEqual(['rig.asf']);
  });
});
