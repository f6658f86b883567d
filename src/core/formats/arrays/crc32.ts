const POLYNOMIAL = 0xedb88320;

/** Eight tables of 256: a byte's remainder, then the same after one to seven zero bytes. */
const TABLES = new Int32Array(8 * 256);
for (let byte = 0; byte < 256; byte++) {
  let remainder = byte;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? POLYNOMIAL : 0);
  TABLES[byte] = remainder;
}
for (let i = 256; i < TABLES.length; i++)
  TABLES[i] = (TABLES[i - 256] >>> 8) ^ TABLES[TABLES[i - 256] & 0xff];

/**
 * Zip's checksum, continued from that of the earlier bytes. It takes eight bytes a step: fflate's takes one, which
 * costs more than all the rest of an export.
 */
export function crc32(bytes: Uint8Array, earlier = 0): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const tables = TABLES;
  const tail = bytes.length % 8;
  const end = bytes.length - tail;
  let crc = ~earlier;
  for (let at = 0; at < end; at += 8) {
    const low = crc ^ view.getInt32(at, true);
    const high = view.getInt32(at + 4, true);
    crc =
      tables[0x700 + (low & 0xff)] ^
      tables[0x600 + ((low >>> 8) & 0xff)] ^
      tables[0x500 + ((low >>> 16) & 0xff)] ^
      tables[0x400 + (low >>> 24)] ^
      tables[0x300 + (high & 0xff)] ^
      tables[0x200 + ((high >>> 8) & 0xff)] ^
      tables[0x100 + ((high >>> 16) & 0xff)] ^
      tables[high >>> 24];
  }
  for (let i = 0; i < tail; i++) crc = (crc >>> 8) ^ tables[(crc ^ bytes[end + i]) & 0xff];
  return ~crc;
}
