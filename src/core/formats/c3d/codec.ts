import type { Codec } from '../format';
import { readC3d } from './readC3d';
import { exportC3d } from './write/exportC3d';

export const c3dCodec: Codec = {
  async read(input, { encoding }) {
    const { trial, problems } = readC3d(await input.bytes(), { encoding });
    return { clip: trial, problems };
  },
  write: exportC3d,
  openToPatch: async (bytes, context) => (await import('./edits/patchC3d')).openC3dToPatch(bytes, context),
  removeSubjectDetails: async (bytes, context) =>
    (await import('./edits/patchC3d')).withoutSubjectDetails(bytes, context),
};
