import { t } from '@vscode/l10n';
import { buf as crc32 } from 'crc-32';
import { Zip, type ZipInputFile } from 'fflate';
import { Refusal } from '../../model/refusal';
import { type NpyFile, npyFile, type NpyValue } from './npyBytes';

/** Offsets in a zip file without the Zip64 extension are 32 bits wide. */
const MAX_BYTES = 2 ** 32 - 1;
/** More than an entry's two headers, with its name, and the end record take. */
const ENTRY_BYTES = 1024;
const STORED = 0;

function* zipPieces(entries: readonly (readonly [string, NpyFile])[]): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    ready.push(piece);
  });
  for (const [name, { pieces }] of entries) {
    // A fixed date makes the same arrays give the same bytes. Zip dates are in local time.
    const mtime = new Date(1980, 0, 2);
    const entry: ZipInputFile = { filename: `${name}.npy`, compression: STORED, size: 0, crc: 0, mtime };
    zip.add(entry);
    for (const piece of pieces) {
      entry.crc = crc32(piece, entry.crc);
      entry.size += piece.length;
      entry.ondata?.(null, piece as Uint8Array<ArrayBuffer>, false);
      yield* ready.splice(0);
    }
    entry.ondata?.(null, new Uint8Array(0), true);
  }
  zip.end();
  yield* ready;
}

/** An uncompressed npz, as from `numpy.savez`. Refuses at once one that would pass 4 GiB. */
export function npzPieces(arrays: Readonly<Record<string, NpyValue>>): Iterable<Uint8Array> {
  const entries = Object.entries(arrays).map(([name, value]) => [name, npyFile(value)] as const);
  const byteLength = entries.reduce((total, [, file]) => total + file.byteLength + ENTRY_BYTES, 0);
  if (byteLength > MAX_BYTES) {
    const size = (byteLength / 2 ** 30).toFixed(1);
    throw new Refusal(
      'export',
      t`The arrays take ${size} GiB; the limit for an .npz is 4 GiB. Export fewer frames.`,
    );
  }
  return zipPieces(entries);
}
