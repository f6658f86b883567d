import * as z from 'zod/mini';
import { describeFile, infoRecord } from '../../app/info';
import { namesOf } from '../../core/model/positions';
import { Refusal } from '../../core/model/refusal';
import { SUBJECT_DETAILS } from '../fields';
import { defineTool } from '../toolCall';
import { frameFields } from './pose';

export const viewer = defineTool({
  name: 'viewer',
  description:
    'Say which motion capture clip, frame and joints the user is looking at, in the 3D viewer or at the text cursor. ' +
    'Use it for "this clip", "this frame" or "this joint". `range` is the marked frame indices, end excluded, and `time` is in seconds.',
  input: z.strictObject(SUBJECT_DETAILS),
  async run(_, call) {
    const { view } = call.host;
    if (!view) throw new Refusal('no-view', 'No clip is on show.');
    const { shownIn, frameIndex, selection, range } = view;
    const opened = await call.open(await call.locate(view.path), {});
    const { file, item, frameCount, assumed } = infoRecord(describeFile(opened));
    const names = namesOf(opened.clip);
    return {
      file,
      item,
      shownIn,
      ...(frameIndex === undefined ? { frameIndex: null } : frameFields(opened.clip, frameIndex)),
      frameCount,
      assumed,
      selected: selection.map((index) => ({ index, name: names[index] })),
      range,
    };
  },
});
