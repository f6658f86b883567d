import * as z from 'zod/mini';
import { type GaitRecord, gaitRecord, measureGait } from '../../app/gait';
import type { Foot } from '../../core/analysis/gait/gait';
import { hasStandInBody } from '../../core/model/clip';
import { Refusal } from '../../core/model/refusal';
import { namesIn } from '../subjectMask';
import { pageOf } from '../answer';
import { fileOrFolderPath, option, PAGING, READING, SUBJECT_DETAILS } from '../fields';
import { defineTool, type OpenedClip, type ToolCall } from '../toolCall';

const MEASURE_UNITS = {
  cadence: 'steps/min',
  'speed, beltSpeed, footSlide': 'm/s',
  '…Length, …Width': 'm',
  '…Seconds, time, start, end': 's',
  '…Share': 'share of a stride',
  symmetry: '%',
};

const foot = z.strictObject({ heel: z.string(), toe: z.string() });

const INPUT = z.strictObject({
  path: fileOrFolderPath,
  list: option(
    z.enum(['events', 'strides']),
    "Add a paged list of a file's strikes and toe-offs, or of its strides.",
  ),
  subject: option(z.string(), 'Whose gait, in a trial of several.'),
  feet: option(z.strictObject({ left: foot, right: foot }), 'Joints or markers, in place of a search.'),
  leaveOut: option(z.array(z.string()), 'Strides of a file that count for nothing, such as L2.'),
  ignoreEvents: option(z.boolean(), 'Find strides in the motion, even where the file stores events.'),
  ignorePlates: option(z.boolean(), 'Time every event from the markers, even on a force plate.'),
  ...PAGING,
  ...READING,
  ...SUBJECT_DETAILS,
});

function recordOf({ file, clip }: OpenedClip, input: z.output<typeof INPUT>, call: ToolCall): GaitRecord {
  const { feet, subject } = input;
  const footOf = ({ heel, toe }: z.output<typeof foot>): Foot => ({
    heel: call.indexOf(clip, heel),
    toe: call.indexOf(clip, toe),
  });
  const measured = measureGait(file, clip, {
    ...input,
    feet: feet && [footOf(feet.left), footOf(feet.right)],
    subject: subject && call.mask.unmask(subject, namesIn(clip)),
  });
  if (measured.reason) throw new Refusal('no-gait', measured.reason);
  if (hasStandInBody(clip))
    call.notes.push('The body has assumed proportions, so lengths and speeds are guesses.');
  call.notes.push(...measured.subjects.flatMap(({ cycles }) => [cycles.caveat ?? [], cycles.notes].flat()));
  return gaitRecord(measured);
}

export const gait = defineTool({
  name: 'gait',
  description:
    'Find the foot strikes and toe-offs in a motion capture file, and measure cadence, speed, strides, steps, support, symmetry and foot slide. ' +
    'A folder gives a row for each file. A fact whose `source` is assumed is a guess, as are feet from shape; heed `caveat`.',
  input: INPUT,
  async run(input, call) {
    const path = await call.locate(input.path);
    const files = await call.filesBelow(path, input);
    if (files) {
      if (input.list ?? input.leaveOut)
        throw new Refusal('bad-request', 'list and leaveOut are for one file.');
      const table = await call.table(files, input, (opened, own) => {
        const { subjects, ...facts } = recordOf(opened, input, own);
        const brief = subjects.map(
          ({ left, right, events, strides, strideParameters, leftOut, ...rest }) => rest,
        );
        return { ...facts, subjects: brief };
      });
      return { measureUnits: MEASURE_UNITS, ...table };
    }
    const { subjects, ...facts } = recordOf(await call.open(path, input), input, call);
    const { list } = input;
    const paged = subjects.map(({ events, strides, ...rest }) => {
      if (!list) return rest;
      const { entries, page } = pageOf({ events, strides }[list], input, 25);
      return { ...rest, [list]: entries, page };
    });
    return { measureUnits: MEASURE_UNITS, ...facts, subjects: paged };
  },
});
