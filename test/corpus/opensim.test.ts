import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { exportMot } from '../../src/core/formats/mot/exportMot';
import { exportTrc } from '../../src/core/formats/trc/exportTrc';
import { upAxisName } from '../../src/core/model/upAxis';
import { ClipLoader } from '../../src/platform/clipLoader';
import { nodeFiles } from '../../src/platform/nodeFiles';
import { runJudge } from '../support/judges';

const SUFFIX = '.expected.json';
const corpus = process.env.MOCAP_CORPUS;
const scratch = mkdtempSync(join(tmpdir(), 'mocap-opensim-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const JUDGE = String.raw`
import json, sys, numpy as np
TURNS = {'+Y': lambda x, y, z: (x, y, z), '+Z': lambda x, y, z: (x, z, -y), '+X': lambda x, y, z: (-y, x, z),
         '-Y': lambda x, y, z: (x, -y, -z)}
def trc(job, want, turn, lines):
    head = dict(zip(lines[1].split('\t'), lines[2].split('\t')))
    names, rows = lines[3].split('\t')[2::3], lines[6:-1]
    assert len(set(names)) == int(head['NumMarkers']) == len(job['kept']), 'names'
    assert len(rows) == int(head['NumFrames']) == want['frameCount'], 'frames'
    scale = job['metres'] / {'mm': .001, 'cm': .01, 'm': 1}[head['Units']]
    # An ASF may list a bone before its parent, so its bones go by name.
    order = [want['names'].index(name) for name in names] if want['format'] == 'amc' else job['kept']
    for frame, pose in want.get('positions', {}).items():
        got = np.array(rows[int(frame)].split('\t'), float)
        number = want['firstFrame'] + int(frame) if want['format'] == 'c3d' else got[0]
        assert np.isclose(got[1], (number - 1) / want.get('frameRate', float(head['DataRate'])), rtol=1e-4), 'time'
        pose = np.array([turn(*np.array(pose[i] or [None] * 3, float)) for i in order]) * scale
        # A skeleton's missing value holds the previous frame's, where the answers have none.
        known = np.isfinite(pose).all(1) | (want['format'] == 'c3d')
        np.testing.assert_allclose(got[2:].reshape(-1, 3)[known], pose[known], atol=1e-4 * np.abs(np.nan_to_num(pose)).max() + 1e-6)
def mot(job, want, turn, lines):
    end = lines.index('endheader')
    labels, table = lines[end + 1].split('\t'), np.loadtxt(lines[end + 2:-1], ndmin=2)
    assert {'nRows=%d' % len(table), 'nColumns=%d' % len(labels)} <= set(lines[:end]), 'counts'
    assert np.isfinite(table).all() and (np.diff(table[:, 0]) > 0).all(), 'values'
    assert np.isclose(table[0, 0], (want['firstFrame'] - 1) / want['frameRate'], rtol=1e-4), 'time'
    for index, plate in enumerate(want.get('forcePlates', [])):
        peak = plate.get('peak')
        if not peak or np.linalg.norm(peak['force']) < 20: continue
        at = labels.index(('%d_' % index if index else '') + 'ground_force_vx')
        row, force = table[peak['sample']], np.array(turn(*peak['force']))
        np.testing.assert_allclose(row[at:at + 3], force * np.sign(force[1]), atol=.5)
        if peak.get('centreOfPressure'):
            np.testing.assert_allclose(row[at + 3:at + 6], np.array(turn(*peak['centreOfPressure'])) * job['metres'], atol=3e-4)
faults = []
for job in json.load(sys.stdin):
    try:
        lines = open(job['output'], encoding='utf8').read().split('\n')
        {'trc': trc, 'mot': mot}[job['kind']](job, json.load(open(job['answers'], encoding='utf8')), TURNS[job['up']], lines)
    except Exception as error:
        faults.append('%s to %s: %r' % (job['answers'], job['kind'], error))
print(json.dumps(faults))
`;
import { corpusFiles } from '../support/corpusFiles';

test('NumPy finds the expected positions in every TRC and peak loads in every MOT', async () => {
  const jobs = [];
  const names = corpusFiles('acclaim', 'bvh', 'c3d', 'expmap', 'locomotion').filter((name) =>
    name.endsWith(SUFFIX),
  );
  for (const answers of names.map((name) => join(corpus, name))) {
    const { clip } = await new ClipLoader(nodeFiles).load(answers.slice(0, -SUFFIX.length));
    const source = { clip, placement: placeClip(clip), name: 'trial' };
    const items = clip.kind === 'markers' ? clip.points : clip.skeleton.joints;
    const kept = items.flatMap(({ kind = 'marker' }, index) => (kind === 'marker' ? [index] : []));
    const write = (kind, { chunks }) => {
      const output = join(scratch, `${jobs.length}.${kind}`);
      writeFileSync(output, [...chunks].join(''));
      const { up, unit } = source.placement;
      jobs.push({ kind, output, answers, kept, up: upAxisName(up.value), metres: unit.value.metres });
      return output;
    };
    if (clip.forcePlates?.length) write('mot', exportMot(source, { removeBaseline: false }));
    if (kept.length === 0 || JSON.parse(readFileSync(answers, 'utf8')).frameCount === 0) {
      expect(() => exportTrc(source), answers).toThrow(/no markers|has none/);
      continue;
    }
    const { clip: again, problems } = await new ClipLoader(nodeFiles).load(write('trc', exportTrc(source)));
    expect([again.frameCount, again.points.length], answers).toEqual([clip.frameCount, kept.length]);
    expect(
      problems.filter(({ code }) => code !== 'trc-encoding'),
      answers,
    ).toEqual([]);
  }
  expect(new Set(jobs.map(({ kind }) => kind))).toEqual(new Set(['trc', 'mot']));
  expect(runJudge(JUDGE, jobs)).toEqual([]);
}, 180_000);
