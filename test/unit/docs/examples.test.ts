// Runs every `mocap` command line in the docs and in help, each in a fresh folder of samples under the names it uses.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { COMMANDS } from '../../../src/cli/commands';
import { commandLines, DOC_PAGES, pageText } from '../../support/docPages';

const scratch = mkdtempSync(join(tmpdir(), 'mocap-examples-'));
const template = join(scratch, 'template');
const mocap = (words, cwd) =>
  spawnSync(process.execPath, [resolve('dist/cli.js'), ...words], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  });

const COPIES = {
  '.': ['samples'],
  'walk.bvh': ['walk.bvh', 'truth.bvh', 'output.bvh', 'take.bvh'],
  'character.glb': ['character.glb'],
  'walk.c3d': ['trial.c3d'],
  'walk.amc': ['08_04.amc'],
  'walk.asf': ['08.asf'],
  walks: ['captures', 'walks', 'outputs'],
};

/** A batch of four clips of 22 joints, which sway. */
function batchNpy() {
  const header = "{'descr': '<f4', 'fortran_order': False, 'shape': (4, 10, 22, 3), }".padEnd(117) + '\n';
  const values = Float32Array.from({ length: 4 * 10 * 22 * 3 }, (_, i) => Math.sin(i % 66) + i / 1e4);
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}`, 'latin1'),
    Buffer.from(values.buffer),
  ]);
}

beforeAll(() => {
  for (const [source, names] of Object.entries(COPIES))
    for (const name of names) cpSync(join('samples', source), join(template, name), { recursive: true });
  for (const name of ['samples.npy', 'truth.npy', 'output.npy'])
    writeFileSync(join(template, name), batchNpy());
  expect(mocap(['train', 'walks', '--out', '../walker.pfnn', '--steps', '20'], template).status).toBe(0);
});
afterAll(() => rmSync(scratch, { recursive: true }));

const helps = [[], ...Array.from(COMMANDS.keys(), (name) => [name])].map(
  (words) => mocap([...words, '--help']).stdout,
);
const lines = [...new Set([...DOC_PAGES.map(pageText), ...helps].flatMap(commandLines))];

test.each(lines)('%s', (line) => {
  const folder = mkdtempSync(join(scratch, 'run-'));
  cpSync(template, folder, { recursive: true });
  const [, ...words] = line.split(' >')[0].split(/ +/);
  // Training is cut short here.
  if (words[0] === 'train') words.push('--steps', '2');
  else cpSync(join(scratch, 'walker.pfnn'), join(folder, 'walker.pfnn'));
  const { status, stderr } = mocap(words, folder);
  const checksBrokenSamples = words[0] === 'check' && /^samples(\/broken.*)?$/.test(words.at(-1));
  expect(status, stderr).toBe(checksBrokenSamples ? 1 : 0);
});
