import { type ExportOptions } from '../core/formats/writing/exporter';
import { exportSourceOf } from '../core/formats/writing/exportSource';
import { ownBytes } from '../core/formats/writing/ownBytes';
import { extensionOf, targetFor, TARGETS } from '../core/formats/writing/targets';
import type { Clip } from '../core/model/clip';
import { Refusal } from '../core/model/refusal';
import { statedOf } from './placed';

export interface ExportedFile {
  /** The file's content, made as it is read, and to be read once. `writeFile` of `node:fs/promises` takes it. */
  readonly pieces: Iterable<Uint8Array>;
  /** Sentences on what the format cannot hold, and on guesses that the result rests on. */
  readonly notes: readonly string[];
}

/** Makes a fresh file in the format that `fileName` gives. Rejects with `Refusal` if that cannot hold the clip. */
export async function exportClip(
  clip: Clip,
  fileName: string,
  options: ExportOptions = {},
): Promise<ExportedFile> {
  const target = targetFor(extensionOf(fileName));
  if (!target) {
    const known = TARGETS.map(({ extension }) => extension).join(', ');
    throw new Refusal('export', `"${fileName}" ends in none of ${known}.`);
  }
  const source = exportSourceOf(clip, fileName.replace(/^.*[/\\]/, ''), statedOf(clip));
  const exporter = await target.load();
  const { pieces, notes } = await exporter(source, options);
  return { pieces: ownBytes(pieces), notes };
}
