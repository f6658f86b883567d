import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import type { TextEdit } from '../../../model/textEdit';
import { lineRange } from '../../../model/textRange';
import { formatNumber } from '../../text/numberStyle';
import { changesRate, type RewriteJob } from '../../text/patch/rewriteJob';
import { insertAt } from '../../text/spanEdits';
import type { Statement } from '../statements';
import { readBvhHeader } from './bvhHeader';
import { hierarchyEdits } from './hierarchyEdits';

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

/** Edits for `Frames:` and `Frame Time:`. */
function timingEdits(job: RewriteJob, statements: readonly Statement[]): TextEdit[] {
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

export function headerEdits(job: RewriteJob): TextEdit[] {
  const header = readBvhHeader(job);
  return [...hierarchyEdits(job, header), ...timingEdits(job, header.motion)];
}
