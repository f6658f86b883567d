import { CommandError, EXIT } from '../exit';
import { applyAndTell, editTrial } from './editTrial';
import { framesWithin } from './frameSpan';
import type { Output } from './output';
import { refuseSkeletonFlags } from './repairFlags';

export function isC3dName(path: string): boolean {
  return path.toLowerCase().endsWith('.c3d');
}

/** A C3D's own bytes, changed just where an edit needs it. */
export const c3dOutput: Output = {
  extensionFor: (input) => (isC3dName(input) ? '.c3d' : undefined),
  async render({ file, clip }, flags) {
    refuseSkeletonFlags(flags);
    if (flags.rate !== undefined)
      throw new CommandError('--rate cannot be written into a C3D; it applies to .json output', EXIT.usage);
    const frames = framesWithin(clip, flags.frames);
    const edited = await editTrial(file, frames, flags);
    return [(frames ? applyAndTell(edited, { kind: 'crop', frames }, flags) : edited).file.bytes];
  },
};
