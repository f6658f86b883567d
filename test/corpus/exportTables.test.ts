import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { exportC3d } from '../../src/core/formats/c3d/write/exportC3d';
import { exportNpy, exportNpz } from '../../src/core/formats/arrays/write/exportArrays';
import { exportCsv } from '../../src/core/formats/csv/exportCsv';
import { ClipLoader, isClipName } from '../../src/platform/clipLoader';
import { nodeFiles } from '../../src/platform/nodeFiles';
import { read } from '../support/c3dBytes';
import { runJudge } from '../support/judges';

const corpus = process.env.MOCAP_CORPUS;
const files = corpusFiles('acclaim', 'bvh', 'c3d', 'expmap', 'locomotion').filter(
  (file) => isClipName(file) && !/\.asf$/i.test(file),
);
const EXPORTERS = { npz: exportNpz, npy: exportNpy, csv: exportCsv, c3d: exportC3d };

/** Answers with what each outside reader finds wrong. A file without answers is held to NumPy's reading. */
const JUDGE = `
import csv, json, sys, ezc3d, numpy as np
from scipy.spatial.transform import Rotation

def faults(job):
    archive = np.load(job['stem'] + '.npz', allow_pickle=False)
    shape = archive['positions'].shape
    want = archive['positions']
    if 'poses' in job: want = np.array([[p or [np.nan] * 3 for p in pose] for pose in job['poses']], float).reshape(shape)
    # No answer is given below a missing channel value, for which the previous frame's stands in.
    if job['holdsValues']: want = np.where(np.isnan(want), archive['positions'], want)
    tolerance = 2e-5 * np.abs(np.nan_to_num(want)).max(initial=1)
    same = lambda a, b: a.shape == b.shape and np.allclose(a, b, rtol=0, atol=tolerance, equal_nan=True)
    if not same(archive['positions'], want): yield 'npz'
    if not same(np.load(job['stem'] + '.npy', allow_pickle=False), want): yield 'npy'
    if archive['names'].tolist() != job['names'] or archive['parents'].shape != shape[1:2]: yield 'names'
    if archive['rate'] != job['rate']: yield 'rate'

    with open(job['stem'] + '.csv', newline='', encoding='utf-8') as file: header, *rows = csv.reader(file)
    cells = np.array([[cell or 'nan' for cell in row[2:]] for row in rows], float)
    if len(header) != 2 + shape[1] * 3 or not same(cells.reshape(shape), want): yield 'csv'

    trial = ezc3d.c3d(job['stem'] + '.c3d')
    if want.size and not same(trial['data']['points'][:3].T / job['c3dScale'], want): yield 'c3d'
    if job['channels'] != trial['data']['analogs'].shape[1]: yield 'analog'

    if job['rigid']:
        world, origins = [], archive['positions']
        for joint, parent in enumerate(archive['parents']):
            local = Rotation.from_quat(archive['rotations'][:, joint])
            world.append(local if parent < 0 else world[parent] * local)
            if joint not in job['rigid']: continue
            placed = origins[:, parent] + world[parent].apply(archive['offsets'][joint].astype(float))
            if not same(placed, want[:, joint]): yield 'rotation above joint %d' % joint

print(json.dumps([job['file'] + ': ' + fault for job in json.load(sys.stdin) for fault in faults(job)]))
`;
import { corpusFiles } from '../support/corpusFiles';

/** A clip of just these frames. */
function withFrames(clip, frames: number[]) {
  const pick = (Type, rowOf) => Type.from(frames.flatMap((frame) => [...rowOf(frame)]));
  const rowsOf = (values, size) =>
    pick(values.constructor, (frame) => values.subarray(frame * size, (frame + 1) * size));
  const short = { ...clip, frameCount: frames.length, frameNumbers: undefined, held: undefined };
  if (clip.kind === 'skeleton') return { ...short, values: rowsOf(clip.values, clip.skeleton.columnCount) };
  return {
    ...short,
    readPositions: () => pick(Float32Array, (frame) => clip.readPositions(frame, 1)),
    readResiduals: () => pick(Float32Array, (frame) => clip.readResiduals(frame, 1)),
    readCameraMasks: () => pick(Uint8Array, (frame) => clip.readCameraMasks(frame, 1)),
    analog: {
      ...clip.analog,
      read: (channel) => rowsOf(clip.analog.read(channel), clip.analog.samplesPerFrame),
    },
  };
}

