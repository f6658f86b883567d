import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { encodeText as encodeInNode } from '../../../src/platform/node/encodeText';
import { encodeText } from '../../../src/platform/web/encodeText';
import { createSha256 } from '../../../src/platform/web/sha256';

it('has a twin for each module of the Node side', () => {
  expect(readdirSync('src/platform/web')).toEqual(expect.arrayContaining(readdirSync('src/platform/node')));
});

it.each([
  ['utf-8', 'Knöchel 左 🦶'],
  ['windows-1251', 'Колено 1'],
  ['windows-1250', 'Kość 左'],
  ['gbk', '左脚 A'],
  ['big5', '左腳'],
  ['shift_jis', 'かかと左ｶ'],
  ['euc-kr', '왼발'],
])('writes %s as iconv-lite does', (encoding, text) => {
  expect(encodeText(text, encoding)).toEqual(encodeInNode(text, encoding));
});

it('hashes in pieces, to the digest that FIPS 180 gives for "abc"', () => {
  const hash = createSha256();
  for (const piece of ['a', 'bc']) hash.update(new TextEncoder().encode(piece));
  expect(hash.hex()).toBe('ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad');
});
