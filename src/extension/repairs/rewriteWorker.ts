// The entry of dist/rewriteWorker.js. Text and edits cross in portions, as copying a message blocks the host.
import { indexLines } from '../../core/language/slicedLines';
import { runAtOnce } from '../../core/model/slices';
import type { TextEdit } from '../../core/model/textEdit';
import { rewriteText, type RewriteOrder, type Rewritten } from '../../core/language/textRewrite';
import { serveJobs } from '../../platform/workerPool';

/** The text's chunks, then the order, then `more` until an answer has no edits. */
export type RewriteMessage = { readonly chunk: string } | { readonly order: RewriteOrder } | 'more';

const PORTION_EDITS = 1000;
const PORTION_CHARACTERS = 1 << 20;

const chunks: string[] = [];
let result: Rewritten = { edits: [], notes: [] };
let sentCount = 0;

function nextPortion(): TextEdit[] {
  const start = sentCount;
  const end = Math.min(result.edits.length, start + PORTION_EDITS);
  for (let size = 0; sentCount < end && size < PORTION_CHARACTERS;)
    size += result.edits[sentCount++].text.length;
  return result.edits.slice(start, sentCount);
}

serveJobs(async (message: RewriteMessage): Promise<Rewritten> => {
  if (message !== 'more') {
    if ('chunk' in message) chunks.push(message.chunk);
    else result = await rewriteText(message.order, runAtOnce(indexLines(chunks.splice(0).join(''))));
  }
  return { ...result, edits: nextPortion() };
});
