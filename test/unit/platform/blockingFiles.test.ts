import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { blockingFiles } from '../../../src/platform/blockingFiles';

const scratch = mkdtempSync(join(tmpdir(), 'mocap-blocking-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function open(name: string, content: string) {
  writeFileSync(join(scratch, name), content);
  return blockingFiles.stream(join(scratch, name));
}

async function textOf({ chunks }): Promise<string> {
  let text = '';
  for await (const chunk of chunks) text += Buffer.from(chunk).toString();
  return text;
}

it('gives a file nothing of a longer one before it', async () => {
  expect(await textOf(await open('long', 'a long text'))).toBe('a long text');
  expect(await textOf(await open('short', 'short'))).toBe('short');
  expect(await textOf(await open('empty', ''))).toBe('');
});

it('keeps a chunk whole while another file is read', async () => {
  const seen: string[] = [];
  for await (const chunk of (await open('outer', 'outer')).chunks)
    seen.push(await textOf(await open('inner', 'INNER')), Buffer.from(chunk).toString());
  expect(seen).toEqual(['INNER', 'outer']);
});

it('reads to the end of a file that has outgrown a chunk since it was measured', async () => {
  const opened = await open('growing', 'a');
  const grown = '0123456'.repeat(400_000);
  writeFileSync(join(scratch, 'growing'), grown);
  expect((await textOf(opened)) === grown).toBe(true);
});
