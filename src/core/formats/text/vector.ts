import { t } from '@vscode/l10n';
import type { Vec3 } from '../../model/skeleton';
import { splitCells } from './cells';
import type { Findings } from './findings';
import { counted } from './phrases';
import type { Word } from './words';

/** The `count` numbers that follow a keyword in a header. What is missing or bad is reported, and read as 0. */
export function readNumbers(
  keyword: Word,
  values: Word,
  count: number,
  line: number,
  findings: Findings,
): number[] {
  const cells = splitCells(' '.repeat(values.start) + values.text, values.start, count);
  findings.addFaults(line, cells.slice(0, count), () => keyword.text);
  if (cells.length !== count) {
    const effect = cells.length > count ? t`The rest are ignored.` : t`The rest are taken as 0.`;
    const message = t`Found ${counted(cells.length, 'value')} after ${keyword.text}; expected ${count}. ${effect}`;
    findings.add('bad-vector', line, cells.length > 0 ? values : keyword, message);
  }
  return Array.from({ length: count }, (_, index) => {
    const value = cells[index]?.value ?? NaN;
    return Number.isNaN(value) ? 0 : value;
  });
}

export function readVector(keyword: Word, values: Word, line: number, findings: Findings): Vec3 {
  const [x, y, z] = readNumbers(keyword, values, 3, line, findings);
  return [x, y, z];
}
