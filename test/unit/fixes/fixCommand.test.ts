import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { useCli } from '../../support/cli';
import { skipOnWindows } from '../../support/skipOnWindows';
import { amcText, ASF, bvhText } from './fixText';

const { at, mocap } = useCli();
const fix = (...args: string[]) => mocap('check --fix', ...args);

it('keeps mixed line ends and bytes that do not decode, and lists the rest as JSON', () => {
  const saved = (text: string) =>
    Buffer.from(
      `\xef\xbb\xbf${text.replace('HIERARCHY', '# Bra\xe7o\nHIERARCHY').replace('MOTION\n', 'MOTION\r\n')}`,
      'latin1',
    );
  fs.writeFileSync(
    at('take.bvh'),
    saved(bvhText().replace('Frames: 6', 'Frames: 1').replace('88.00', 'nan')),
  );
  const { status, stdout, stderr } = fix('--json', 'take.bvh');
  expect([status, JSON.parse(stdout).map(({ code }) => code)]).toEqual([1, ['non-finite-value']]);
  expect(stderr).toMatch(/fixed frame-count-mismatch[^]*non-finite-value needs a person.*--unsafe-fixes/);
  expect(fs.readFileSync(at('take.bvh'))).toEqual(saved(bvhText().replace('88.00', 'nan')));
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
  for (const name of ['01_01', '01_02'])
    fs.writeFileSync(at(`subject/${name}.amc`), amcText([1, 2, 2, 3, 4]));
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

/** Writes files into a new folder, and gives a reader of that folder's bytes as Latin-1. */
function folderOf(name: string, files: Record<string, string>) {
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(join(at(name), file, '..'), { recursive: true });
    fs.writeFileSync(join(at(name), file), text, 'latin1');
  }
  return () =>
    Object.fromEntries(
      fs.readdirSync(at(name)).map((file) => [file, fs.readFileSync(join(at(name), file), 'latin1')]),
    );
}

const WITH_NAN = bvhText().replace('88.00', 'nan');
const CUT = `${bvhText().replace('Frames: 6', 'Frames: 1000')}7.00 78`;

describe('what loses or invents something', () => {
  const BROKEN = {
    'nan.bvh': WITH_NAN,
    'cut.bvh': CUT,
    'cut-at-line-end.bvh': bvhText().replace('Frames: 6', 'Frames: 1000'),
    'cut-uncounted.bvh': CUT.replace('Frames: 1000\n', ''),
    'gap.amc': amcText([1, 2, 4]),
    'cut.amc': `${amcText()}7\nroot 1 2 3 4 5 6\n`,
  };

  it('is left by --fix, which gives both counts of a cut file', () => {
    const files = { ...BROKEN, 'arm.asf': ASF };
    const contents = folderOf('risky', files);
    const { stdout, stderr } = fix('risky');
    expect(contents()).toEqual(files);
    expect(stdout).toMatch(/cut\.bvh.*promises 1000, and 6 are whole/);
    expect(stdout).toMatch(/cut-at-line-end\.bvh.*says 1000, but the file has 6 rows/);
    expect(stderr).toMatch(/cut\.bvh.*it has 6 of 1000 rows\. --unsafe-fixes/);
  });

  it('is done by --unsafe-fixes, and the originals are kept and are no clips', () => {
    const contents = folderOf('unsafe', { ...BROKEN, 'arm.asf': ASF });
    expect(fix('--unsafe-fixes', 'unsafe')).toMatchObject({ status: 0, stdout: '' });
    expect(contents()).toEqual({
      ...Object.fromEntries(Object.entries(BROKEN).map(([name, text]) => [`${name}.orig`, text])),
      'arm.asf': ASF,
      'nan.bvh': bvhText(),
      'cut.bvh': bvhText(),
      'cut-at-line-end.bvh': bvhText(),
      'cut-uncounted.bvh': bvhText(),
      'gap.amc': amcText([1, 2, 3, 4]),
      'cut.amc': amcText(),
    });
    expect(fix('--unsafe-fixes', 'unsafe').stderr).toContain('7 files checked, 0 changed');
  });

  it('never replaces an original that was kept earlier', () => {
    const contents = folderOf('again', { 'a.bvh': WITH_NAN, 'a.bvh.orig': 'earlier' });
    expect(fix('--unsafe-fixes', 'again').stderr).toContain('a.bvh.2.orig');
    expect(contents()).toEqual({ 'a.bvh': bvhText(), 'a.bvh.orig': 'earlier', 'a.bvh.2.orig': WITH_NAN });
  });

  it('keeps an original as private as its source', (context) => {
    skipOnWindows(context, 'it has no modes');
    fs.writeFileSync(at('private.bvh'), WITH_NAN, { mode: 0o600 });
    fix('--unsafe-fixes', 'private.bvh');
    expect(fs.statSync(at('private.bvh.orig')).mode & 0o777).toBe(0o600);
  });

  it('does not include a last row that alone is missing', () => {
    const contents = folderOf('last', { 'a.bvh': bvhText(7).slice(0, -20) });
    fix('last');
    expect(contents()).toEqual({ 'a.bvh': bvhText(6) });
  });

  it('is not asked for by --unsafe-fixes alone', () => {
    expect(mocap('check', '--unsafe-fixes', '.')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('needs --fix'),
    });
  });
});

