import { expect, test } from 'vitest';
import { lineRange } from '../../../src/core/model/textRange';
import { SavedText } from '../../../src/core/formats/text/patch/savedText';

const bytesOf = (text: string) => Uint8Array.from(Buffer.from(text, 'latin1'));
const edit = (line: number, start: number, end: number, text: string) => ({
  range: lineRange(line, start, end),
  text,
});

test('a mark, mixed line ends and undecodable bytes survive, also on a changed line', () => {
  const saved = new SavedText(bytesOf('\xEF\xBB\xBFa 1\r\n\xE4\xB8\xADf\xFCr\xE4\xB8 2\rc 3\n'));
  expect([0, 1, 2, 3].map((line) => saved.lineAt(line))).toEqual(['a 1', '中f\uFFFDr\uFFFD 2', 'c 3', '']);
  expect(saved.patched([edit(1, 6, 7, '20\nb'), edit(0, 2, 3, '10\nz')])).toEqual(
    bytesOf('\xEF\xBB\xBFa 10\r\nz\r\n\xE4\xB8\xADf\xFCr\xE4\xB8 20\rb\rc 3\n'),
  );
});

test.each([
  ['windows-1252', 'a\nb', 'a\n\xE9'],
  ['gbk', '\xD6\xD0\nb', '\xD6\xD0\n\xA8\xA6'],
  ['utf-16le', '\xFF\xFE\x0A\x4E\n\0b\0', '\xFF\xFE\x0A\x4E\n\0\xE9\0'],
  ['utf-16be', '\0a\0\r\0\n\0b', '\0a\0\r\0\n\0\xE9'],
])('new text is written in %s', (encoding, before, after) => {
  expect(new SavedText(bytesOf(before), encoding).patched([edit(1, 0, 1, 'é')])).toEqual(bytesOf(after));
});

test('overlapping edits are refused', () => {
  expect(() => new SavedText(bytesOf('abc')).patched([edit(0, 0, 2, ''), edit(0, 1, 3, '')])).toThrow(
    'overlap',
  );
});
