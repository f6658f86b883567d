// The inputs that the tools share.
import * as z from 'zod/mini';
import { NAMED_LAYOUTS } from '../core/formats/arrays/keys';
import { LENGTH_UNITS } from '../core/model/units';
import { upAxisName } from '../core/model/upAxis';
import { UP_AXES } from '../core/operations/parameters';

export type Fields = Record<string, unknown>;

export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  return schema.check(z.describe(description));
}

export function option<Schema extends z.ZodMiniType>(
  schema: Schema,
  description: string,
): z.ZodMiniOptional<Schema> {
  return z.optional(described(schema, description));
}

export const index = z.int().check(z.nonnegative());
export const nameOrIndex = z.union([z.string(), index]);
export const filePath = described(z.string(), 'A file, relative to the folder.');
export const fileOrFolderPath = described(
  z.string(),
  'A file or folder, relative to the folder, which is ".".',
);

/** How to read a file. Every tool lists these, and a model reads them in every conversation, so they say little. */
export const READING = {
  item: option(nameOrIndex, "Which of a file's clips."),
  skeleton: option(z.string(), 'Path of its skeleton or SMPL model.'),
  frameRate: option(z.number().check(z.positive()), "The input's true rate."),
  units: option(z.enum(Object.keys(LENGTH_UNITS)), "The input's true unit; converts nothing."),
  up: option(z.enum(UP_AXES.map(upAxisName)), "The input's true up axis."),
  layout: option(z.enum(NAMED_LAYOUTS), 'What arrays hold.'),
  encoding: z.optional(z.string()),
};

export type Reading = z.output<z.ZodMiniObject<typeof READING>>;

export const SUBJECT_DETAILS = {
  subjectDetails: option(z.boolean(), 'Show personal details, just if the user asks.'),
};

export const MAX_LIMIT = 200;

export const PAGING = {
  offset: option(index, 'The last `page.nextOffset`.'),
  limit: z.optional(z.int().check(z.gte(1), z.lte(MAX_LIMIT))),
};

export type Paging = z.output<z.ZodMiniObject<typeof PAGING>>;
