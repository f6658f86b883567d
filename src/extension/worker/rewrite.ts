import { indexLines } from '../../core/language/slicedRead';
import { rewriteText, type RewriteOrder, type Rewritten } from '../../core/language/textRewrite';
import { runAtOnce } from '../../core/model/slices';
import type { TextEdit } from '../../core/model/textEdit';

const MAX_BATCH_EDITS = 1000;
const MAX_BATCH_CHARACTERS = 1 << 20;

/** Text and edits cross in batches, as copying one large message would block the host. */
export async function rewrite(
  order: RewriteOrder,
  nextChunk: () => Promise<string | undefined>,
  takeEdits: (edits: readonly TextEdit[]) => Promise<void>,
): Promise<Omit<Rewritten, 'edits'>> {
  const chunks: string[] = [];
  for (let chunk; (chunk = await nextChunk()) !== undefined;) chunks.push(chunk);
  const { edits, ...rest } = await rewriteText(order, runAtOnce(indexLines(chunks.splice(0).join(''))));
  for (let end = 0; end < edits.length;) {
    const start = end;
    const limit = Math.min(edits.length, start + MAX_BATCH_EDITS);
    for (let size = 0; end < limit && size < MAX_BATCH_CHARACTERS;) size += edits[end++].text.length;
    await takeEdits(edits.slice(start, end));
  }
  return rest;
}
