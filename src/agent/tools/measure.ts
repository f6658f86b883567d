import * as z from 'zod/mini';
import { measureClip, measureRecord } from '../../app/measure';
import { THRESHOLDS } from '../../core/analysis/measures/definitions';
import { Refusal } from '../../core/model/refusal';
import { pageOf } from '../answer';
import { type Fields, fileOrFolderPath, option, PAGING, READING, SUBJECT_DETAILS } from '../fields';
import { defineTool, type OpenedClip } from '../toolCall';

const LEGEND = {
  measureUnits: {
    skatingRatio: 'share of frames',
    jerk: 'm/s³',
    penetration: 'm',
    floating: 'm',
    'contactFloor, contactHeight, floorDistance': 'm',
    skatingSpeed: 'm/s',
  },
  thresholds: THRESHOLDS,
};

export const measure = defineTool({
  name: 'measure',
  description:
    "Measure the foot skating, jerk, floor penetration and floating of a file's clips, or of each file in a folder, as papers on motion generation do. " +
    'A measure that would rest on too little is null, with its reason. `assumed` names the guesses that the figures rest on.',
  input: z.strictObject({
    path: fileOrFolderPath,
    floorHeight: option(z.number(), 'In metres. By default 0, or the surface of the force plates.'),
    ...PAGING,
    ...READING,
    ...SUBJECT_DETAILS,
  }),
  async run(input, call) {
    function rowOf({ file, clip, problems }: OpenedClip): Fields {
      const normalised = problems.find(({ code }) => code === 'array-normalised');
      if (normalised) throw new Refusal('no-clip', normalised.message);
      return { ...measureRecord(measureClip(file, clip, input)), thresholds: undefined };
    }
    const path = await call.locate(input.path);
    const files = await call.filesBelow(path, input);
    if (files) return { ...LEGEND, ...(await call.table(files, input, rowOf)) };

    const first = await call.open(path, { ...input, item: input.item ?? 0 });
    const count = input.item === undefined ? (first.clip.item?.count ?? 1) : 1;
    const { entries, page } = pageOf([...Array(count).keys()], input, 25);
    const clips: Fields[] = [];
    for (const item of entries)
      clips.push(rowOf(item === 0 ? first : await call.open(path, { ...input, item })));
    return { ...LEGEND, clips, page };
  },
});
