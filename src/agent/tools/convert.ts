import * as z from 'zod/mini';
import { convertFile, type Converter } from '../../app/convert';
import type { Note } from '../../app/notes';
import { filesAround, withFilesRead } from '../../app/operationFiles';
import { save } from '../../app/save';
import { extensionOf, extensionsOf, readerFor, whyNotFrom, WRITABLE, writerFor } from '../../core/formats';
import type { Format } from '../../core/formats/format';
import { quoted } from '../../core/formats/text/phrases';
import { ROTATION_FORMS, TABLES } from '../../core/formats/writing/exporter';
import { Refusal } from '../../core/model/refusal';
import { operationById, type OperationRequest, OPERATIONS, parseRequest } from '../../core/operations';
import { fieldsOf } from '../../core/operations/parameters';
import { isHiddenName } from '../../platform/walkFolder';
import { namesIn } from '../subjectMask';
import { described, type Fields, filePath, option, READING, SUBJECT_DETAILS } from '../fields';
import { defineTool, type OpenedClip, type ToolCall } from '../toolCall';

const EXTENSIONS = extensionsOf(WRITABLE).join(', ');

/**
 * One line for each operation, such as `scale(factor: a number above zero): Multiply every length.` A field's type is
 * not repeated.
 */
function operationsText(): string {
  const lastExpected = new Map<string, string>();
  const lines = OPERATIONS.map((operation) => {
    const fields = fieldsOf(operation).map(({ name, isOptional, expected }) => {
      const isNew = lastExpected.get(name) !== expected;
      lastExpected.set(name, expected);
      return `${name}${isOptional ? '?' : ''}${isNew ? `: ${expected}` : ''}`;
    });
    const { id, accepts } = operation;
    const needs = accepts.length > 1 ? '' : ` [${accepts[0]}]`;
    return `${id}(${fields.join('; ')})${needs}: ${operation.description()}.`;
  });
  return [
    'Applied in order, such as {"kind": "resample", "frameRate": 30}. The kinds, with their fields:',
    ...lines,
  ].join('\n');
}

/** Its schema is loose, as each kind's own would take a thousand lines. So this finds a field of the wrong name. */
function checkedRequest(request: Fields): OperationRequest {
  const operation = operationById(request.kind);
  const names = operation ? fieldsOf(operation).map(({ name }) => name) : [];
  const unknown = Object.keys(request).find((name) => name !== 'kind' && !names.includes(name));
  if (unknown === undefined) return parseRequest(request);
  const message = `${operation?.id} has no field ${quoted(unknown)}; it takes ${names.join(', ') || 'none'}.`;
  throw new Refusal('bad-request', message);
}

/** Each serves the formats that list it. */
const WRITER_OPTIONS = {
  table: option(z.enum(TABLES), 'What a CSV holds. By default positions.'),
  rotations: option(z.enum(ROTATION_FORMS), 'Add joint rotations to arrays.'),
  smpl: option(z.boolean(), 'Write SMPL parameters to an npz, as AMASS has them.'),
  keepPoints: option(z.boolean(), 'Write points to glTF as they are, and fit no skeleton.'),
  removeBaseline: option(z.boolean(), "False leaves the plates' unloaded readings in ground reactions."),
};

const INPUT = z.strictObject({
  path: filePath,
  output: described(z.string(), `The new file, relative to the folder. It ends in ${EXTENSIONS}.`),
  operations: option(
    z.array(z.looseObject({ kind: z.enum(OPERATIONS.map(({ id }) => id)) })),
    operationsText(),
  ),
  ...WRITER_OPTIONS,
  allowFloat: option(z.boolean(), 'Change integer storage to float if a new value does not fit.'),
  removeSubjectDetails: option(z.boolean(), "Remove a C3D's details of the subject from the output."),
  ...READING,
  ...SUBJECT_DETAILS,
});

type Input = z.output<typeof INPUT>;

/** A format without a writer can still be patched. */
function outputFormatOf(file: string, output: string): Format {
  const [own, writer] = [readerFor(file), writerFor(output)];
  if (own?.extensions.includes(extensionOf(output))) return writer ?? own;
  if (!writer) throw new Refusal('export', `Expected an output that ends in ${EXTENSIONS}.`);
  const refusal = whyNotFrom(writer, file);
  if (refusal) throw new Refusal('export', `${refusal}.`);
  return writer;
}

/** With the clip's own names for their replacements, and what the files that they name hold. */
function operationsOf(
  opened: OpenedClip,
  { operations = [] }: Input,
  call: ToolCall,
): Promise<OperationRequest[]> {
  const { folder } = call.host;
  const names = namesIn(opened.clip);
  const unmasked = (value: unknown): unknown => {
    if (typeof value === 'string') return call.mask.unmask(value, names);
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(unmasked);
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, unmasked(field)]));
  };
  const around = filesAround(folder.files, opened.file, (path) => path, opened);
  return withFilesRead((unmasked(operations) as Fields[]).map(checkedRequest), opened.clip, {
    ...around,
    text: async (path) => around.text(await call.locate(path)),
    async clip(path) {
      const clip = await around.clip(await call.locate(path));
      if (!call.showsSubjects) call.mask.learnClip(clip);
      return clip;
    },
  });
}

function noteText(note: Note, { showsSubjects }: ToolCall): string {
  // These quote what was removed.
  if (note.code === 'subject-details' && !showsSubjects)
    return "Subject details were removed. The motion, unusual labels and the file's name can still identify a person.";
  return note.message;
}

export const convert = defineTool({
  name: 'convert',
  description:
    'Write a motion capture file as a new file: in another format, or changed by operations such as crop, resample, filter, mirror or lockFeet. ' +
    'It never replaces a file. `notes` say what was guessed or lost.',
  input: INPUT,
  writes: true,
  async run(input, call) {
    const { folder, signal } = call.host;
    const file = await call.locate(input.path);
    const output = await call.locate(input.output, { mayBeNew: true });
    // Programs take their settings from such files, as from `.vscode/settings.json`.
    if (output.split('/').some(isHiddenName))
      throw new Refusal('bad-request', 'No name in the output may start with a dot.');
    const { stores, writing } = outputFormatOf(file, output);
    for (const name of Object.keys(WRITER_OPTIONS) as (keyof typeof WRITER_OPTIONS)[])
      if (input[name] !== undefined && !writing?.options?.includes(name))
        throw new Refusal('bad-request', `${name} has no effect on ${extensionOf(output)} output.`);

    const sidecars: string[] = [];
    const converter: Converter<string, OpenedClip> = {
      files: folder.files,
      idOf: (path) => folder.find(path),
      open: (path) => call.open(path, input, stores.skin),
      async write(opened) {
        const operations = await operationsOf(opened, input, call);
        const { chunks, notes } = await save(opened, folder.files.nameOf(output), { ...input, operations });
        function* untilCancelled(): Generator<string | Uint8Array> {
          for (const chunk of chunks) {
            signal?.throwIfAborted();
            yield chunk;
          }
        }
        await folder.create(output, untilCancelled(), [file, opened.skeleton?.file ?? file]);
        return notes;
      },
      async create(path, bytes, sources) {
        await folder.create(path, [bytes], sources);
        sidecars.push(path);
      },
    };
    const { notes } = await convertFile(converter, file, output);
    // Opening has noted the item.
    call.notes.push(...notes.filter(({ code }) => code !== 'item').map((note) => noteText(note, call)));
    return { output, sidecars: sidecars.length > 0 ? sidecars : undefined };
  },
});
