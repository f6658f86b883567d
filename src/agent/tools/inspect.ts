import * as z from 'zod/mini';
import { describeFile, infoRecord } from '../../app/info';
import { subjectsOf } from '../../core/analysis/links/subjects';
import { valuesByName } from '../../core/queries/parameterTree';
import { firstOf, pageOf } from '../answer';
import { type Fields, fileOrFolderPath, option, PAGING, READING, SUBJECT_DETAILS } from '../fields';
import { parameterFileOf } from '../parameters';
import { defineTool, type OpenedClip, type ToolCall } from '../toolCall';

const LISTS = ['names', 'analog', 'events', 'items', 'parameters'] as const;

function rowOf(opened: OpenedClip, { notes }: ToolCall): Fields {
  // The counts of errors and items say as much.
  notes.length = 0;
  const { file, format, frameCount, frameRate, duration, units, assumed, itemCount, errors } = infoRecord(
    describeFile(opened),
  );
  return { file, format, frameCount, frameRate, duration, units, assumed, itemCount, errors };
}

export const inspect = defineTool({
  name: 'inspect',
  description:
    'Describe a motion capture file (BVH, C3D, FBX, glTF, ASF/AMC, TRC, OpenSim, SMPL, NumPy and more), or list those in a folder. ' +
    'Gives frames, rate (a second), duration (s), length unit, up axis and one paged list. `assumed` names what is guessed.',
  input: z.strictObject({
    path: fileOrFolderPath,
    list: option(
      z.enum(LISTS),
      "Which list of a file: joints or markers (the default), analog channels, events, clips, or a C3D's parameters.",
    ),
    ...PAGING,
    ...READING,
    ...SUBJECT_DETAILS,
  }),
  async run(input, call) {
    const path = await call.locate(input.path);
    const files = await call.filesBelow(path, input);
    if (files) return call.table(files, input, rowOf);

    const opened = await call.open(path, input);
    const description = describeFile(opened);
    const { clip } = opened;
    const { names, analog, events = [], items = [], ...facts } = infoRecord(description);
    const channels = clip.analog?.channels.map(({ name, unit }) => ({ name, unit })) ?? [];
    const lists = { names, analog: channels, events, items } as Record<string, readonly unknown[]>;
    const counts = Object.fromEntries(Object.entries(lists).map(([name, { length }]) => [name, length]));
    const { list = 'names' } = input;
    const file = list === 'parameters' ? await parameterFileOf(opened, call) : undefined;
    const parameters = [...(file ? valuesByName(file) : [])].map(([name, all]) => ({
      name,
      values: firstOf(all),
    }));
    const { entries, page } = pageOf(list === 'parameters' ? parameters : lists[list], input, 100);
    const subjects = clip.kind === 'markers' ? subjectsOf(clip).names.filter(Boolean) : [];
    return {
      ...facts,
      metresPerUnit: description.placement.unit.value.metres,
      analogRate: channels.length > 0 ? clip.analog?.rate : undefined,
      subjects: subjects.length > 0 ? firstOf(subjects) : undefined,
      counts,
      [list]: entries,
      page,
    };
  },
});
