import { textField } from '../../src/core/formats/csv/csvText';

export function tabSeparated(rows: readonly (readonly string[])[]): string {
  return rows.map((row) => row.map((text) => textField(text, '\t')).join('\t')).join('\n');
}