/** The joints whose position follows from their parent's, its rotation and their offset. */
function rigidJoints({ skeleton, frameCount }): number[] {
  if (skeleton?.namedPoint !== 'origin' || frameCount === 0) return [];
  return skeleton.joints.flatMap(({ parent, channels }, index) =>
    parent >= 0 && channels.every(({ kind }) => kind !== 'translation') ? [index] : [],
  );
}

const bytesOf = ({ chunks }) => Buffer.concat([...chunks].map((chunk) => Buffer.from(chunk)));

test("NumPy, Python's csv and ezc3d find the expected positions in every export", async () => {
  const scratch = mkdtempSync(join(tmpdir(), 'mocap-tables-'));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const loader = new ClipLoader(nodeFiles);
  const jobs = [];
  for (const [index, file] of files.entries()) {
    const { clip: whole } = await loader.load(join(corpus, file));
    const answers = join(corpus, `${file}.expected.json`);
    const expected = existsSync(answers) ? JSON.parse(readFileSync(answers, 'utf8')) : {};
    const poses = expected.positions;
    const names = (whole.points ?? whole.skeleton.joints).map(({ name }) => name);
    if (names.length === 0) {
      expect(() => exportNpy({ clip: whole }, {}), file).toThrow('no points');
      continue;
    }
    // The answers list an ASF's bones in file order; ours come parents first.
    const order = names.map((name, at) => (whole.format === 'amc' ? expected.names.indexOf(name) : at));
    const clip = withFrames(whole, poses ? Object.keys(poses).map(Number) : [0]);
    const source = { clip, placement: placeClip(whole), name: 'clip' };
    const unit = source.placement.unit.value;
    const stem = join(scratch, String(index));
    for (const [extension, exporter] of Object.entries(EXPORTERS)) {
      const rotations = extension === 'npz' && clip.skeleton ? 'quaternion' : undefined;
      writeFileSync(`${stem}.${extension}`, bytesOf(exporter(source, { rotations })));
    }
    jobs.push({
      file,
      stem,
      poses: poses && Object.values(poses).map((pose) => order.map((at) => pose[at])),
      holdsValues: Boolean(whole.held),
      names,
      rate: source.placement.frameRate.value,
      channels: clip.analog?.channels.length ?? 0,
      c3dScale: clip.skeleton && !['mm', 'cm', 'm'].includes(unit.name) ? unit.metres * 1000 : 1,
      rigid: rigidJoints(clip),
    });
  }
  expect(jobs.filter(({ poses }) => poses).length).toBeGreaterThan(0);
  expect(runJudge(JUDGE, jobs)).toEqual([]);
});

test.each(files.filter((file) => file.endsWith('.c3d')))(
  'a fresh copy of %s holds the same trial',
  (file) => {
    const { trial } = read(readFileSync(join(corpus, file)));
    const convert = () => exportC3d({ clip: trial, placement: placeClip(trial), name: 'clip' }, {});
    const copy = read(bytesOf(convert())).trial;
    const factsOf = ({
      frameCount,
      firstFrame,
      unit,
      up,
      points,
      subjects,
      analog: { channels },
      forcePlates,
    }) => ({
      frameCount,
      firstFrame,
      unit,
      up,
      points,
      subjects,
      channels: channels.map(({ name, description, unit }) => [name, description, unit]),
      forcePlates,
    });
    expect(factsOf(copy)).toEqual(factsOf(trial));
    expect(copy.events).toEqual(
      trial.events.map((event) => ({ ...event, time: expect.closeTo(event.time, 5) })),
    );
    const differs = (values) => {
      const [old, fresh] = [values(trial), values(copy)];
      return old.some(
        (value, i) => !Object.is(value, fresh[i]) && !(Math.abs(value - fresh[i]) <= Math.abs(value) * 1e-6),
      );
    };
    for (const method of ['readPositions', 'readResiduals', 'readCameraMasks']) {
      expect(
        differs((one) => one[method](0, trial.frameCount)),
        method,
      ).toBe(false);
    }
    expect(
      trial.analog.channels.filter((_, channel) => differs(({ analog }) => analog.read(channel))),
    ).toEqual([]);
  },
);
