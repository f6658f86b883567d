import { t } from '@vscode/l10n';
import { type EditSource } from '../core/formats/c3d/edits/c3dEdit';
import type { C3dFile } from '../core/formats/c3d/c3dFile';
import { encodeExactly } from '../core/formats/text/encoding';
import type { MarkerTrial } from '../core/model/markerTrial';
import { Refusal } from '../core/model/refusal';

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
