import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { blockingFiles } from '../../../src/platform/blockingFiles';
import { ClipLoader } from '../../../src/platform/clipLoader';
import { nodeFiles } from '../../../src/platform/nodeFiles';
import { ARM_BVH } from '../../support/armFiles';
import { skipOnWindows } from '../../support/skipOnWindows';
import { badFiles } from './badFiles';

const scratch = fs.mkdtempSync(join(tmpdir(), 'mocap-limits-'));
const at = (name: string) => join(scratch, name);
const NODE = [process.execPath, '--max-old-space-size=512', at('cli.cjs')];
const files = badFiles();

beforeAll(() => {
  buildSync({ entryPoints: ['src/cli/main.ts'], outfile: at('cli.cjs'), bundle: true, platform: 'node' });
  fs.mkdirSync(at('in'));
  for (const [name, content] of files) fs.writeFileSync(at(`in/${name}`), content);
  fs.symlinkSync(at('in/circle.bvh'), at('in/circle.bvh'), 'junction');
});
afterAll(() => fs.rmSync(scratch, { recursive: true }));

/** Runs a command that must end by itself, with no stack trace and no message of the runtime's. */
function run([program, ...args]: string[]) {
  const result = spawnSync(program, args, { cwd: scratch, encoding: 'utf8', timeout: 100_000 });
  expect(result.signal).toBeNull();
  expect(result.stderr).not.toMatch(/^\s+at |heap|call stack|Invalid .*length|allocation|undefined/m);
  return result;
}

it('check names what is wrong with each bad file', { timeout: 120_000 }, () => {
  const { status, stdout, stderr } = run([...NODE, 'check', 'in', '--jobs', '1']);
  const lines = (stdout + stderr).split('\n');
  for (const [name, , words] of files)
    expect(lines.filter((line) => line.includes(`${name}:`)).join('\n'), name).toMatch(words);
  expect(lines.find((line) => line.includes('circle.bvh'))).toMatch(/symbolic link/);
  expect(status).toBe(1);
});

it('info describes what is readable', { timeout: 120_000 }, () => {
  const { stdout } = run([...NODE, 'info', '--json', ...files.map(([name]) => `in/${name}`)]);
  expect(JSON.parse(stdout).find(({ file }) => file.endsWith('count.bvh'))).toMatchObject({ frameCount: 2 });
});

it.each(['bvh', 'json', 'npz'])('convert writes what is readable as %s', { timeout: 120_000 }, (target) => {
  // What is readable of it makes tens of megabytes of positions.
  if (target !== 'bvh') fs.rmSync(at('in/wide.bvh'), { force: true });
  expect(run([...NODE, 'convert', 'in', target, '--to', target]).status).toBe(1);
  const written = fs.readdirSync(at(target));
  expect(written).toContain(`count.${target}`);
  expect(written.includes('wide.bvh')).toBe(target === 'bvh');
  expect(written.filter((name) => /^(noise|video|bomb|\.)/.test(name))).toEqual([]);
});

it('a write that runs out of room says so, and keeps the earlier file', (context) => {
  skipOnWindows(context, 'it has no limit on the size of a process’s files');
  fs.mkdirSync(at('full'));
  fs.writeFileSync(at('full/walk.json'), 'earlier');
  const limited = ['sh', '-c', 'ulimit -f 8 && exec "$@"', 'sh', ...NODE];
  const input = join(process.cwd(), 'samples/walk.bvh');
  const { status, stderr } = run([...limited, 'convert', input, 'full/walk.json', '--force']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('cannot write full/walk.json')]);
  expect(fs.readdirSync(at('full'))).toEqual(['walk.json']);
  expect(fs.readFileSync(at('full/walk.json'), 'utf8')).toBe('earlier');
});

it('a long file that takes all the heap of its thread fails alone', () => {
  fs.mkdirSync(at('many'));
  // Enough for the long file to share a batch with others.
  for (let index = 100; index < 200; index++) fs.writeFileSync(at(`many/${index}.bvh`), ARM_BVH);
  const stray = 'a long stray line above the rows\n';
  fs.writeFileSync(at('many/102.bvh'), ARM_BVH.replace('MOTION', `${stray.repeat(190_000)}MOTION`));
  const small = [process.execPath, '--max-old-space-size=24', at('cli.cjs')];
  const { stdout, stderr } = run([...small, 'check', 'many', '--jobs', '2']);
  expect(stdout).toMatch(/^many.102\.bvh.*it needs too much memory\.?\n$/);
  expect(stderr).toBe('100 files checked: 1 error, 0 warnings\n');
});

it.for(['1', '2'])('check with %s jobs names what it may not read, and reads the rest', (jobs, context) => {
  skipOnWindows(context, 'a file’s mode does not keep it from being read there');
  const folder = `locked-${jobs}`;
  const locked = ['a.bvh', 'b.c3d', 'c.trc', 'd.npz'].map((name) => `${folder}/${name}`);
  fs.mkdirSync(at(folder));
  for (const name of locked) fs.writeFileSync(at(name), ARM_BVH, { mode: 0 });
  fs.mkdirSync(at(`${folder}/inner`), { mode: 0 });
  fs.writeFileSync(at(`${folder}/sound.bvh`), ARM_BVH);
  fs.chmodSync(scratch, 0o755);
  // Root reads anything, so it becomes `nobody`.
  const unprivileged = NODE.toSpliced(
    1,
    0,
    '--import=data:text/javascript,process.getuid()||process.setuid(65534)',
  );
  const { stdout, stderr } = run([...unprivileged, 'check', ...locked, folder, '--json', '--jobs', jobs]);
  fs.rmdirSync(at(`${folder}/inner`));
  const message = expect.stringContaining('permission denied');
  expect([JSON.parse(stdout), stderr]).toMatchObject([
    [...locked, `${folder}/inner`].map((file) => ({ file, code: 'unreadable-file', message })),
    '',
  ]);
});

it.each(['bvh', 'trc', 'c3d', 'npz'])(
  'a .%s that vanishes or may not be read gives a reason',
  async (kind) => {
    const refuse = () => Promise.reject(new Error('permission denied'));
    const denied = new ClipLoader({ ...nodeFiles, stream: refuse, readBytes: refuse });
    expect((await denied.load(at(`a.${kind}`))).failure.message).toBe('permission denied');
    for (const access of [nodeFiles, blockingFiles])
      expect((await new ClipLoader(access).load(at(`gone.${kind}`))).failure).toMatchObject({
        code: 'ENOENT',
      });
  },
);

it('a read that fails halfway gives a reason, and no clip', async () => {
  async function* chunks() {
    yield Buffer.from(ARM_BVH);
    throw new Error('i/o error');
  }
  const loader = new ClipLoader({ ...nodeFiles, stream: async () => ({ byteCount: 999, chunks: chunks() }) });
  expect(await loader.load('a.bvh')).toEqual({
    file: 'a.bvh',
    problems: [],
    failure: new Error('i/o error'),
  });
});
