import { t } from '@vscode/l10n';
import type { BinaryProblem, Problem, Severity } from '../../model/problem';
import type { Opened } from '../format';

export const SCENE_PROBLEMS = {
  'scene-header': 'error',
  'scene-truncated': 'error',
  'scene-damaged': 'error',
  'scene-unsupported': 'error',
  'scene-too-large': 'error',
  'scene-side-file': 'error',
  'scene-item': 'error',
  'scene-mesh': 'warning',
  'scene-weights': 'warning',
  'scene-mirrored-bones': 'warning',
  'scene-scaled-bones': 'information',
  'scene-size': 'information',
  'scene-image': 'information',
  'scene-blend-shapes': 'information',
  'scene-empty-take': 'information',
  'scene-still': 'information',
  'scene-markers': 'information',
} as const satisfies Record<string, Severity>;

export type SceneCode = keyof typeof SCENE_PROBLEMS;

export function sceneProblem(code: SceneCode, message: string, offset = 0): BinaryProblem {
  return { code, severity: SCENE_PROBLEMS[code], message, offset };
}

/** Thrown to give up on a file. `readingScene` turns it into a problem. */
export class Unreadable extends Error {
  readonly problem: BinaryProblem;

  constructor(code: SceneCode, message: string, offset = 0) {
    super(message);
    this.problem = sceneProblem(code, message, offset);
  }
}

/** Runs a reader, which adds to `problems` as it goes and throws `Unreadable` to give up. */
export async function readingScene(
  read: (problems: Problem[]) => Opened['clip'] | Promise<Opened['clip']>,
): Promise<Opened> {
  const problems: Problem[] = [];
  try {
    return { clip: await read(problems), problems };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { problems: [...problems, error.problem] };
  }
}

export const MAX_NODES = 100_000;
const MAX_FRAMES = 1_000_000;
const MAX_SAMPLED_VALUES = 2 ** 26;

/** Call before sampling. `valuesPerFrame` is what all of the item's tracks will hold for one frame. */
export function requireSampleable(frameCount: number, valuesPerFrame: number): void {
  const maxFrames = Math.min(MAX_FRAMES, Math.floor(MAX_SAMPLED_VALUES / valuesPerFrame));
  if (frameCount <= maxFrames) return;
  throw new Unreadable(
    'scene-too-large',
    t`The animation spans ${frameCount} frames; with this many tracks, up to ${maxFrames} are read.`,
  );
}
