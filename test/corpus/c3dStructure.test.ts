import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { C3dEdit } from '../../src/core/formats/c3d/edits/c3dEdit';
import { whyFixed } from '../../src/core/formats/c3d/edits/parameterRules';
import { listSubjectDetails } from '../../src/core/formats/c3d/edits/subjectDetails';
import { isIdentical, openC3d } from '../support/c3dEditing';

const folder = join(process.env.MOCAP_CORPUS, 'c3d');
const outline = ({ file }) =>
  file.records.map(({ name, groupId, locked, description }) => [name, groupId, locked, description].join());

/** The frames from `start` on hold the samples that they held before, and no new problem shows. */
function expectSameSamples(after, before, start = 0) {
  const { frameCount, analog, rotations } = after.trial;
  for (const read of ['readPositions', 'readResiduals', 'readCameraMasks']) {
    expect(isIdentical(after.trial[read](0, frameCount), before.trial[read](start, frameCount)), read).toBe(
      true,
    );
  }
  for (const channel of analog.channels.length > 0 ? [0, analog.channels.length - 1] : []) {
    const old = before.trial.analog.read(channel).subarray(start * analog.samplesPerFrame);
    expect(isIdentical(analog.read(channel), old.subarray(0, frameCount * analog.samplesPerFrame))).toBe(
      true,
    );
  }
  if (before.trial.rotations) {
    expect(isIdentical(rotations.read(0, frameCount), before.trial.rotations.read(start, frameCount))).toBe(
      true,
    );
  }
  expect(before.codes).toEqual(expect.arrayContaining(after.codes));
  expect(after.file.processor).toBe(before.file.processor);
}

describe.each(readdirSync(folder).filter((name) => name.endsWith('.c3d')))('%s', (name) => {
  const before = openC3d(readFileSync(join(folder, name)));
  const { trial, file, names, parameters } = before;
  const isDamaged = before.codes.includes('damaged-parameters');

  test('edits that change nothing, or undo each other, give the same bytes', () => {
    const edits: C3dEdit[] = [{ kind: 'crop', frames: { start: 0, end: trial.frameCount } }];
    const editable = file.records.map((_, record) => record).filter((record) => !whyFixed(file, record));
    for (const record of editable.filter((_, i) => i % Math.ceil(editable.length / 4) === 0)) {
      const old = file.records[record];
      const values = old.type === 'char' ? parameters.stringsOf(old) : parameters.numbersOf(old);
      edits.push({ kind: 'setParameter', record, values });
    }
    for (const edit of edits)
      expect(before.edit(edit).bytes === before.bytes, JSON.stringify(edit)).toBe(true);
    const point = names.findLastIndex(
      (label) => label !== '' && names.indexOf(label) === names.lastIndexOf(label),
    );
    if (point < 0) return;
    const there = before.edit({ kind: 'renamePoint', point, name: '~' });
    expect(there.names).toEqual(names.with(point, '~'));
    expect(
      isIdentical(there.edit({ kind: 'renamePoint', point, name: names[point] }).bytes, before.bytes),
    ).toBe(true);
  });

  test('a crop and a longer label keep the samples, events and records', () => {
    let after = before.edit({ kind: 'crop', frames: { start: 7, end: 25 } });
    if (names.length > 0 && !isDamaged) {
      after = after.edit({ kind: 'renamePoint', point: 0, name: 'L'.repeat(60) });
      expect(after.names).toEqual(names.with(0, 'L'.repeat(60)));
    }
    expect([after.trial.firstFrame, after.trial.frameCount]).toEqual([trial.firstFrame + 7, 18]);
    expect([after.file.storage, after.trial.events]).toEqual([file.storage, trial.events]);
    expectSameSamples(after, before, 7);
    expect(outline(after).slice(0, file.records.length)).toEqual(outline(before));
  });

  test('float storage and the removal of subject details keep the samples', () => {
    const after = before.edit({ kind: 'convertToFloat' }).edit({ kind: 'removeSubjectDetails' });
    expectSameSamples(after, before);
    expect(listSubjectDetails(after.source)).toEqual([]);
    const roles = ({ points }) => points.map(({ kind, subject }) => [kind, subject]);
    expect(roles(after.trial)).toEqual(roles(trial));
    const text = Buffer.from(after.bytes.subarray(0, after.file.layout.dataOffset)).toString('latin1');
    const people = [...trial.subjects.map((subject) => subject.name), ...parameters.strings('SUBJECT:NAME')];
    for (const person of people.filter(Boolean)) expect(text.includes(person), person).toBe(false);
  });
});
