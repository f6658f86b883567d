// A checksum turns almost any damage away at the door. These damage the content and wrap it again.
import fc from 'fast-check';
import { buf as crc32 } from 'crc-32';
import { unzipSync, zipSync } from 'fflate';
import { mutantsOf } from './mutations';
import { type Case, isText } from './seeds';

// prettier-ignore
const JSON_VALUES = [0, -1, 1, 2, 3, 7, 0.5, 1e-320, 1e38, -1e308, 2 ** 31, '', '__proto__', 'Infinity', 'stretch',
  'rotationVector', 'unknown', 'extrinsic', 'radians', 'add', null, true, [], [0], {}, undefined];
const MODEL_HEADER_AT = 16;

function insideNpz(file: Uint8Array): fc.Arbitrary<Buffer> {
  const entries = unzipSync(file);
  const changed = Object.entries(entries).map(([name, bytes]) =>
    mutantsOf(bytes, false).map((mutant) => ({ ...entries, [name]: mutant })),
  );
  return fc
    .tuple(fc.oneof(...changed), fc.constantFrom(0 as const, 1 as const))
    .map(([arrays, level]) => Buffer.from(zipSync(arrays, { level, mtime: '2000-01-02' })));
}

/** Replaces what some steps down a JSON value lead to. */
function replaceWithin(owner: object, [step, ...steps]: number[], value: unknown): void {
  const keys = Object.keys(owner);
  const key = keys[step % keys.length];
  const part = owner[key];
  if (steps.length > 0 && part && typeof part === 'object') replaceWithin(part, steps, value);
  else if (key !== undefined) owner[key] = structuredClone(value);
}

function insideModel(file: Buffer): fc.Arbitrary<Buffer> {
  const arraysAt = MODEL_HEADER_AT + file.readUInt32LE(12);
  const steps = fc.array(fc.nat(), { minLength: 1, maxLength: 7, size: 'max' });
  const edit = fc.tuple(fc.nat(2), steps, fc.constantFrom(...JSON_VALUES));
  return fc.array(edit, { minLength: 1, maxLength: 2 }).map((edits) => {
    const header = JSON.parse(file.toString('utf8', MODEL_HEADER_AT, arraysAt));
    const owners = [header, header.body, header.body.skeleton];
    for (const [owner, path, value] of edits) replaceWithin(owners[owner], path, value);
    const text = Buffer.from(JSON.stringify(header));
    const sealed = Buffer.concat([file.subarray(0, MODEL_HEADER_AT), text, file.subarray(arraysAt)]);
    sealed.writeUInt32LE(sealed.length, 8);
    sealed.writeUInt32LE(text.length, 12);
    sealed.writeInt32LE(crc32(sealed.subarray(0, -4)), sealed.length - 4);
    return sealed;
  });
}

/** Damaged copies of a case. */
export function damaged(sound: Case): fc.Arbitrary<Case> {
  const { parser, bytes } = sound;
  const kinds = [mutantsOf(bytes, isText(parser))];
  if (parser === 'npz' && sound.isOurs) kinds.push(insideNpz(bytes));
  if (parser === 'pfnn') kinds.push(...Array(3).fill(insideModel(Buffer.from(bytes))));
  return fc.noBias(fc.oneof(...kinds)).map((mutant) => ({ ...sound, bytes: mutant }));
}
