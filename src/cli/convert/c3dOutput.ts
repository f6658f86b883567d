import { applyWithNotes, editTrial } from './editTrial';
import { framesWithin } from './frameSpan';
import type { Output } from './output';
import { refuseSkeletonFlags } from './repairFlags';

/** A C3D's own bytes, changed just where an edit needs it. */
export const c3dOutput: Output = {
  async render({ file, clip }, flags) {
    refuseSkeletonFlags(flags);
    const frames = framesWithin(clip, flags);
    const edited = await editTrial(file, frames, flags);
    return [(frames ? applyWithNotes(edited, { kind: 'crop', frames }, flags) : edited).file.bytes];
  },
};
