import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ARM_BVH } from '../../support/armFiles';
import { useCli } from '../../support/cli';
import { decodeGif } from '../../support/decodeGif';
import { skipOnWindows } from '../../support/skipOnWindows';
import { trcText } from '../../support/trcText';

const { at, copy, mocap, read, save } = useCli();
const pngAt = (name: string) => PNG.sync.read(readFileSync(at(name)));

const range = (count: number) => [...Array(count).keys()];

beforeEach(() => copy('samples/walk.bvh'));
afterEach(() => vi.unstubAllEnvs());

it('writes a GIF as long as the frames, whose camera keeps the walker in the middle unless told not to', () => {
  const middles = (words: string) => {
    expect(
      mocap(`render walk.bvh a.gif --frames 0:120 --size 120x60 --view side --force${words}`).status,
    ).toBe(0);
    const { width, height, frames } = decodeGif(readFileSync(at('a.gif')));
    // 120 frames at 60 a second.
    expect([width, height, frames.reduce((sum, { hundredths }) => sum + hundredths, 0)]).toEqual([
      120, 60, 200,
    ]);
    return frames.map(({ pixels }) => {
      const orange = [...pixels.keys()].filter((i) => (pixels[i] & 255) > (pixels[i] >> 16) + 50);
      return orange.reduce((sum, i) => sum + (i % width), 0) / orange.length;
    });
  };
  const following = middles('');
  expect(following).toHaveLength(60);
  expect(following.every((x) => Math.abs(x - 60) < 12)).toBe(true);
  const still = middles(' --no-follow --fps 10');
  expect(still).toHaveLength(20);
  expect(still[19] - still[0]).toBeGreaterThan(50);
});

it('replaces a file just with --force', () => {
  save({ 'a.png': 'mine' });
  expect(mocap('render walk.bvh a.png')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--force'),
  });
  expect(read('a.png')).toBe('mine');
  expect(mocap('render walk.bvh a.png --force --size 90x30 --theme dark').status).toBe(0);
  expect([...pngAt('a.png').data.subarray(0, 4)]).toEqual([0x1f, 0x1f, 0x1f, 255]);
});

it('looks at the output before it reads or draws anything', () => {
  save({ 'empty.bvh': '' });
  expect(mocap('render empty.bvh nowhere/a.gif')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('there is no folder nowhere'),
  });
});

it('draws a static trial once, and a walk just where most of its markers are seen', () => {
  const trial = (xOf: (frame: number, marker: number) => number) =>
    trcText(
      range(10).map((marker) => `M${marker}`),
      range(40).map((frame) =>
        range(10).map((marker) => [xOf(frame, marker), 180 * marker, 200 * (marker % 2)]),
      ),
      { rate: 20 },
    );
  save({
    // It sways by 4 mm. The marker that passes through the origin is read as missing there.
    'static.trc': trial((frame) => frame % 5),
    // Four markers of ten are missing before frame 8.
    'walk.trc': trial((frame, marker) => (frame < 8 && marker % 3 === 0 ? NaN : 100 * frame)),
  });
  const framesOf = (words: string) =>
    /frame indices ([\d, ]+\d)/
      .exec(mocap(`render ${words} a.png --size 90x30 --force`).stderr)?.[1]
      .split(', ');
  expect(framesOf('static.trc')).toBeUndefined();
  expect(framesOf('static.trc --poses 3')).toHaveLength(3);
  expect(Number(framesOf('walk.trc')[0])).toBeGreaterThanOrEqual(8);
});

it('keeps the end of a long name in its caption', () => {
  const sheets = ['1', '2'].map((digit) => {
    save({ [`${digit}/${'long_'.repeat(20)}${digit}.bvh`]: ARM_BVH });
    expect(mocap(`render ${digit} ${digit}.png --size 160x16`).status).toBe(0);
    return pngAt(`${digit}.png`).data;
  });
  expect(sheets[0].equals(sheets[1])).toBe(false);
});

it('puts the motion on a character', () => {
  copy('samples/character.glb');
  const coverage = (words: string) => {
    expect(mocap(`render walk.bvh a.png --frame 9 --size 99x99 --transparent --force${words}`).status).toBe(
      0,
    );
    return pngAt('a.png').data.filter((level, i) => i % 4 === 3 && level > 127).length;
  };
  expect(coverage(' --character character.glb')).toBeGreaterThan(1.3 * coverage(''));
});

it('draws a folder on pages of 60 clips, and names a file that it leaves out', () => {
  save(Object.fromEntries(Array.from({ length: 61 }, (_, i) => [`clips/${i}.bvh`, ARM_BVH])));
  save({ 'clips/empty.bvh': 'HIERARCHY\n' });
  const { status, stderr } = mocap('render clips a.png --size 16x16');
  expect(status).toBe(1);
  expect(stderr).toMatch(/left out clips.empty\.bvh[^]*drew 61 clips on a\.png to a-2\.png, left out 1/);
  // Six columns 16 pixels apart, and ten rows, each with a caption 27 pixels high.
  expect(pngAt('a.png')).toMatchObject({ width: 6 * 32 - 16, height: 10 * 43 });
  expect(pngAt('a-2.png')).toMatchObject({ width: 16, height: 43 });
});

it.each([
  ['a.png --size 100000x100000', 'each from 16 to 4096'],
  ['a.png --frame 263', 'from 0 to 262'],
  ['a.png --no-follow', '--no-follow has no effect on a strip'],
  ['a.gif --transparent', '--transparent has no effect on a movie'],
  ['a.gif --rate 0.001', 'the limit is 100000'],
  ['a.png --side-by-side', 'two clips or more'],
  ['a.png --bones', '--bones needs meshes'],
  ['a.png --font walk.bvh', '--font has no effect'],
  ['a.png --rate 30', '--rate has no effect'],
  ['a.mp4 --size 99x99', 'even numbers'],
  ['a.jpg', '.png, .gif, .mp4'],
])('refuses %s', (words, reason) => {
  expect(mocap(`render walk.bvh ${words}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
  expect(existsSync(at(words.split(' ')[0]))).toBe(false);
});

it('says that an MP4 needs FFmpeg', () => {
  vi.stubEnv('PATH', at('nowhere'));
  const stderr = expect.stringContaining('needs FFmpeg on PATH');
  expect(mocap('render walk.bvh a.mp4 --size 16x16')).toMatchObject({ status: 1, stderr });
  expect(existsSync(at('a.mp4'))).toBe(false);
});

it('pipes every frame to FFmpeg, which never sees the name of the output', (context) => {
  skipOnWindows(context, 'the stand-in for FFmpeg is a script');
  const script = `const fs = require('fs'), words = process.argv.slice(2);
    fs.writeFileSync(words.at(-1).slice('file:'.length), JSON.stringify({ words, bytes: fs.readFileSync(0).length }));`;
  save({ 'bin/ffmpeg': `#!${process.execPath}\n${script}` });
  chmodSync(at('bin/ffmpeg'), 0o755);
  vi.stubEnv('PATH', at('bin'));
  expect(mocap('render --frames 0:20 --size 32x16 -- walk.bvh', '-y $(x).mp4').status).toBe(0);
  const { words, bytes } = JSON.parse(read('-y $(x).mp4'));
  expect(bytes).toBe(10 * 32 * 16 * 4);
  expect(words.join(' ')).toMatch(/-video_size 32x16 -framerate (30|29\.99)/);
  expect(words.join(' ')).not.toContain('$(x)');
});
