import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { writeWhole } from '../../../src/platform/writeWhole';

let folder, path;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'mocap-write-'));
  path = join(folder, 'out.json');
});
afterEach(() => rmSync(folder, { recursive: true }));

it('keeps the earlier file when writing fails halfway', async () => {
  writeFileSync(path, 'earlier');
  function* chunks() {
    yield 'half';
    throw new Error('no space');
  }
  await expect(writeWhole(path, chunks(), { overwrite: true })).rejects.toThrow('no space');
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['out.json'], 'earlier']);
});

it('keeps a file that appears while it writes', async () => {
  function* chunks() {
    writeFileSync(path, 'theirs');
    yield 'ours';
  }
  await expect(writeWhole(path, chunks(), { overwrite: false })).rejects.toThrow('EEXIST');
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['out.json'], 'theirs']);
});
