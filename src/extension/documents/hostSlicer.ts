import { slicer, type MayContinue } from '../../core/model/slices';

/** Paces one piece of work on the extension host, which other extensions share. */
export function hostSlicer(isWanted: () => boolean, options?: { startsAtOnce: boolean }): MayContinue {
  return slicer(() => new Promise((resume) => setTimeout(resume)), isWanted, options);
}
