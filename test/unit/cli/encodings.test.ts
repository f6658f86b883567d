import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { buildC3d, texts } from '../../support/c3dBytes';
import { useCli } from '../../support/cli';
import { expmapText } from '../../support/expmapRows';

const { at, copy, json, mocap, read, save } = useCli();
const CASES = 'test/fixtures/cases';
const MARKED = {
  'utf-8': (text) => Buffer.from(`\uFEFF${text}`),
  'utf-16le': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'utf-16be': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};
const bvhOf = (name, count = 2) =>
  `HIERARCHY\r\nROOT ${name}\r\n{\r\nOFFSET 0 0 0\r\nCHANNELS 1 Xposition\r\nEnd Site\r\n{\r\nOFFSET 0 1 0\r\n}\r\n}\r\n` +
  `MOTION\r\nFrames: ${count}\r\nFrame Time: 0.5\r\n${['3\r\n', '4\r\n'].slice(0, count).join('')}`;

function converted(line) {
  const { status, stderr } = mocap(`convert ${line} out.json --force`);
  expect(status, stderr).toBe(0);
  return JSON.parse(read('out.json'));
}

describe.each(Object.entries(MARKED))('a text with the byte-order mark of %s', (_, encode) => {
  it('reads with no flag, and whatever the flag says', () => {
    save({ 'a.bvh': encode(bvhOf('Hüfte左')) });
    const expected = { names: ['Hüfte左'], positions: [[[3, 0, 0]], [[4, 0, 0]]] };
    expect(converted('a.bvh')).toMatchObject(expected);
    expect(converted('a.bvh --encoding gbk')).toMatchObject(expected);
  });

  it('keeps its encoding when it is patched', () => {
    save({ 'a.bvh': encode(bvhOf('Hüfte左')) });
    mocap('convert a.bvh b.bvh --frames 0:1');
    expect(readFileSync(at('b.bvh'))).toEqual(encode(bvhOf('Hüfte左', 1)));
  });

  it('reads as an AMC beside an ASCII ASF', () => {
    copy(`${CASES}/tiny.asf`);
    save({ 'tiny.amc': encode(readFileSync(`${CASES}/tiny.amc`, 'utf8')) });
    expect(converted('tiny.amc').positions[1][0]).toEqual([0.5, 16.5, 0.25]);
  });

  it('is found in a folder by its content', () => {
    save({ 'in/walk.txt': encode(expmapText(99, [{ 4: 0.1 }, { 4: 0.2 }, { 4: 0.3 }])) });
    expect(json('info in')).toMatchObject([{ format: 'expmap', frameCount: 3 }]);
  });
});

it('finds a UTF-16 TRC in a folder', () => {
  copy(`${CASES}/utf16`);
  expect(json('info utf16')).toMatchObject([{ frameCount: 6, names: ['LHEE', 'RHEE', 'LASI', 'RASI'] }]);
});

it('reads the letters that windows-1252 has beyond Latin-1, in texts and in C3D labels', () => {
  const stored = '\x8A\x9C\x80';
  save({
    'a.bvh': Buffer.from(bvhOf(stored), 'latin1'),
    'a.c3d': buildC3d({ data: [1, 2, 3, 0], parameters: { 'POINT:LABELS': texts(stored) } }),
  });
  for (const name of ['a.bvh', 'a.c3d'])
    expect(converted(`${name} --encoding windows-1252`).names[0]).toBe('Šœ€');
});

it.each(['gbk-amc/fresh.amc', 'far/from/it/fresh.amc'])("writes %s in its ASF's encoding", (output) => {
  copy(`${CASES}/gbk-amc`);
  save({ 'far/from/it/notes.md': '' });
  mocap(`convert gbk-amc/x.amc ${output} --normalize --encoding gbk`);
  expect(json(`check ${output} --encoding gbk`)).toEqual([]);
  expect(new TextDecoder('gbk').decode(readFileSync(at(output)))).toContain('\n左腿 2.5 0.5 1.5\n');
});
