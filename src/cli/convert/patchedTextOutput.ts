import { textFormatById } from '../../core/formats/registry';
import type { TextModel } from '../../core/formats/text/textModel';
import { readAtOnce } from '../../core/language/slicedRead';
import { eachRepairEdit } from '../../core/formats/text/patch/repairEdits';
import { nodeFiles } from '../../platform/nodeFiles';
import { SavedText } from '../../platform/savedText';
import { CommandError } from '../exit';
import { readOptionsOf } from '../inputs';
import { framesWithin } from './frameSpan';
import { noteAssumedRate, noteAssumedUp } from './guesses';
import type { Output, Source } from './output';
import { repairClip } from './repairClip';
import { requestsOf } from './repairFlags';

/** The model of the very bytes that get patched, with all of their digits. */
function readExactly(source: Source, text: SavedText): TextModel {
  const format = textFormatById(source.clip.format);
  if (!format) throw new CommandError(`${source.file} is not motion text`);
  return readAtOnce(format.createReader({ ...readOptionsOf(source, text), precision: 'double' }), text);
}

/** The input's own text format: its bytes, changed just where a repair needs it. */
export const patchedTextOutput: Output = {
  async render(source, flags) {
    const { file, clip } = source;
    const frames = framesWithin(clip, flags);
    const requests = requestsOf(flags);
    const holdsRate = clip.format !== 'expmap';
    if (holdsRate && flags.rate !== undefined) requests.unshift({ kind: 'setRate', frameRate: flags.rate });
    if (flags.loop) noteAssumedRate(clip, flags);
    noteAssumedUp(clip, flags);

    let bytes = await nodeFiles.readBytes(file);
    if (frames || requests.length > 0) {
      const text = new SavedText(bytes, flags.encoding);
      const model = readExactly(source, text);
      bytes = text.patchedInOrder(
        eachRepairEdit(model, text, repairClip(model.clip, frames, requests, flags)),
      );
    }
    const rate = flags.fps ?? flags.rate;
    if (!holdsRate && rate !== undefined)
      flags.note(`this format stores no rate, so read the output with --rate ${rate}`);
    return [bytes];
  },
};
