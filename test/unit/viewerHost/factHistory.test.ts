import { expect, it, vi } from 'vitest';
import * as vscode from 'vscode';
import { FactHistory, factsAfter } from '../../../src/extension/operations/factHistory';
import { OverrideStore } from '../../../src/extension/viewer/overrideStore';
import { createMemento, EventEmitter, Uri } from './fakeVscode';

vi.mock('vscode', async () => ({
  ...(await import('./fakeVscode')),
  Position: class {},
  TextDocumentChangeReason: { Undo: 1, Redo: 2 },
}));

const [UNDO, REDO] = [1, 2];
const cm = { name: 'cm', metres: 0.01 };
const m = { name: 'm', metres: 1 };
const zUp = { axis: 2, sign: 1 } as const;

/** A file that the user has called centimetres, just converted to metres. Its texts are equally long. */
async function converted(before = '170.0', after = '1.700', changedLine = 0) {
  const [changes, saves, closings] = [new EventEmitter(), new EventEmitter(), new EventEmitter()];
  let lines = before.split('\n');
  const uri = Uri.parse('file:///walk.bvh');
  const document = {
    uri,
    isDirty: false,
    isClosed: false,
    lineCount: lines.length,
    lineAt: (line) => ({ text: lines[line] }),
    offsetAt: () => lines.join('\n').length,
  };
  const become = (next, reason?, isDirty = true) => {
    lines = next.split('\n');
    document.isDirty = isDirty;
    return changes.fire({ document, reason, contentChanges: [{}] });
  };
  Object.assign(vscode.workspace, {
    onDidChangeTextDocument: changes.event,
    onDidSaveTextDocument: saves.event,
    onDidCloseTextDocument: closings.event,
    applyEdit: become,
  });
  const store = new OverrideStore(createMemento());
  await store.set(uri, { unit: cm, up: zUp });
  await FactHistory.of(document, store).apply(after, changedLine, { unit: m });
  return {
    become,
    facts: () => store.get(uri),
    set: (facts) => store.set(uri, facts),
    save: () => saves.fire(document),
    close: () => closings.fire(Object.assign(document, { isClosed: true })),
  };
}

it('follows the undo and redo of a repair, and of no other edit', async () => {
  const { become, facts } = await converted();
  await become('1.800');
  await become('1.700', UNDO);
  expect(facts()).toEqual({ unit: m, up: zUp });
  await become('170.0', UNDO, false);
  expect(facts()).toEqual({ unit: cm, up: zUp });
  await become('1.700', REDO);
  expect(facts()).toEqual({ unit: m, up: zUp });
});

it('recognises a long text by the one line that the repair changed', async () => {
  const withSecond = (value: string) => `0\n${value}\n${'0\n'.repeat(50_000)}`;
  const { become, facts } = await converted(withSecond('170.0'), withSecond('1.700'), 1);
  await become(withSecond('1.800'));
  await become(withSecond('1.700'), UNDO);
  expect(facts().unit).toEqual(m);
  await become(withSecond('170.0'), UNDO);
  expect(facts().unit).toEqual(cm);
});

it('goes back to the facts of the saved text when changes are discarded', async () => {
  const reverted = await converted();
  await reverted.become('170.0', undefined, false);
  expect(reverted.facts().unit).toEqual(cm);
  await reverted.become('1.700', UNDO);
  expect(reverted.facts().unit).toEqual(m);
  await reverted.become('170.0', REDO, false);
  expect(reverted.facts().unit).toEqual(cm);

  const closed = await converted();
  await closed.close();
  expect(closed.facts().unit).toEqual(cm);

  const saved = await converted();
  await saved.save();
  await saved.become('170.0', UNDO);
  await saved.close();
  expect(saved.facts().unit).toEqual(m);
});

it('leaves a fact that the user has set since', async () => {
  const { become, facts, set } = await converted();
  await set({ unit: { name: 'in', metres: 0.0254 } });
  await become('170.0', UNDO);
  expect(facts().unit.name).toBe('in');
});

it.each([
  [{ unit: cm }, 'unit', { unit: m }, true, { unit: m }],
  [{}, 'unit', { unit: m }, true, {}],
  // Scaling leaves the unit unknown.
  [{ unit: cm }, 'unit', {}, true, { unit: undefined }],
  [{ up: { axis: 1, sign: 1 } }, 'up', { up: zUp }, true, { up: zUp }],
  [{ frameRate: 60 }, 'frameRate', { frameRate: 30 }, true, { frameRate: undefined }],
  [{}, 'frameRate', { frameRate: 30 }, false, { frameRate: 30 }],
  [{ unit: cm, frameRate: 60 }, undefined, { unit: cm, frameRate: 60 }, true, {}],
])('%j after a change of %s to %j', (set, name, result, rate, expected) => {
  expect(factsAfter(set, name, result, { rate })).toStrictEqual(expected);
});
