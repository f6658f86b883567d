import { parseTypedNumber } from './typedNumber';

/** A spreadsheet takes a leading = + - or @ for a formula, even within quotes, unless an apostrophe precedes it. */
function field(text: string): string {
  const inert = /^\s*[=+\-@]/.test(text) && parseTypedNumber(text) === undefined ? `'${text}` : text;
  return /["\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export function tabSeparated(rows: readonly (readonly string[])[]): string {
  return rows.map((row) => row.map(field).join('\t')).join('\n');
}
