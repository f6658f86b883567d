import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeC3d } from '../../scripts/samples/writeC3d';
import { openC3d } from '../support/c3dEditing';
import { runJudge } from '../support/judges';

const folder = join(process.env.MOCAP_CORPUS, 'c3d');
const NEW_LABEL = 'A_label_that_is_long_enough_to_widen_every_row_of_the_list';

/** Compares ezc3d's reading of each copy with its reading of the original, and answers with what differs. */
const JUDGE = `
import json, sys, ezc3d, numpy as np

def load(path):
    c = ezc3d.c3d(path)
    data, groups = c['data'], c['parameters']
    labels = [l for k in groups['POINT'] if k.startswith('LABELS') for l in groups['POINT'][k]['value']]
    outline = [(g, k, p['is_locked'], p['description']) for g in groups for k, p in groups[g].items() if k != '__METADATA__']
    samples = dict(points=data['points'], residuals=data['meta_points']['residuals'],
        masks=data['meta_points']['camera_masks'], analogs=data['analogs'], rotations=data['rotations'])
    return dict(samples=samples, labels=labels, outline=outline, groups=groups)

def faults(old, new, copy, frames):
    start, end = copy.get('frames', (0, frames))
    labels = list(old['labels'])
    for name, values in old['samples'].items():
        if values.size == 0: continue
        ratio = values.shape[-1] // frames
        values = values[..., start * ratio:end * ratio]
        if 'deleted' in copy and name in ('points', 'residuals', 'masks'): values = np.delete(values, copy['deleted'], 1)
        if not np.array_equal(values, new['samples'][name], equal_nan=True): yield name
    if copy['kind'] == 'anonymous': return
    if 'deleted' in copy: del labels[copy['deleted']]
    if 'label' in copy: labels[0] = copy['label']
    if labels != new['labels']: yield 'labels'
    known = set(old['outline'])
    if [record for record in new['outline'] if record in known] != old['outline']: yield 'records'
    if 'event' in copy:
        group = new['groups']['EVENT']
        last = group['USED']['value'][0] - 1
        found = [group['LABELS']['value'][last], group['CONTEXTS']['value'][last], *np.reshape(group['TIMES']['value'], (2, -1))[:, last]]
        if found != copy['event']: yield 'event'

answers = {}
for job in json.load(sys.stdin):
    old = load(job['path'])
    answers[job['name']] = [copy['kind'] + ': ' + fault for copy in job['copies'] for fault in faults(old, load(copy['path']), copy, job['frames'])]
print(json.dumps(answers))
`;

test('ezc3d reads edited copies with the same samples, groups and order', () => {
  const scratch = mkdtempSync(join(tmpdir(), 'mocap-judge-'));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const save = (name: string, bytes: Uint8Array): string => {
    writeFileSync(join(scratch, name), bytes);
    return join(scratch, name);
  };

  const jobFor = (name: string, path: string, crops: number[][]) => {
    const before = openC3d(readFileSync(path));
    const copies = [];
    const add = (kind: string, after: typeof before, change: object) =>
      copies.push({ kind, path: save(`${kind}-${name}`, after.bytes), ...change });
    const cropped = crops.map(([start, end]) => {
      const after = before.edit({ kind: 'crop', frames: { start, end } });
      add(`cropped-${start}`, after, { frames: [start, end] });
      return after;
    });
    // The other edits start from the short crop, which spares ezc3d most of its reading.
    const [short, frames] = [cropped[0], crops[0]];
    if (before.names.length > 1) {
      add('deleted', short.edit({ kind: 'deletePoints', points: [1] }), { frames, deleted: 1 });
    }
    if (before.names.length > 0) {
      add('relabelled', short.edit({ kind: 'renamePoint', point: 0, name: NEW_LABEL }), {
        frames,
        label: NEW_LABEL,
      });
    }
    const start = (short.trial.firstFrame - 1) / short.trial.frameRate.value;
    // A float holds it exactly, and every crop here is longer than a thirty-second of a second.
    const time = Math.ceil(start * 32) / 32;
    const events = ['First', 'Second'].map((label) => ({ label, context: 'Left', time: start }));
    const event = before.trial.events.length;
    const edited = short
      .edit({ kind: 'addEvents', events })
      .edit({ kind: 'deleteEvents', events: [event] })
      .edit({ kind: 'moveEvent', event, time });
    add('events', edited, { frames, event: ['Second', 'Left', Math.floor(time / 60), time % 60] });
    add('anonymous', short.edit({ kind: 'removeSubjectDetails' }), { frames });
    return { name, path, copies, frames: before.trial.frameCount };
  };

  const positions = Float32Array.from({ length: 70_000 * 3 }, (_, i) => i);
  const long = writeC3d({ frameRate: 100, frameCount: 70_000, points: [{ name: 'A' }], positions });
  // ezc3d misreads some of the other files, and one with damaged parameters makes it take all memory.
  const oracleOf = (name: string): string =>
    JSON.parse(readFileSync(join(folder, `${name}.expected.json`), 'utf8')).oracle;
  const names = readdirSync(folder).filter(
    (name) => name.endsWith('.c3d') && oracleOf(name).startsWith('ezc3d'),
  );
  const answers = runJudge<Record<string, string[]>>(JUDGE, [
    ...names.map((name) => jobFor(name, join(folder, name), [[7, 25]])),
    jobFor('long.c3d', save('long.c3d', long), [
      [7, 25],
      [1000, 69_001],
      [60_000, 66_001],
      [66_000, 68_001],
    ]),
  ]);

  expect(Object.entries(answers).filter(([, faults]) => faults.length > 0)).toEqual([]);
  expect(names.length).toBeGreaterThan(10);
  expect(Object.keys(answers)).toEqual([...names, 'long.c3d']);
});
