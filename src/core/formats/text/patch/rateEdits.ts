import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import type { Statement } from '../../bvh/statements';
import { formatNumber } from '../numberStyle';
import { insertAt } from '../spanEdits';
import { headerLineCountOf } from '../textModel';
import type { TextEdit } from '../../../model/textEdit';
import { lineRange } from '../../../model/textRange';
import { changesRate, type RewriteJob } from './rewriteJob';

const MAX_DECIMALS = 30;

/** Replaces the first word after a keyword, so that a unit or a remark after it stays. */
function valueEdit({ line, head, rest }: Statement, write: (before: string) => string): TextEdit[] {
  const [before] = rest.text.split(/\s/, 1);
  const text = write(before);
  if (before === '') return [insertAt(line, head.end, ` ${text}`)];
  return text === before ? [] : [{ range: lineRange(line, rest.start, rest.start + before.length), text }];
}

/** With the decimals that it had, and more until it gives the rate. Readers round to a whole rate nearby. */
function frameTimeText(frameRate: number, before: string): string {
  const seconds = 1 / frameRate;
  const slack = seconds * (Number.isInteger(frameRate) ? 5e-5 : 1e-7);
  let decimals = Math.min(MAX_DECIMALS, Math.max(1, /[.,](\d+)$/.exec(before)?.[1].length ?? 0));
  while (decimals < MAX_DECIMALS && Math.abs(Number(seconds.toFixed(decimals)) - seconds) > slack) decimals++;
  const text = formatNumber(seconds, {
    decimals,
    padsZeros: true,
    decimalMark: before.includes(',') ? ',' : '.',
  });
  return /^[.,]/.test(before) ? text.replace(/^0/, '') : text;
}

/** Edits for a BVH's `Frames:` and `Frame Time:`. */
export function bvhTimingEdits(job: RewriteJob, statements: readonly Statement[]): TextEdit[] {
  const { model, clip } = job;
  const frames = statements.find(({ keyword }) => keyword === 'Frames:');
  const frameTime = statements.find(({ keyword }) => keyword === 'Frame Time:');
  const edits =
    frames && clip.frameCount !== model.clip.frameCount ? valueEdit(frames, () => `${clip.frameCount}`) : [];
  if (!changesRate(job)) return edits;
  if (frameTime)
    return [...edits, ...valueEdit(frameTime, (text) => frameTimeText(clip.frameRate.value, text))];
  const above = frames ?? statements.find(({ keyword }) => keyword === 'MOTION');
  if (!above) throw new Refusal('operation', t`This file has no MOTION section to hold a frame rate.`);
  const { length } = job.lines.lineAt(above.line);
  const text = `\nFrame Time: ${frameTimeText(clip.frameRate.value, '')}`;
  return [...edits, insertAt(above.line, length, text)];
}

/** A new `:SAMPLES-PER-SECOND` goes above the other keywords, as many readers take `:DEGREES` for the last. */
export function amcRateEdits(job: RewriteJob): TextEdit[] {
  if (!changesRate(job)) return [];
  const { model, lines, clip } = job;
  const rate = `${Number(clip.frameRate.value.toPrecision(10))}`;
  const headerLength = headerLineCountOf(model, lines);
  const header = Array.from({ length: headerLength }, (_, line) => lines.lineAt(line));
  const edits = header.flatMap((text, line) => {
    const found = /^(\s*:samples-per-second)(\s*)([^\s#]*)/i.exec(text);
    if (!found) return [];
    const [whole, keyword, gap] = found;
    return { range: lineRange(line, keyword.length, whole.length), text: (gap || ' ') + rate };
  });
  if (edits.length > 0) return edits;
  const firstKeyword = header.findIndex((text) => text.trimStart().startsWith(':'));
  const line = firstKeyword < 0 ? Math.min(headerLength, lines.lineCount - 1) : firstKeyword;
  return [insertAt(line, 0, `:SAMPLES-PER-SECOND ${rate}\n`)];
}
