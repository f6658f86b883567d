// How a TRC is saved: rows that a crop drops are deleted, and just the cells whose values change are written.
import { t } from '@vscode/l10n';
import type { Change } from '../../model/change';
import type { Clip } from '../../model/clip';
import type { MarkerTrial } from '../../model/markerTrial';
import { isRefusal, Refusal } from '../../model/refusal';
import { sortEdits, type TextEdit } from '../../model/textEdit';
import type { TextPosition } from '../../model/textRange';
import type { Patchable, ReadContext } from '../format';
import { decodeInto } from '../text/encoding';
import { fieldRange, fieldSpans, type Line, readLine } from '../text/fields';
import { formatNumber, type NumberStyle, numberStyleOf } from '../text/numberStyle';
import { SavedText } from '../text/patch/savedText';
import { insertAt, replaceSpan } from '../text/spanEdits';
import type { Lines } from '../text/textModel';
import { trc } from './format';
import { asRow, hasUnplacedValues } from './rows';
import { type TrcLayout, TrcReader } from './trcReader';

type TrcReading = ReturnType<TrcReader['finish']>;

const SAMPLED_ROWS = 20;

function refuse(message: string): never {
  throw new Refusal('needs-other-format', message);
}

function requireSameLayout(before: MarkerTrial, after: Clip): asserts after is MarkerTrial {
  if (after.kind !== 'markers' || after.points.length !== before.points.length)
    refuse(t`This changes the markers, so the TRC has to be written afresh.`);
  if (after.frameRate.value !== before.frameRate.value)
    refuse(t`This changes the time of every row, so the TRC has to be written afresh.`);
  if (after.up && (after.up.value.axis !== 1 || after.up.value.sign !== 1))
    refuse(t`A TRC is read as Y up, so another up axis needs another format.`);
}

/** Mirroring renames a marker that has no counterpart on the other side. */
function nameEdits({ nameLine }: TrcLayout, before: MarkerTrial, after: MarkerTrial): TextEdit[] {
  return before.points.flatMap(({ name }, point) => {
    const text = after.points[point].name;
    if (text === name) return [];
    const field = nameLine.fields.indexOf(name);
    if (field < 0 || field !== nameLine.fields.lastIndexOf(name))
      refuse(t`This changes the markers, so the TRC has to be written afresh.`);
    return { range: fieldRange(nameLine, field), text };
  });
}

function unitEdits({ settings }: TrcLayout, before: MarkerTrial, { unit }: MarkerTrial): TextEdit[] {
  if (!unit || unit.value.metres === before.unit?.value.metres) return [];
  const stated = settings.get('units');
  if (!stated || !trc.writing?.units?.includes(unit.value.name))
    refuse(t`This TRC has no place for the unit ${unit.value.name}.`);
  return [{ range: stated.range, text: unit.value.name }];
}

/** As the first rows write their values, with more decimals where the values have become smaller. */
function styleOf(
  rows: readonly Line[],
  leadCount: number,
  before: MarkerTrial,
  after: MarkerTrial,
): NumberStyle {
  // In 1,234.5 the comma is no decimal mark.
  const style = numberStyleOf(
    rows.flatMap(({ fields }) => fields.slice(leadCount)).filter((it) => !/,.*\./.test(it)),
  );
  if (style.exponent || after.unit?.value.metres === before.unit?.value.metres) return style;
  const sizeOf = (trial: MarkerTrial): number =>
    trial
      .readPositions(0, Math.min(SAMPLED_ROWS, trial.frameCount))
      .reduce((largest, value) => (Math.abs(value) > largest ? Math.abs(value) : largest), 0);
  const lost = Math.ceil(Math.log10(sizeOf(before) / sizeOf(after)) - 0.01);
  return lost > 0 ? { ...style, decimals: Math.min(15, style.decimals + lost) } : style;
}

