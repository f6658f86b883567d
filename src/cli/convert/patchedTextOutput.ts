import { basename } from 'node:path';
import { textFormatById } from '../../core/formats/registry';
import type { TextModel } from '../../core/formats/text/textModel';
import { readSliced } from '../../core/language/slicedRead';
import { repairEdits } from '../../core/rewrite/repairEdits';
import { nodeFiles } from '../../platform/nodeFiles';
import { SavedText } from '../../platform/savedText';
import { CommandError } from '../exit';
import { framesWithin } from './frameSpan';
import { tellAssumedRate, tellAssumedUp } from './guesses';
import type { Output, Source } from './output';
import { repairClip } from './repairClip';
import { requestsOf } from './repairFlags';

/** The model of the very bytes that get patched, with all of their digits. */
async function readExactly({ file, clip, skeleton }: Source, text: SavedText): Promise<TextModel> {
  const reader = textFormatById(clip.format)?.createReader({
    fileName: basename(file),
    skeletonClip: skeleton?.clip?.kind === 'skeleton' ? skeleton.clip : undefined,
    sizeHint: text.bytes.length,
    precision: 'double',
  });
  const model = reader && (await readSliced(reader, text, async () => true));
  if (!model) throw new CommandError(`${file} is not motion text`);
  return model;
}

/** The input's own text format: its bytes, changed just where a repair needs it. */
export const patchedTextOutput: Output = {
  async render(source, flags) {
    const { file, clip } = source;
    const frames = framesWithin(clip, flags);
    const requests = requestsOf(flags);
    const holdsRate = clip.format !== 'expmap';
    if (holdsRate && flags.rate !== undefined) requests.unshift({ kind: 'setRate', frameRate: flags.rate });
    if (flags.loop) tellAssumedRate(clip, flags);
    tellAssumedUp(clip, flags);

    let bytes = await nodeFiles.readBytes(file);
    if (frames || requests.length > 0) {
      const text = new SavedText(bytes, flags.encoding);
      const model = await readExactly(source, text);
      bytes = text.patched(repairEdits(model, text, repairClip(model.clip, frames, requests, flags)));
    }
    const rate = flags.fps ?? flags.rate;
    if (!holdsRate && rate !== undefined)
      flags.note(`this format stores no rate, so read the output with --rate ${rate}`);
    return [bytes];
  },
};