describe('files outside what was named', () => {
  const MISCOUNTED = bvhText().replace('Frames: 6', 'Frames: 1');

  it('are passed over where links lead to them', (context) => {
    skipOnWindows(context, 'a link to a file takes an administrator');
    const outside = folderOf('takes-shared', { 'a.bvh': MISCOUNTED, 'b.bvh': MISCOUNTED });
    folderOf('takes', { 'own.bvh': MISCOUNTED });
    fs.symlinkSync('../takes-shared/a.bvh', at('takes/file.bvh'));
    fs.symlinkSync('../takes-shared', at('takes/folder'));
    const { stderr } = fix('takes');
    expect(outside()).toEqual({ 'a.bvh': MISCOUNTED, 'b.bvh': MISCOUNTED });
    expect(fs.readFileSync(at('takes/own.bvh'), 'utf8')).toBe(bvhText());
    expect(stderr).toMatch(/takes\/file\.bvh: passed over[^]*takes\/folder\/b\.bvh: passed over/);
  });

  it.each([[['pair/arm.amc']], [['--skeleton', 'pair/arm.asf', 'pair/arm.amc']]])(
    'include the skeleton in %j',
    (args) => {
      const files = { 'arm.asf': ASF.replace('upper lower', 'upper lowr'), 'arm.amc': amcText() };
      const contents = folderOf('pair', files);
      expect(fix(...args).stderr).toContain('arm.asf: passed over');
      expect(contents()).toEqual(files);
    },
  );
});

