import { t } from '@vscode/l10n';
import { productOf } from '../../../../model/arithmetic';
import { encodeExactly } from '../../../text/encoding';
import { type Processor, type Sign, type StoredValue, TYPE_CODES } from '../../c3dFile';
import { NumberView } from '../../numbers';
import { LIST_LENGTH } from '../../parameters';
import { type EditSource, refuseEdit } from '../c3dEdit';

export type NumberType = Exclude<StoredValue['type'], 'char'>;

/** As an entry of a list it is blank, or zero. */
export const NO_BYTES = new Uint8Array();

const SPACE = 0x20;
const MAX_FLOAT = 3.4028234e38;
const MAX_DEC_FLOAT = MAX_FLOAT / 4;

/** Refuses a number that the type would wrap, round to a whole or turn into infinity. */
export function encodeNumbers(
  what: string,
  values: readonly number[],
  type: NumberType,
  processor: Processor,
  sign: Sign = 'signed',
): Uint8Array {
  const size = TYPE_CODES[type];
  const view = new NumberView(new Uint8Array(values.length * size), processor);
  const lowest = sign === 'signed' ? -(256 ** size) / 2 : 0;
  const highest = lowest + 256 ** size - 1;
  values.forEach((value, i) => {
    if (type === 'float') {
      if (!(Math.abs(value) <= (processor === 'dec' ? MAX_DEC_FLOAT : MAX_FLOAT)))
        refuseEdit(t`${what} cannot be ${value}: it holds a finite 32-bit float.`);
      view.setFloat(i * size, value);
    } else if (!Number.isInteger(value) || value < lowest || value > highest) {
      refuseEdit(t`${what} cannot be ${value}: it holds a whole number from ${lowest} to ${highest}.`);
    } else if (type === 'integer') view.setWord(i * size, value);
    else view.bytes[i] = value;
  });
  return view.bytes;
}

/** In the file's encoding, and without the space around it, which a reader would take for padding. */
export function encodeRow({ file }: EditSource, what: string, text: string): Uint8Array {
  if (text.includes('\0')) refuseEdit(t`${what} cannot hold a null character.`);
  const bytes = encodeExactly(text.trim(), file.encoding);
  if (bytes) return bytes;
  refuseEdit(t`"${text.trim()}" cannot be written in ${file.encoding}, the encoding of this file's text.`);
}

export function withoutPadding(row: Uint8Array): Uint8Array {
  let end = row.includes(0) ? row.indexOf(0) : row.length;
  while (end > 0 && row[end - 1] === SPACE) end--;
  return row.subarray(0, end);
}

/** Rows of text, with their padding. A width of 0 still has its rows. */
export function rowsOf({ dimensions, data }: StoredValue): Uint8Array[] {
  const [width = 1, ...rest] = dimensions;
  const count = width === 0 ? (rest[0] ?? 0) : data.length / width;
  return Array.from({ length: count }, (_, row) => data.subarray(row * width, (row + 1) * width));
}

/** Text in the shape and padding of `old`, widened if a row needs it and never narrowed. */
export function withRows(what: string, old: StoredValue, rows: readonly Uint8Array[]): StoredValue {
  const [oldWidth = 1, ...rest] = old.dimensions;
  const width = rows.reduce((widest, row) => Math.max(widest, withoutPadding(row).length), oldWidth);
  if (width > LIST_LENGTH)
    refuseEdit(t`${what} cannot hold a text of ${width} bytes; the limit is ${LIST_LENGTH}.`);
  const oldRows = rowsOf(old);
  const padding = oldRows.some((row) => row.at(-1) === 0) ? 0 : SPACE;
  const data = new Uint8Array(width * rows.length).fill(padding);
  rows.forEach((row, index) => data.set(row.subarray(0, width), index * width));
  const isSameShape = productOf(rest) === rows.length;
  if (isSameShape && width === oldWidth) return { ...old, data };
  return { type: 'char', dimensions: [width, ...(isSameShape ? rest : [rows.length])], data };
}
