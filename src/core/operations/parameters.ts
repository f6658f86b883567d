// The values that operations take: how users spell them, and their schemas.
import { t } from '@vscode/l10n';
import * as z from 'zod/mini';
import type { LengthUnit, UpAxis } from '../model/clipBase';
import { LENGTH_UNITS } from '../model/units';
import { upAxisName } from '../model/upAxis';

/** A value that users spell out, the same way in a flag, a prompt and a keybinding. */
export interface Term<T> {
  /** Completes "Expected …". */
  readonly expected: string;
  readonly parse: (text: string) => T | undefined;
}

/** `expected` is a function, as translations are loaded after modules. */
export function term<T>(expected: () => string, parse: Term<T>['parse']): Term<T> {
  return {
    get expected() {
      return expected();
    },
    parse,
  };
}

export const UP_AXES = ([1, -1] as const).flatMap((sign) =>
  ([1, 2, 0] as const).map((axis): UpAxis => ({ axis, sign })),
);

export const POSITIVE_NUMBER = term(
  () => t`a number above zero`,
  (text) => [Number(text)].find((value) => value > 0 && Number.isFinite(value)),
);

export const UNIT = term<LengthUnit>(
  () => t`one of ${Object.keys(LENGTH_UNITS).join(', ')}`,
  (text) => Object.entries(LENGTH_UNITS).find(([key]) => key === text.toLowerCase())?.[1],
);

export const UP_AXIS = term(
  () => t`one of ${'X, Y, Z, -X, -Y, -Z'}`,
  (text) => UP_AXES.find((up) => upAxisName(up) === text.toUpperCase().padStart(2, '+')),
);

export function oneOf<Word extends string>(words: readonly Word[]): Term<Word> {
  return term(
    () => t`one of ${words.join(', ')}`,
    (text) => words.find((word) => word.toLowerCase() === text.toLowerCase()),
  );
}

export function wholeNumber(highest = Infinity): Term<number> {
  return term(
    () => (highest < Infinity ? t`a whole number from 1 to ${highest}` : t`a whole number above zero`),
    (text) => [Number(text)].find((value) => Number.isInteger(value) && value >= 1 && value <= highest),
  );
}

/** Frame indices from 0, end excluded; an absent end is the clip's. */
export interface FrameRange {
  readonly start: number;
  readonly end?: number;
}

export const FRAME_RANGE = term<FrameRange>(
  () => t`A:B with B above A, such as 0:100, 50: or :200`,
  (text) => {
    const match = /^(\d*):(\d*)$/.exec(text);
    const range = match && { start: Number(match[1]), end: match[2] ? Number(match[2]) : undefined };
    return range && range.start < (range.end ?? Infinity) ? range : undefined;
  },
);

const expectations = z.registry<{ expected: () => string }>();

/** A field of a request. `expected` completes "Expected …", in a refusal and in the reference. */
export function field<Schema extends z.ZodMiniType>(schema: Schema, expected: () => string): Schema {
  expectations.add(schema, { expected });
  return schema;
}

/** A field that takes a value, or text that the term parses. */
export function termField<T>(spelling: Term<T>, value: z.ZodMiniType<T, T>): z.ZodMiniType<T, T | string> {
  const parsed = z.pipe(z.string(), z.pipe(z.transform(spelling.parse) as z.ZodMiniType<T, string>, value));
  return field(z.union([value, parsed]), () => spelling.expected);
}

export interface Field {
  readonly name: string;
  readonly isOptional: boolean;
  readonly expected: string;
}

export function fieldsOf({ params }: { readonly params: z.ZodMiniObject }): Field[] {
  return Object.entries<z.core.$ZodType>(params.shape).map(([name, schema]) => {
    const isOptional = schema instanceof z.ZodMiniOptional;
    const expected = expectations.get(isOptional ? schema.def.innerType : schema)?.expected() ?? '';
    return { name, isOptional, expected };
  });
}

export const positive = z.number().check(z.positive());
const index = z.int().check(z.nonnegative());

export const NO_PARAMS = z.object({});
export const positiveField = termField(POSITIVE_NUMBER, positive);
export const switchField = field(z.boolean(), () => t`true or false`);
export const indicesField = field(z.readonly(z.array(index)), () => t`a list of indices from 0`);
export const framesField = field(
  z.object({ start: index, end: z.optional(index) }),
  () => t`{start, end}: frame indices from 0, end excluded`,
);
export const unitField = termField<LengthUnit>(UNIT, z.object({ name: z.string(), metres: positive }));
export const upField = termField<UpAxis>(
  UP_AXIS,
  z.object({ axis: z.literal([0, 1, 2]), sign: z.literal([1, -1]) }),
);
