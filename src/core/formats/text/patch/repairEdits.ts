import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import type { Lines, TextModel } from '../textModel';
import type { Joint } from '../../../model/skeleton';
import { sortEdits, type TextEdit } from '../../../model/textEdit';
import { columnsOf } from '../../../model/channels';
import type { Change } from '../../../model/change';
import type { SkeletonClip } from '../../../model/clip';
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
export function repairEdits(model: TextModel, lines: Lines, repaired: Change<SkeletonClip>): TextEdit[] {
  if (lacksPlaces(model, lines, repaired))
    throw new Refusal('needs-other-format', t`The text has no place for some of the filled values.`);
  const edits = [...eachRepairEdit(model, lines, repaired)];
  if (
    edits.length === 0 &&
    model.clip.format === 'expmap' &&
    repaired.clip.frameRate.value !== model.clip.frameRate.value
  )
    throw new Refusal(
      'needs-other-format',
      t`Exponential-map text has no place for a frame rate. Resample it, or convert it to BVH.`,
    );
  return edits;
}

/** Whether values were filled in where the text has no word to replace, as in a short row or for a bone without a line. */
export function lacksPlaces(model: TextModel, lines: Lines, change: Change<SkeletonClip>): boolean {
  const { held, skeleton } = model.clip;
  if (!change.fillsGaps || !held) return false;
  const { clip, frameSources, jointSources } = change;
  for (let frame = 0; frame < clip.frameCount; frame++) {
    const source = frameSources?.[frame] ?? frame;
    if (!held.subarray(source * skeleton.columnCount, (source + 1) * skeleton.columnCount).includes(1))
      continue;
    const placeCounts = skeleton.joints.map(() => 0);
    for (const { jointIndex } of model.sourceMap.valuesOf(lines, source)) placeCounts[jointIndex]++;
    const start = frame * clip.skeleton.columnCount;
    const isHomeless = (joint: Joint, index: number): boolean =>
      columnsOf(joint).filter((column) => !clip.held?.[start + column]).length >
      placeCounts[jointSources?.[index] ?? index];
    if (clip.skeleton.joints.some(isHomeless)) return true;
  }
  return false;
}

/** The same one by one, in text order: the edits of millions of frames would not fit in the heap together. */
export function* eachRepairEdit(
  model: TextModel,
  lines: Lines,
  repaired: Change<SkeletonClip>,
): Generator<TextEdit> {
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
    fillsGaps: repaired.fillsGaps,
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
  const { format, skeleton } = job.model.clip;
  const reason = FIXED_SKELETONS[format]?.();
  if (reason === undefined)
    throw new Refusal('operation', t`Repairs apply to BVH, AMC and exponential-map text.`);
  const { joints } = job.clip.skeleton;
  if (
    joints.length !== skeleton.joints.length ||
    joints.some((joint, i) => !isSameJoint(joint, skeleton.joints[i]))
  )
    throw new Refusal('needs-other-format', t`${reason} Convert the file to BVH first.`);
  if (format === 'amc') yield* sortEdits(amcRateEdits(job));
  yield* frameEdits(job);
}

function isSameJoint(a: Joint, b: Joint): boolean {
  const shapeOf = ({ parent, offset, before, after, tips, channels }: Joint): string =>
    [parent, offset, before, after, tips, channels.map(({ name }) => name)].join('|');
  return a === b || shapeOf(a) === shapeOf(b);
}
