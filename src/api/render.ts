import { t } from '@vscode/l10n';
import { renderMovie, renderPng } from '../app/render';
import { targetOf } from '../app/retarget';
import { extensionOf } from '../core/formats';
import type { Clip } from '../core/model/clip';
import { withEvenSteps } from '../core/model/evenSteps';
import { Refusal } from '../core/model/refusal';
import type { RenderOptions } from '../core/render/options';
import { gifOf } from '../core/render/render';
import { mp4Of } from '../platform/ffmpeg';
import { findSystemFont } from '../platform/systemFonts';
import type { ExportedFile } from './write';

export interface RenderClipOptions extends RenderOptions {
  /** Further clips, overlaid or `sideBySide`. */
  readonly with?: readonly Clip[];
  /** For the legend: the clip's, then those of the further ones. By default A, B, C… */
  readonly names?: readonly string[];
  /** The motion is shown on it. */
  readonly character?: Clip;
  /** A font file, for scripts other than Latin, Greek and Cyrillic. By default one of the machine's. */
  readonly font?: Uint8Array;
}

/**
 * What `mocap render` writes, as the .png, .gif or .mp4 that `fileName` ends in. Meshes are drawn for clips that were
 * read `withSkin`. Rejects with `Refusal`.
 */
export async function renderClip(
  clip: Clip,
  fileName: string,
  options: RenderClipOptions = {},
): Promise<ExportedFile> {
  const { names = [], character, font } = options;
  const sources = [clip, ...(options.with ?? [])].map((each, index) => ({
    name: names[index] ?? String.fromCharCode(65 + index),
    clip: withEvenSteps(each).clip,
  }));
  const context = {
    character: character && targetOf({ name: '', clip: character }),
    findFont: font ? () => Promise.resolve(font) : findSystemFont,
  };
  const extension = extensionOf(fileName);
  if (extension === '.png') {
    const { bytes, notes } = await renderPng(sources, options, context);
    return { pieces: [bytes], notes: notes.map(({ message }) => message) };
  }
  if (extension !== '.gif' && extension !== '.mp4')
    throw new Refusal('bad-request', t`Expected a name that ends in .png, .gif or .mp4.`);
  const { movie, notes } = await renderMovie(sources, options, context);
  const pieces = extension === '.gif' ? gifOf(movie) : await mp4Of(movie);
  return { pieces, notes: notes.map(({ message }) => message) };
}
