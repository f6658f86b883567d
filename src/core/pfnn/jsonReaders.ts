import { t } from '@vscode/l10n';
import { Refusal } from '../model/refusal';

/** Checks a JSON value and gives it its type. `path` names it in the error. */
export type Reader<T> = (value: unknown, path: string) => T;

export function demand(holds: boolean, path: string): asserts holds {
  if (!holds) throw new Refusal('bad-model', t`The model is damaged: its ${path} is not valid.`);
}

export const when =
  <T>(test: (value: unknown) => boolean): Reader<T> =>
  (value, path) => {
    demand(test(value), path);
    return value as T;
  };

export const oneOf = <const T>(...choices: T[]): Reader<T> => when((value) => choices.includes(value as T));

export const optional =
  <T>(read: Reader<T>): Reader<T | undefined> =>
  (value, path) =>
    value === undefined ? undefined : read(value, path);

export const listOf =
  <T>(read: Reader<T>): Reader<T[]> =>
  (value, path) => {
    demand(Array.isArray(value), path);
    return value.map((item, at) => read(item, `${path}[${at}]`));
  };

export const tupleOf = <T extends readonly unknown[]>(
  read: Reader<T[number]>,
  length: T['length'],
): Reader<T> => {
  const ofLength = when<T>((list) => (list as T).length === length);
  return (value, path) => ofLength(listOf(read)(value, path), path);
};

export const recordOf =
  <T>(readers: { [Key in keyof T]-?: Reader<T[Key]> }): Reader<T> =>
  (value, path) => {
    demand(typeof value === 'object' && value !== null, path);
    const entries = Object.entries<Reader<unknown>>(readers).map(([key, read]) => [
      key,
      read((value as Record<string, unknown>)[key], `${path}.${key}`),
    ]);
    return Object.fromEntries(entries.filter(([, field]) => field !== undefined)) as T;
  };
