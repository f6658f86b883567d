import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createSha256 } from '../../../src/platform/web/runtime';

it('has a twin for each module of the Node side', () => {
  expect(readdirSync('src/platform/web')).toEqual(expect.arrayContaining(readdirSync('src/platform/node')));
});

it('hashes in pieces, to the digest that FIPS 180 gives for "abc"', () => {
  const hash = createSha256();
  for (const piece of ['a', 'bc']) hash.update(new TextEncoder().encode(piece));
  expect(hash.hex()).toBe('ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad');
});
