import { t } from '@vscode/l10n';
import { frameNumberOf } from '../../model/clip';
import { secondsAt } from '../../model/clipBase';
import type { ExportSource } from '../writing/exporter';
import { float32Text } from '../writing/float32Text';

/** A table as rows of text, header first, with its notes. */
export interface Table {
  readonly rows: Iterable<string>;
  readonly notes: readonly string[];
}

export const TIME_HEADINGS = ['frame', 'time (s)'];

export function heading(name: string, unit: string): string {
  return unit ? `${name} (${unit})` : name;
}

export function lengthUnitOf({ placement: { unit } }: ExportSource): string {
  return unit.source === 'assumed' ? `assumed ${unit.value.name}` : unit.value.name;
}

export function unitNotes({ placement: { unit } }: ExportSource): string[] {
  return unit.source === 'assumed'
    ? [t`The input states no unit; the headers assume ${unit.value.name}.`]
    : [];
}

/** Names that tell columns apart: a repeat gets `#2`, and a blank its place from 1, as in `#7`. */
export function distinctNames(names: readonly string[]): string[] {
  const taken = new Set(names);
  const counts = new Map<string, number>();
  return names.map((name, index) => {
    if (name !== '' && !counts.has(name)) {
      counts.set(name, 1);
      return name;
    }
    let count = name === '' ? index + 1 : (counts.get(name) ?? 1) + 1;
    while (taken.has(`${name}#${count}`)) count++;
    counts.set(name, count);
    taken.add(`${name}#${count}`);
    return `${name}#${count}`;
  });
}

/** To the nanosecond, which drops the noise of a division. */
export function roundedSeconds(seconds: number): number {
  return Math.round(seconds * 1e9) / 1e9;
}

/** A row's first two cells. */
export function timeCells({ clip, placement }: ExportSource, frameIndex: number, fraction = 0): string {
  const seconds = secondsAt(clip, placement.frameRate.value, frameIndex + fraction);
  return `${frameNumberOf(clip, frameIndex)},${roundedSeconds(seconds)}`;
}

/** With its leading comma; a gap is empty. */
export function sampleCell(value: number): string {
  return Number.isFinite(value) ? `,${float32Text(value)}` : ',';
}
