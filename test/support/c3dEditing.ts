import { type C3dEdit, type EditSource } from '../../src/core/formats/c3d/edits/c3dEdit';
import { applyC3dEdit } from '../../src/core/formats/c3d/edits/patchC3d';
import { Parameters } from '../../src/core/formats/c3d/parameters';
import { applyEdit, type DocumentEdit } from '../../src/core/operations/editC3d';
import { read } from './c3dBytes';

/** A file's reading, with its parameters by key and a way to edit it and read the result. */
export function openC3d(bytes: Uint8Array, notes: readonly string[] = []) {
  const reading = read(bytes);
  const source: EditSource = reading;
  const parameters = Parameters.of(reading.file);
  return {
    ...reading,
    bytes,
    notes,
    source,
    parameters,
    names: reading.trial.points.map(({ name }) => name),
    recordOf: (key: string): number => reading.file.records.indexOf(parameters.find(key)),
    edit(edit: DocumentEdit) {
      // A crop is an operation too, and here the file's own is meant.
      const edited = edit.kind === 'crop' ? applyC3dEdit(source, edit as C3dEdit) : applyEdit(source, edit);
      return openC3d(edited.bytes, edited.notes);
    },
  };
}

/** Compares long arrays bit for bit, far faster than `toEqual`. */
export function isIdentical(a: ArrayBufferView, b: ArrayBufferView): boolean {
  const [left, right] = [a, b].map((view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength));
  return left.equals(right);
}
