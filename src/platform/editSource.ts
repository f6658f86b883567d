import { t } from '@vscode/l10n';
import { EditRefused, type EditSource } from '../core/c3dEdits/c3dEdit';
import type { C3dFile } from '../core/formats/c3d/c3dFile';
import type { MarkerTrial } from '../core/model/markerTrial';
import { encodeText } from './node/encodeText';

/** Readies a C3D for editing. New text is written in the encoding that it was read with. */
export function editSourceOf(file: C3dFile, trial: MarkerTrial): EditSource {
  const decoder = new TextDecoder(file.encoding);
  const encodeExactly = (text: string): Uint8Array => {
    const bytes = encodeText(text, decoder.encoding);
    if (decoder.decode(bytes) === text) return bytes;
    throw new EditRefused(
      t`"${text}" cannot be written in ${file.encoding}, the encoding of this file's text.`,
    );
  };
  return { file, trial, encodeText: encodeExactly };
}