/** `texts` has the new text of each cell that changes, by the cell's index. */
function rowEdits(row: Line, texts: ReadonlyMap<number, string>): TextEdit[] {
  const spans = fieldSpans(row);
  const edits = [...texts]
    .filter(([cell, text]) => cell < spans.length && text !== row.fields[cell])
    .map(([cell, text]) => replaceSpan(row.index, spans[cell], text));
  // Writers trim the tabs of the gaps that end a row.
  const gap = row.separator === ' ' ? 'NaN' : '';
  const length = Math.max(0, ([...texts.keys()].at(-1) ?? -1) + 1 - spans.length);
  const added = Array.from(
    { length },
    (_, index) => row.separator + (texts.get(spans.length + index) ?? gap),
  );
  return length > 0 ? [...edits, insertAt(row.index, row.text.length, added.join(''))] : edits;
}

/** Deletes whole lines, both included. The last line of a text has no line end of its own. */
function deletion(lines: Lines, first: number, last: number): TextEdit {
  const endOf = (line: number): TextPosition => ({ line, character: lines.lineAt(line).length });
  return { range: { start: endOf(first - 1), end: endOf(last) }, text: '' };
}

/** The least edits that make the text hold a changed trial. Throws `Refusal` if it has to be written afresh. */
export function trcEdits(
  { trial: before, layout, problems }: TrcReading,
  lines: Lines,
  { clip: after }: Change,
): TextEdit[] {
  // The rows beyond a limit are not in the trial, and would stay as they are.
  const stop = problems.find(({ code }) => code === 'limit-exceeded');
  if (!before || !layout || stop) refuse((stop ?? problems[0]).message);
  requireSameLayout(before, after);
  const { settings, columns, rowLines, frameIndices } = layout;
  const rowAt = (row: number): Line => asRow(readLine(lines.lineAt(rowLines[row]), rowLines[row]), columns);
  const sampled = rowLines.slice(0, SAMPLED_ROWS).map((_, row) => rowAt(row));
  const style = styleOf(sampled, columns.leadCount, before, after);
  const edits = [...unitEdits(layout, before, after), ...nameEdits(layout, before, after)];

  // A crop keeps the frames' numbers.
  const offset = after.firstFrame - before.firstFrame;
  const rows = new Map(frameIndices.map((frameIndex, row) => [frameIndex - offset, row]));
  const kept: number[] = [];
  for (let frame = 0; frame < after.frameCount; frame++) {
    const [was, is] = [before.readPositions(frame + offset, 1), after.readPositions(frame, 1)];
    const texts = new Map<number, string>();
    is.forEach((value, at) => {
      if (value === was[at] || Object.is(value, was[at])) return;
      texts.set(columns.leadCount + at, Number.isNaN(value) ? 'NaN' : formatNumber(value, style));
    });
    const row = rows.get(frame);
    if (row !== undefined) kept.push(rowLines[row]);
    if (texts.size === 0) continue;
    const line = row === undefined ? undefined : rowAt(row);
    if (!line || line.fields.length < columns.leadCount || hasUnplacedValues(line, columns))
      refuse(t`The text has no place for some of the filled values.`);
    for (const edit of rowEdits(line, texts)) edits.push(edit);
  }
  if (kept.length === rowLines.length) return edits;

  if (kept.length === 0) throw new Refusal('operation', t`This repair would leave no motion.`);
  const [first, last, lastRow] = [kept[0], kept[kept.length - 1], rowLines[rowLines.length - 1]];
  const count = settings.get('numframes');
  if (count) edits.push({ range: count.range, text: String(kept.length) });
  if (first > rowLines[0]) edits.push(deletion(lines, rowLines[0], first - 1));
  if (last < lastRow) edits.push(deletion(lines, last + 1, lastRow));
  return sortEdits(edits);
}

export function openTrcToPatch(bytes: Uint8Array, { encoding }: ReadContext): Patchable {
  const reader = new TrcReader();
  decodeInto(reader, bytes, encoding);
  const reading = reader.finish();
  if (!reading.trial) throw new Refusal('no-clip', reading.problems[0].message);
  return {
    clip: reading.trial,
    patch(change) {
      const text = new SavedText(bytes, encoding);
      try {
        return { bytes: text.patchedInOrder(trcEdits(reading, text, change)) };
      } catch (error) {
        if (isRefusal(error, 'needs-other-format')) return undefined;
        throw error;
      }
    },
  };
}
