// Which video goes with a trial: the one that the user chose, or else one that is named after it.
import type * as vscode from 'vscode';
import * as z from 'zod/mini';
import { extensionOf, readerFor, stemOf } from '../../core/formats';
import { folded } from '../../core/model/wording';
import { CONVERTED_SUFFIX } from '../../protocol/video';

const READABLE = ['.mp4', '.m4v', '.mov', '.webm', '.mkv'];
/** The others are offered too, so that their owner learns how to convert them. */
export const VIDEO_EXTENSIONS = [...READABLE, '.avi', '.wmv', '.mpg', '.mpeg', '.mts', '.m2ts', '.ogv'];

export function isVideoName(name: string): boolean {
  return !name.startsWith('.') && VIDEO_EXTENSIONS.includes(extensionOf(name));
}

const foldedStem = (name: string): string => folded(stemOf(name));

/** Capture software adds the camera and the date after a separator. */
function isNamedAfter(video: string, trial: string): boolean {
  return video.startsWith(trial) && /^(?:$|[._ -])/.test(video.slice(trial.length));
}

function rankOf(name: string): number {
  if (stemOf(name).endsWith(CONVERTED_SUFFIX)) return 0;
  return READABLE.includes(extensionOf(name)) ? 1 : 2;
}

/** Of the names in a trial's folder, its videos, with the likeliest to play first. */
export function videosOf(trialName: string, names: readonly string[]): string[] {
  const trial = foldedStem(trialName);
  // `walk_2.mp4` is of `walk_2.c3d` if there is one, and not of `walk.c3d`.
  const rivals = names
    .filter((name) => readerFor(name))
    .map(foldedStem)
    .filter((stem) => stem !== trial && isNamedAfter(stem, trial));
  return names
    .filter((name) => isVideoName(name) && isNamedAfter(foldedStem(name), trial))
    .filter((name) => !rivals.some((rival) => isNamedAfter(foldedStem(name), rival)))
    .sort((a, b) => rankOf(a) - rankOf(b) || (foldedStem(a) < foldedStem(b) ? -1 : 1));
}

const KEY_PREFIX = 'mocap.video:';

/** Files are named by their URIs. */
const STORED = z.object({
  version: z.literal(1),
  /** Absent: the one with the trial's name. */
  chosen: z.catch(z.optional(z.string()), undefined),
  /** In seconds, for each of the trial's videos. */
  offsets: z.catch(z.record(z.string(), z.catch(z.number(), 0)), {}),
});

export type VideoChoice = Omit<z.infer<typeof STORED>, 'version'>;

/** Remembers which video goes with a trial, and when each starts. */
export class VideoChoices {
  constructor(private readonly memento: vscode.Memento) {}

  get(trial: string): VideoChoice {
    const { chosen, offsets = {} } = STORED.safeParse(this.memento.get(KEY_PREFIX + trial)).data ?? {};
    return { chosen, offsets };
  }

  /** With nothing left to remember, the trial is forgotten. */
  async set(trial: string, choice: VideoChoice): Promise<void> {
    const offsets = Object.entries(choice.offsets).filter(([, seconds]) => seconds !== 0);
    const stored = { version: 1, chosen: choice.chosen, offsets: Object.fromEntries(offsets) };
    await this.memento.update(KEY_PREFIX + trial, choice.chosen || offsets.length > 0 ? stored : undefined);
  }
}
