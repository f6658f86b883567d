import { afterAll, expect, it, vi } from 'vitest';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { readC3d } from '../../../src/core/formats/c3d/readC3d';
import { writeC3d } from '../../../scripts/samples/writeC3d';
import { Analyst } from '../../../src/extension/analysts';
import { scanInBackground } from '../../../src/extension/qualityScan';
import { describeTrial } from '../../support/c3dTrial';
import { labTrial, markers } from '../../support/labTrial';
import { limpingTrial } from '../../support/limpingTrial';
import { stick } from './clips';

vi.mock('vscode', () => import('./fakeVscode'));
vi.mock('../../../src/platform/node/threads', () => import('./builtThreads'));

const analyst = new Analyst('brief');
afterAll(() => analyst.dispose());

it('hands a clip to the worker once, and leaves the host its values', async () => {
  const clip = stick(5);
  const read = vi.fn(() => Float32Array.of(5, 6, 7, 8, 9));
  const withSignal = { ...clip, analog: { channels: [{ name: 'a' }], samplesPerFrame: 1, rate: 30, read } };
  const request = { source: { quantity: 'channels', indices: [0] }, start: 2, end: 4 };
  const ask = () =>
    analyst.run('answer', [{ clip: withSignal }], [placeClip(clip), {}, 'seriesAtFrames', request]);
  expect([...(await ask())[0]]).toEqual([2, 3]);
  expect([...(await ask())[0]]).toEqual([2, 3]);
  expect(read).toHaveBeenCalledOnce();
  expect([...clip.values]).toEqual([0, 1, 2, 3, 4]);
});

it('hands over a C3D as its bytes, and decodes nothing on the host', async () => {
  const described = describeTrial(2, 10);
  described.positions.fill(NaN, 3, 6);
  const { trial, file } = readC3d(writeC3d(described));
  const decode = vi.spyOn(trial, 'readPositions');
  expect(await analyst.run('countGaps', [{ clip: trial, c3d: file }], [])).toEqual([0, 1]);
  expect(decode).not.toHaveBeenCalled();
  expect(file.bytes.length).toBeGreaterThan(0);
});

it("fetches the subject's data for the queries that need it, and for no other", async () => {
  const { trial: clip } = readC3d(limpingTrial({ parameters: [] }));
  const readSubjectData = vi.fn(async () => ({ subjectMasses: { 'Jane Roe': 64 } }));
  const ask = (name, request) =>
    analyst.run('answer', [{ clip }], [placeClip(clip), {}, name, request, readSubjectData]);
  await ask('gait', {});
  expect(readSubjectData).not.toHaveBeenCalled();
  expect(await ask('cycles', { section: 'channels', sources: [] })).toMatchObject({ bodyMass: 64 });
});

it('skips an analysis that is aborted while it waits, and runs the next', async () => {
  const [first, second] = [0, 1].map(() => labTrial(3, markers(1)));
  const read = vi.spyOn(second, 'readPositions');
  const control = new AbortController();
  const results = Promise.allSettled([
    analyst.run('countGaps', [{ clip: first }], []),
    analyst.run('countGaps', [{ clip: second }], [], control.signal),
    analyst.run('countGaps', [{ clip: first }], []),
  ]);
  control.abort();
  expect((await results).map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(read).not.toHaveBeenCalled();
});

it('does not touch a clip whose quality scan is no longer wanted', async () => {
  vi.useFakeTimers();
  const [placementOf, control] = [vi.fn(), new AbortController()];
  scanInBackground({ clip: stick(10) }, placementOf, control.signal, vi.fn());
  control.abort();
  await vi.runAllTimersAsync();
  vi.useRealTimers();
  expect(placementOf).not.toHaveBeenCalled();
});
