import { batch, type Signal, signal } from '@preact/signals-core';
import * as z from 'zod/mini';

/** Reading a field subscribes the element, layer or effect that is running. `set` changes several at once. */
export type State<Values> = Readonly<Values> & { set(patch: Partial<Values>): void };

export type Patch<Of> = Partial<Omit<Of, 'set'>>;

interface Storage {
  readonly schema: z.ZodMiniType;
  readonly initial: unknown;
  readonly isSetting: boolean;
}

export const INDEX = z.int().check(z.nonnegative());

const storageOf = new WeakMap<Signal<unknown>, Storage>();

/** Every field that outlives the page. Its name is its key in the stored data, so it is unique and must not change. */
export const storedFields = new Map<string, Storage & { readonly field: Signal<unknown> }>();

function stored<T>(initial: T, schema: z.ZodMiniType, isSetting: boolean): Signal<T> {
  const field = signal(initial);
  storageOf.set(field, { schema, initial, isSetting });
  return field;
}

/** A field that is stored with its viewer, and that new viewers start with. A stored value must fit the schema. */
export function setting<T>(initial: T, schema: z.ZodMiniType<NoInfer<T>>): Signal<T> {
  return stored(initial, schema, true);
}

/** A field that is stored with its viewer alone, as it belongs to the file shown. */
export function perFile<T>(initial: T, schema: z.ZodMiniType<NoInfer<T>>): Signal<T> {
  return stored(initial, schema, false);
}

/** Makes one object of some signals, whose values are read as plain properties. */
export function defineState<Values extends object>(fields: {
  [Key in keyof Values]: Signal<Values[Key]>;
}): State<Values> {
  const signals: Record<string, Signal<unknown>> = fields;
  const set = (patch: Partial<Values>): void =>
    batch(() => {
      for (const [key, value] of Object.entries(patch)) signals[key].value = value;
    });
  const state = Object.defineProperty({}, 'set', { value: set });
  for (const [key, field] of Object.entries(signals)) {
    Object.defineProperty(state, key, { enumerable: true, get: () => field.value });
    const storage = storageOf.get(field);
    if (!storage) continue;
    if (storedFields.has(key)) throw new Error(`Two stored fields are named ${key}.`);
    storedFields.set(key, { ...storage, field });
  }
  return state as State<Values>;
}
