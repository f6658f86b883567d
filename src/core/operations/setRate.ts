import { t } from '@vscode/l10n';
import type { SkeletonClip } from '../model/clip';
import type { Repaired } from './repair';
import { requirePositive } from './requirements';

/** The same frames at another rate, so faster or slower. */
export function setRate(clip: SkeletonClip, frameRate: number): Repaired {
  requirePositive(frameRate, t`The frame rate`);
  return { clip: { ...clip, frameRate: { value: frameRate, source: 'user' } } };
}
