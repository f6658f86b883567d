import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { pointKeys } from '../../core/analysis/links/linkEdits';
import { isSidecar, readerFor } from '../../core/formats';
import type { SkeletonClip } from '../../core/model/clip';
import type { Overrides } from '../../core/model/clipBase';
import { flawOf, type LeftOut } from '../../core/pfnn/data/oneSkeleton';
import { reasonOf } from '../../platform/reasonOf';
import { shareClip } from '../../platform/sharedMemory';
import { runInTurns } from '../../platform/turns';
import { walkFolder } from '../../platform/walkFolder';
import { holdsClip, loadClip } from '../files/clipSource';
import { walkedFiles } from '../files/uriFiles';
import type { ViewerContext } from '../viewer/viewerContext';
import type { TrainingJob } from '../worker/trainModel';

/** On a skeleton, the joint that the user names as a heel is the ankle. It takes both to count. */
function chosenAnkles({ skeleton }: SkeletonClip, { feet = [] }: Overrides): number[] | undefined {
  const keys = pointKeys(skeleton.joints);
  const ankles = ['left', 'right'].map((side) =>
    keys.findIndex((key) => feet.some((foot) => foot.side === side && foot.heel === key)),
  );
  return ankles.includes(-1) ? undefined : ankles;
}

/** The clips below a folder as saved, with what the user has said of each, ready for a worker. */
export async function readClips(
  folder: vscode.Uri,
  context: ViewerContext,
  signal: AbortSignal,
  onFile: (name: string) => void,
): Promise<Pick<TrainingJob, 'clips'> & { leftOut: readonly LeftOut[] }> {
  const clips: TrainingJob['clips'][number][] = [];
  const leftOut: LeftOut[] = [];
  // An ASF holds no motion: it is read with its AMC files.
  const accepts = (file: vscode.Uri): boolean | Promise<boolean> =>
    !isSidecar(readerFor(file.path)) && holdsClip(file, context);
  for await (const found of walkFolder(walkedFiles, folder, accepts)) {
    const { file, path: name } = found;
    onFile(name);
    const loaded = found.failure ? undefined : await loadClip(file, context, { signal });
    const { clip, problems = [], failure = found.failure } = loaded ?? {};
    signal.throwIfAborted();
    if (clip) {
      const overrides = context.overrides.get(file);
      const reason = flawOf(clip, overrides);
      const ankles = clip.kind === 'skeleton' ? chosenAnkles(clip, overrides) : undefined;
      if (reason) leftOut.push({ name, reason });
      else clips.push({ name, clip: await runInTurns(shareClip(clip)), overrides, ankles });
    } else {
      const cause = failure
        ? reasonOf(failure)
        : problems.find(({ severity }) => severity === 'error')?.message;
      leftOut.push({ name, reason: cause ? t`could not be read: ${cause}` : t`could not be read` });
    }
  }
  return { clips, leftOut };
}
