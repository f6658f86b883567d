import { t } from '@vscode/l10n';
import { type EditSource } from './c3dEdit';
import type { C3dFile } from '../c3dFile';
import { readC3d } from '../readC3d';
import { encodeExactly } from '../../text/encoding';
import type { MarkerTrial } from '../../../model/markerTrial';
import { Refusal } from '../../../model/refusal';

/** Readies a C3D for editing. New text is written in the encoding that it was read with. */
export function editSourceOf(file: C3dFile, trial: MarkerTrial): EditSource {
  const encodeText = (text: string): Uint8Array => {
    const bytes = encodeExactly(text, file.encoding);
    if (bytes) return bytes;
    throw new Refusal(
      'edit',
      t`"${text}" cannot be written in ${file.encoding}, the encoding of this file's text.`,
    );
  };
  return { file, trial, encodeText };
}

/** Throws `Refusal` for bytes that are no C3D file, so that no edit can leave such. */
export function openForEdit(bytes: Uint8Array, encoding?: string): EditSource {
  const { file, trial } = readC3d(bytes, { encoding });
  if (!file || !trial) throw new Refusal('edit', t`The edit would leave a file that cannot be read.`);
  return editSourceOf(file, trial);
}
