import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { skipOnWindows } from '../../support/skipOnWindows';
import { amcText, ASF, bvhText } from './fixText';

const folder = fs.mkdtempSync(join(tmpdir(), 'mocap-fix-'));
const at = (name: string) => join(folder, name);
const fix = (...args: string[]) =>
  spawnSync(process.execPath, [at('cli.cjs'), 'check', '--fix', ...args], { cwd: folder, encoding: 'utf8' });

beforeAll(
  () =>
    void buildSync({
      entryPoints: ['src/cli/main.ts'],
      bundle: true,
      platform: 'node',
      outfile: at('cli.cjs'),
    }),
);
afterAll(() => fs.rmSync(folder, { recursive: true }));

it('keeps mixed line ends and bytes that do not decode, and lists the rest as JSON', () => {
  const saved = (text: string) =>
    Buffer.from(`\xef\xbb\xbf${text.replace('Arm', 'Bra\xe7o').replace('MOTION\n', 'MOTION\r\n')}`, 'latin1');
  fs.writeFileSync(
    at('take.bvh'),
    saved(bvhText().replace('Frames: 6', 'Frames: 1').replace('88.00', 'nan')),
  );
  const { status, stdout, stderr } = fix('--json', 'take.bvh');
  expect([status, JSON.parse(stdout).map(({ code }) => code)]).toEqual([0, ['undecodable-name']]);
  expect(stderr).toMatch(
    /fixed frame-count-mismatch[^]*fixed non-finite-value[^]*undecodable-name needs a person/,
  );
  expect(fs.readFileSync(at('take.bvh'))).toEqual(saved(bvhText()));
});

it('keeps a link and the mode', (context) => {
  skipOnWindows(context, 'it has no modes, and a link to a file takes an administrator');
  fs.writeFileSync(at('linked.bvh'), bvhText().replace('Frames: 6', 'Frames: 1'));
  fs.chmodSync(at('linked.bvh'), 0o666);
  fs.symlinkSync('linked.bvh', at('link.bvh'));
  expect(fix('link.bvh').status).toBe(0);
  expect(fs.readFileSync(at('linked.bvh'), 'utf8')).toBe(bvhText());
  expect(fs.lstatSync(at('link.bvh')).isSymbolicLink()).toBe(true);
  expect(fs.statSync(at('linked.bvh')).mode & 0o777).toBe(0o666);
});

it('fixes a skeleton before the motions that share it', () => {
  fs.mkdirSync(at('subject'));
  fs.writeFileSync(at('subject/01.asf'), ASF.replace('upper lower', 'upper lowr'));
  for (const name of ['01_01', '01_02']) fs.writeFileSync(at(`subject/${name}.amc`), amcText([1, 2, 4]));
  expect(fix('subject')).toMatchObject({ status: 0, stdout: '' });
  expect(fs.readFileSync(at('subject/01.asf'), 'utf8')).toBe(ASF);
  expect(fs.readFileSync(at('subject/01_02.amc'), 'utf8')).toBe(amcText([1, 2, 3, 4]));
});

it('leaves a read-only file alone and fails', () => {
  const text = bvhText().replace('Frames: 6', 'Frames: 1');
  fs.writeFileSync(at('locked.bvh'), text, { mode: 0o444 });
  expect(fix('locked.bvh')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cannot fix locked.bvh'),
  });
  expect(fs.readFileSync(at('locked.bvh'), 'utf8')).toBe(text);
});
