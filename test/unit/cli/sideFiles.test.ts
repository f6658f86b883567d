import { symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { useCli } from '../../support/cli';
import { armFile } from '../../support/gltfFiles';

const { at, json, save } = useCli();
const arm = armFile();

/** The errors of a model in `model/` for each URI. */
function errorsFor(uris: string[]): string[] {
  save(Object.fromEntries(uris.map((uri, index) => [`model/${index + 10}.gltf`, arm.gltf(uri)])));
  const errors = json('check model').filter(({ severity }) => severity === 'error');
  return uris.map((_, index) =>
    errors
      .filter(({ file }) => file.endsWith(`${index + 10}.gltf`))
      .map(({ code }) => code)
      .join(),
  );
}

it("finds a side file in the model's folder tree, as exporters spell its path", () => {
  save({ 'model/data/my arm.bin': arm.binary, 'model/100%.bin': arm.binary });
  const uris = [
    'data/my%20arm.bin',
    'data/my arm.bin',
    '.\\Data\\My Arm.BIN',
    'data/../100%.bin',
    'data%2Fmy%20arm.bin',
  ];
  expect(errorsFor(uris)).toEqual(uris.map(() => ''));
});

it('reads none from outside that tree, although it is there', () => {
  save({ 'arm.bin': arm.binary, 'other/arm.bin': arm.binary, 'model/data/keep.txt': '' });
  // A junction needs no special rights on Windows, while a link to a file does.
  symlinkSync(at('other'), at('model/linked'), 'junction');
  if (process.platform !== 'win32') symlinkSync(at('arm.bin'), at('model/link.bin'));
  const uris = [
    ...['../arm.bin', '..\\arm.bin', '%2e%2e/arm.bin', '..%2Farm.bin', '..%5Carm.bin', '%252e%252e/arm.bin'],
    ...['data/../../arm.bin', '.. /arm.bin', at('arm.bin'), pathToFileURL(at('arm.bin')).href],
    ...['linked/arm.bin', 'LINKED/arm.bin', 'linked/../arm.bin', 'link.bin', 'LINK.bin', 'data', 'gone.bin'],
  ];
  expect(errorsFor(uris)).toEqual(uris.map(() => 'scene-side-file'));
});

it('reads side files in an audit, and tells models apart by them', () => {
  const other = Buffer.from(arm.binary).fill(0, 0, 4);
  save({
    'a/arm.gltf': arm.gltf('arm.bin'),
    'a/arm.bin': arm.binary,
    'a/b/arm.gltf': arm.gltf('arm.bin'),
    'a/b/arm.bin': other,
  });
  const { rows } = json('info --audit a');
  expect(rows.map(({ clip }) => clip.frameCount)).toEqual([31, 31]);
  expect(rows[0].digest).not.toBe(rows[1].digest);
});

it('takes no other kind of file for a buffer, since a conversion would embed it', () => {
  const uris = ['.env', '.ssh/id_rsa', 'subjects.csv', 'notes.bin.txt'];
  save(Object.fromEntries([...uris, 'arm.glbuf'].map((uri) => [`model/${uri}`, arm.binary])));
  expect(errorsFor([...uris, 'arm.glbuf'])).toEqual([...uris.map(() => 'scene-side-file'), '']);
});
