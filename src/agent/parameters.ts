// A C3D's parameters, as `inspect` and `compare` may show them.
import { formatById, storesOf } from '../core/formats';
import type { C3dFile } from '../core/formats/c3d/c3dFile';
import { readC3d } from '../core/formats/c3d/readC3d';
import { Refusal } from '../core/model/refusal';
import type { OpenedClip, ToolCall } from './toolCall';

/** Unless the call shows subjects, it has just the parameters that are known to be technical. Throws `Refusal`. */
export async function parameterFileOf(opened: OpenedClip, call: ToolCall): Promise<C3dFile> {
  const { clip, encoding } = opened;
  let bytes = storesOf(clip).parameters ? await opened.bytes?.() : undefined;
  if (bytes && !call.showsSubjects) {
    call.mask.status.hasHidden = true;
    const codec = await formatById(clip.format)?.load();
    try {
      bytes = (await codec?.removeSubjectDetails?.(bytes, { encoding }))?.bytes;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const message =
        'The file is too damaged to tell its personal parameters, so they all need subjectDetails.';
      throw new Refusal('bad-request', message, { file: opened.file });
    }
  }
  const file = bytes && readC3d(bytes, { encoding }).file;
  if (!file) throw new Refusal('bad-request', 'Just a C3D has parameters.', { file: opened.file });
  return file;
}