describe('a file that only seems broken', () => {
  // In Shift-JIS, 83 7D is マ and 83 7B is ボ.
  const named = (name: string) => bvhText().replace('JOINT Arm', `JOINT ${name}`);
  const table = (columnCount: number, valueAt: (row: number, column: number) => number | string) =>
    Array.from({ length: 60 }, (_, row) =>
      Array.from({ length: columnCount }, (_, column) =>
        row === 50 && column === 9 ? 'nan' : valueAt(row, column),
      ).join(' '),
    ).join('\n');
  const landmark = (row: number, column: number) => (0.5 + 0.3 * Math.sin(row / 9 + column)).toFixed(5);
  const TABLES = {
    'landmarks.txt': table(99, landmark),
    'late-start.txt': table(99, (row, column) => (row < 40 ? '0.00000' : landmark(row, column))),
    'centred.txt': table(117, (row, column) => (0.4 * Math.sin(row / 9 + column)).toFixed(5)),
    'labels.txt': table(99, (row, column) => Number(column === (row * 7) % 99)),
  };

  it.each([
    ['a Shift-JIS name with a closing brace', { 'a.bvh': named('\x83}\x83\x93\x83g') }],
    ['a Shift-JIS name with an opening brace', { 'a.bvh': named('\x83{\x81[\x83\x93') }],
    ['an undecodable name and a fault', { 'a.bvh': named('Bra\xe7o').replace('Frames: 6', 'Frames: 1') }],
    ['a brace in a name', { 'a.bvh': named('Arm}') }],
    [
      'the other side',
      { 'a.asf': ASF.replaceAll('upper', 'lhand'), 'a.amc': amcText().replaceAll('upper', 'rhand') },
    ],
    [
      'another rig',
      { 'a.asf': ASF.replaceAll('upper', 'spine1'), 'a.amc': amcText().replaceAll('upper', 'spine2') },
    ],
    [
      'an undecodable bone',
      {
        'a.asf': ASF.replaceAll('upper', 'upp\xe9r'),
        'a.amc': amcText([1, 2, 2, 3]).replaceAll('upper', 'upp\xe9r'),
      },
    ],
    ['times for frame numbers', { 'a.asf': ASF, 'a.amc': amcText().replace(/^(\d)$/gm, '0.0$1') }],
    ['other tables', TABLES],
  ])('is untouched: %s', (name, files) => {
    const contents = folderOf(name, files);
    fix('--unsafe-fixes', name);
    fix('--unsafe-fixes', ...Object.keys(files).map((file) => join(name, file)));
    expect(contents()).toEqual(files);
  });

  it('has its joints, although a byte of a name is a brace', () => {
    folderOf('cape', { 'a.bvh': named('\x83}\x83\x93\x83g') });
    const codesOf = (...args: string[]) =>
      JSON.parse(mocap('check', '--json', ...args).stdout).map(({ code }) => code);
    expect([codesOf('cape'), codesOf('--encoding', 'shift_jis', 'cape')]).toEqual([['undecodable-name'], []]);
  });

  it('is no clip in a folder, and an error when named, if it is another table', () => {
    folderOf('tables', TABLES);
    expect(mocap('check', 'tables').stderr).toContain('found no motion files');
    for (const name of Object.keys(TABLES))
      expect(mocap('check', join('tables', name))).toMatchObject({
        status: 1,
        stdout: expect.stringContaining('unknown-layout'),
      });
  });

  it.each([
    '2 1 3 \n1 3 \n1 3 \n0 \n',
    '1 5\n',
    '1 3\n0\nScale: 1.25\nLoopIn: 2\n',
    // As long as a frame's row, and longer.
    '7 0 1 2 3 4 5 6\n8 0 1 2 3 4 5 6 7\n0\n',
  ])('has the declared frames above the keyframe lines %j', (trailer) => {
    const files = { 'a.bvh': bvhText() + trailer };
    const contents = folderOf('keys', files);
    expect(fix('--unsafe-fixes', 'keys')).toMatchObject({ status: 0, stdout: '' });
    expect(contents()).toEqual(files);
    mocap('convert', 'keys/a.bvh', 'keys.json', '--force');
    expect(JSON.parse(fs.readFileSync(at('keys.json'), 'utf8')).frameCount).toBe(6);
  });
});

it('closes the braces of a file that is cut within its hierarchy just with --unsafe-fixes', () => {
  const cut = bvhText().slice(0, bvhText().indexOf('}'));
  fs.writeFileSync(at('take.bvh'), cut);
  expect(fix('take.bvh').stderr).toContain('cut short within its hierarchy');
  expect(fs.readFileSync(at('take.bvh'), 'utf8')).toBe(cut);
  expect(fix('--unsafe-fixes', 'take.bvh').stderr).toContain('fixed unbalanced-braces');
  expect(fs.readFileSync(at('take.bvh.orig'), 'utf8')).toBe(cut);
});
