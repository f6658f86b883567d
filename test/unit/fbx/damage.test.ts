import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { deflateSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { namesOf, parseClip } from '../../../src/api';
import { useCli } from '../../support/cli';
import { asciiFbx, binaryFbx, FbxScene, node, packedArray } from '../../support/fbxFiles';

const cli = useCli();

function walk(seconds = 0.5): FbxScene {
  const scene = new FbxScene();
  const hips = scene.model('Hips', 'LimbNode');
  scene.model('Head', 'LimbNode', hips, { 'Lcl Translation': [0, 70, 0] });
  const keys = { seconds: [0, 0.1, 0.2, 0.3, 0.4, 0.5], values: [1, 2, 3, 4, 5, 6] };
  scene.animate(scene.take('Walk', 0, seconds).layer, hips, 'Lcl Translation', { X: keys });
  return scene;
}

function withValues(count: number, packed: Uint8Array): Buffer {
  const scene = walk();
  scene.objects.at(-1).children[1] = node('KeyValueFloat', [packedArray('f', count, packed)]);
  return binaryFbx(scene.nodes());
}

it.each([
  // The footer holds nothing that is read.
  ['binary', binaryFbx(walk().nodes()).subarray(0, -176)],
  ['ASCII', Buffer.from(asciiFbx(walk().nodes()).trimEnd())],
])(
  'reports every cut of a %s file, and gives the bones once their connections are there',
  async (_, bytes) => {
    expect((await parseClip('a.fbx', bytes)).problems).toEqual([]);
    for (let length = 0; length < bytes.length; length += 7) {
      const { problems } = await parseClip('a.fbx', bytes.subarray(0, length));
      expect(problems[0]?.code, `${length} bytes`).toMatch(length < 30 ? /header|truncated/ : /truncated/);
    }
    const { clip } = await parseClip('a.fbx', bytes.subarray(0, -40));
    expect(namesOf(clip)).toEqual(['Hips', 'Head']);
  },
);

it('reports an array whose checksum is wrong', async () => {
  const packed = deflateSync(Float32Array.of(1, 2, 3, 4, 5, 6), { level: 0 });
  packed[10] ^= 1;
  const { problems } = await parseClip('a.fbx', withValues(6, packed));
  expect(problems[0]).toMatchObject({ code: 'scene-damaged', severity: 'error' });
});

it('answers hostile files with a problem, under a small heap', () => {
  const zeros = deflateSync(Buffer.alloc(2 ** 25));
  const cyclic = new FbxScene();
  cyclic.connect(cyclic.model('B', 'LimbNode', cyclic.add('Model', 'A', 'LimbNode', [])), 0n);
  cyclic.connect(1000n, 1001n);
  const patched = (offset: number, value: number) => {
    const bytes = binaryFbx(walk().nodes());
    bytes.writeUInt32LE(value, offset);
    return bytes;
  };
  const header = 'FBXHeaderExtension: {\n}\n';
  const files: Record<string, [string | Uint8Array, string]> = {
    'stated-bomb.fbx': [withValues(2 ** 30, zeros), 'scene-too-large'],
    'hidden-bomb.fbx': [withValues(6, zeros), 'scene-damaged'],
    'cycle.fbx': [binaryFbx(cyclic.nodes()), 'scene-damaged'],
    'span.fbx': [binaryFbx(walk(1e8).nodes()), 'scene-too-large'],
    'beyond.fbx': [patched(27, 2 ** 32 - 1), 'scene-truncated'],
    'backwards.fbx': [patched(27, 27), 'scene-damaged'],
    'nested.fbx': [header + 'Objects: {'.repeat(200_000), 'scene-truncated'],
    'objects.fbx': [
      `${header}Objects: {${Array.from({ length: 400_001 }, (_, id) => `A: ${id}\n`).join('')}}`,
      'scene-too-large',
    ],
    'old.fbx': [binaryFbx([], 3000), 'scene-unsupported'],
    'pointer.fbx': ['version https://git-lfs.github.com/spec/v1\noid sha256:00\n', 'scene-header'],
  };
  cli.save(Object.fromEntries(Object.entries(files).map(([name, [content]]) => [name, content])));
  const command = [
    '--max-old-space-size=512',
    resolve('dist/cli.js'),
    'check',
    '--json',
    ...Object.keys(files),
  ];
  const { stdout, status } = spawnSync(process.execPath, command, { cwd: cli.at('.'), encoding: 'utf8' });
  const errors = JSON.parse(stdout).filter(({ severity }) => severity === 'error');
  expect(Object.fromEntries(errors.map(({ file, code }) => [file, code]))).toEqual(
    Object.fromEntries(Object.entries(files).map(([name, [, code]]) => [name, code])),
  );
  expect(status).toBe(1);
});
