import type { C3dFile } from '../formats/c3d/c3dFile';
import { valuesByName } from './parameterTree';

/** Values are text, first dimension fastest. A file that lacks the parameter has `null`. */
export interface ParameterDifference {
  /** `GROUP:NAME`, in upper case. */
  readonly name: string;
  readonly a: readonly string[] | null;
  readonly b: readonly string[] | null;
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
