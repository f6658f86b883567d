import type { C3dEdit } from '../../../core/formats/c3d/edits/c3dEdit';
import type { Question } from './inputs';
import { askDeletion, askRename, askSwap } from './markerPrompts';
import { askFill, askFilter } from './samplePrompts';
import { askCrop, askEvent, askRemoval } from './trialPrompts';

/** Each gives nothing if the user backs out. The viewer runs the one for a kind as its command `edit.KIND`. */
export const PROMPTS: Partial<Record<C3dEdit['kind'], (question: Question) => Promise<C3dEdit | undefined>>> =
  {
    renamePoint: askRename,
    swapPoints: askSwap,
    deletePoints: askDeletion,
    addEvents: askEvent,
    crop: askCrop,
    fillGaps: askFill,
    filter: askFilter,
    removeSubjectDetails: askRemoval,
  };
