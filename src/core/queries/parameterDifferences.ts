import type { C3dFile } from '../formats/c3d/c3dFile';
import { parameterTree, parameterValues } from './parameterTree';

/** Values are text, first dimension fastest. A file that lacks the parameter has `null`. */
export interface ParameterDifference {
  /** `GROUP:NAME`, in upper case. */
  readonly name: string;
  readonly a: readonly string[] | null;
  readonly b: readonly string[] | null;
}

function valuesByName(file: C3dFile): Map<string, readonly string[]> {
  const byName = new Map<string, readonly string[]>();
  for (const group of parameterTree(file).groups) {
    for (const { name, values, record } of group.parameters) {
      const key = `${group.name}:${name}`.toUpperCase();
      // As when the trial is read, the first of two namesakes that holds anything counts.
      if (!byName.get(key)?.length) byName.set(key, values ?? parameterValues(file, record));
    }
  }
  return byName;
}

/** In order of name. Only values count: padding, number type, byte order, descriptions and locks do not. */
export function parameterDifferences(fileA: C3dFile, fileB: C3dFile): ParameterDifference[] {
  const [valuesA, valuesB] = [fileA, fileB].map(valuesByName);
  return [...new Set([...valuesA.keys(), ...valuesB.keys()])].sort().flatMap((name) => {
    const [a, b] = [valuesA.get(name) ?? null, valuesB.get(name) ?? null];
    const isSame = a && b && a.length === b.length && a.every((value, index) => value === b[index]);
    return isSame ? [] : [{ name, a, b }];
  });
}
