import { describe, expect, it, vi } from 'vitest';
import { frameRangeText } from '../../../src/core/operations/prompts';
import { decodeBackup, encodeBackup } from '../../../src/extension/c3d/backupFormat';
import { parseFrames } from '../../../src/extension/c3d/prompts';
import { versionFrom, Versions } from '../../../src/extension/c3d/versions';
import { runAtOnce } from '../../../src/core/model/slices';

vi.mock('vscode', () => import('./fakeVscode'));

it('undoes 200 edits exactly in the memory of eight, remaking few', async () => {
  const versions = new Versions(8 * 10);
  const chain = [versionFrom(new Uint8Array(10))];
  let remakeCount = 0;
  const addOne = (bytes: Uint8Array) => (remakeCount++, bytes.map((value) => value + 1));
  for (let count = 1; count <= 200; count++)
    chain.push(versions.derive(chain[count - 1], addOne, new Uint8Array(10).fill(count)));
  for (let count = 200; count >= 0; count--) {
    expect(await versions.bytesOf(chain[count])).toEqual(new Uint8Array(10).fill(count));
    expect(versions.keptByteCount).toBeLessThanOrEqual(80);
  }
  // From the start each time it would be 20,100; from the start once per eight steps, 2,400.
  expect(remakeCount).toBeLessThan(1200);
});

describe('a backup', () => {
  const backup = { bytes: Uint8Array.of(2, 80, 10, 0, 255), diskDigest: 'abc' };
  const stored = Buffer.from(runAtOnce(encodeBackup(backup)));

  it('comes back whole', () => expect(runAtOnce(decodeBackup(stored))).toEqual(backup));

  it('is an error if cut short anywhere, or of another version', () => {
    for (let length = 0; length < stored.length; length++)
      expect(() => runAtOnce(decodeBackup(stored.subarray(0, length)))).toThrow(/^It is/);
    const later = Buffer.from(stored.toString('latin1').replace('"version":1', '"version":2'), 'latin1');
    expect(() => runAtOnce(decodeBackup(later))).toThrow('version 2; expected 1');
  });
});

it('reads typed frames as the timeline numbers them', () => {
  const trial = { firstFrame: 101, frameCount: 50 };
  expect(frameRangeText(trial, { start: 0, end: 50 })).toBe('101-150');
  expect(parseFrames(trial, ' 102 – 150 ')).toEqual({ start: 1, end: 50 });
  expect(parseFrames(trial, '101')).toEqual({ start: 0, end: 1 });
  for (const text of ['', '100-110', '101-151', '120-110', '1e2'])
    expect(parseFrames(trial, text)).toBeUndefined();
});
