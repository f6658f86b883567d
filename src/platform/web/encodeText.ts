import type { Platform } from '../platform';

const QUESTION_MARK = 63;
const tables = new Map<string, Map<string, number[]>>();

/** The characters that take one byte or two, found by asking the decoder. */
function tableOf(encoding: string): Map<string, number[]> {
  const table = new Map<string, number[]>();
  const decoder = new TextDecoder(encoding);
  const add = (...bytes: number[]): boolean => {
    const character = decoder.decode(Uint8Array.from(bytes));
    if (character.includes('\uFFFD')) return false;
    if (!table.has(character)) table.set(character, bytes);
    return true;
  };
  const leads = Array.from({ length: 256 }, (_, byte) => byte).filter((byte) => !add(byte));
  for (const lead of leads) for (let trail = 0x40; trail < 0xff; trail++) add(lead, trail);
  return table;
}

/** `TextEncoder` writes just UTF-8, and iconv-lite needs Node's `Buffer`. */
export const encodeText: Platform['encodeText'] = (text, encoding) => {
  if (encoding === 'utf-8') return new TextEncoder().encode(text);
  const table = tables.get(encoding) ?? tableOf(encoding);
  tables.set(encoding, table);
  return Uint8Array.from([...text].flatMap((character) => table.get(character) ?? QUESTION_MARK));
};
