import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import type { Lines, TextModel } from '../textModel';
import type { Joint } from '../../../model/skeleton';
import { sortEdits, type TextEdit } from '../../../model/textEdit';
import { type Repaired } from '../../../operations/repair';
import { readBvhHeader } from '../../bvh/patch/bvhHeader';
import { frameEdits } from './frameEdits';
import { hierarchyEdits } from '../../bvh/patch/hierarchyEdits';
import { amcRateEdits, bvhTimingEdits } from './rateEdits';
import { refuseFindings, type RewriteJob } from './rewriteJob';

const FIXED_SKELETONS: Readonly<Record<string, (() => string) | undefined>> = {
  amc: () =>
    t`This repair changes the skeleton, and an AMC's skeleton lives in its ASF, which other motions share.`,
  expmap: () => t`This repair changes the skeleton, and exponential-map text has a fixed one.`,
};

/** The least edits that make a text hold a repaired clip. Throws `Refusal` if its format cannot. */
export function repairEdits(model: TextModel, lines: Lines, repaired: Repaired): TextEdit[] {
  return [...eachRepairEdit(model, lines, repaired)];
}

/** The same one by one, in text order: the edits of millions of frames would not fit in the heap together. */
export function* eachRepairEdit(model: TextModel, lines: Lines, repaired: Repaired): Generator<TextEdit> {
  const { clip } = repaired;
  if (clip === model.clip) return;
  refuseFindings(model, ['limit-exceeded', 'not-text', 'no-joints', 'no-skeleton']);
  const { frameCount, skeleton } = model.clip;
  if (clip.skeleton.joints.length === 0) throw new Refusal('operation', t`This repair would leave no joint.`);
  if (frameCount > 0 && (clip.frameCount === 0 || clip.skeleton.columnCount === 0))
    throw new Refusal('operation', t`This repair would leave no motion.`);
  const job: RewriteJob = {
    model,
    lines,
    clip,
    jointSources: repaired.jointSources ?? skeleton.joints.map((_, index) => index),
    frameSources: repaired.frameSources ?? Int32Array.from({ length: frameCount }, (_, index) => index),
  };
  yield* model.clip.format === 'bvh' ? bvhEdits(job) : motionEdits(job);
}

function* bvhEdits(job: RewriteJob): Generator<TextEdit> {
  const header = readBvhHeader(job);
  yield* sortEdits([...hierarchyEdits(job, header), ...bvhTimingEdits(job, header.motion)]);
  yield* frameEdits(job);
}

/** For a text that holds motion alone. */
function* motionEdits(job: RewriteJob): Generator<TextEdit> {
  const { format, skeleton, frameRate } = job.model.clip;
  const reason = FIXED_SKELETONS[format]?.();
  if (reason === undefined)
    throw new Refusal('operation', t`Repairs apply to BVH, AMC and exponential-map text.`);
  const { joints } = job.clip.skeleton;
  if (
    joints.length !== skeleton.joints.length ||
    joints.some((joint, i) => !isSameJoint(joint, skeleton.joints[i]))
  )
    throw new Refusal('operation', t`${reason} Convert the file to BVH first.`);
  if (format === 'amc') {
    yield* sortEdits(amcRateEdits(job));
    return yield* frameEdits(job);
  }
  let hasEdits = false;
  for (const edit of frameEdits(job)) {
    hasEdits = true;
    yield edit;
  }
  if (!hasEdits && job.clip.frameRate.value !== frameRate.value)
    throw new Refusal(
      'operation',
      t`Exponential-map text has no place for a frame rate. Resample it, or convert it to BVH.`,
    );
}

function isSameJoint(a: Joint, b: Joint): boolean {
  const shapeOf = ({ parent, offset, before, after, tips, channels }: Joint): string =>
    [parent, offset, before, after, tips, channels.map(({ name }) => name)].join('|');
  return a === b || shapeOf(a) === shapeOf(b);
}
