import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import type { SkeletonClip } from '../../model/clip';
import { setChannelRotation } from '../../model/euler';
import { Refusal } from '../../model/refusal';
import { quoted } from '../text/phrases';
import { frameChunks } from '../writing/chunks';
import type { Exporter } from '../writing/exporter';
import { float32Text } from '../writing/float32Text';
import { fpsText, lossNotes, requireSkeleton } from '../writing/notes';
import { nodeRotation, nodeTranslation, type RigNode, rigOf } from '../writing/rig/nodes';
import { withoutScale } from '../writing/rig/withoutScale';
import { toWritten } from './rowValues';
import { EXPMAP_LAYOUTS, type ExpmapLayout } from './skeletons';

/** Offsets that were rounded on their way through another file still match. */
const TOLERANCE_METRES = 1e-5;
const NO_ROTATION = new Float64Array(6);
const ownSkeletons = (): string =>
  t`Exponential-map text stores no skeleton, so it takes just the Human3.6M and CMU ones`;

/** Names do not count. A layout's `Site` may be a joint or an End Site. */
function matchLayout(clip: SkeletonClip): { layout: ExpmapLayout; nodes: readonly RigNode[] } {
  const joints = clip.skeleton.joints.map((joint) => ({ ...joint, tips: [] }));
  for (const nodes of [rigOf(clip), rigOf({ ...clip, skeleton: { ...clip.skeleton, joints } })]) {
    const layout = EXPMAP_LAYOUTS.find(
      ({ skeleton }) =>
        skeleton.joints.length === nodes.length &&
        skeleton.joints.every(({ parent }, index) => parent === nodes[index].parent),
    );
    if (!layout) continue;
    const misfit = nodes.find(
      ({ offset, slides }, index) =>
        index > 0 &&
        (slides ||
          vec3.distance(offset, layout.skeleton.joints[index].offset) * layout.unit.metres >
            TOLERANCE_METRES),
    );
    if (!misfit) return { layout, nodes };
    throw new Refusal(
      'export',
      t`${ownSkeletons()}, and the offset of ${quoted(misfit.name)} differs. Try .bvh or .npz.`,
    );
  }
  throw new Refusal('export', t`${ownSkeletons()}, and this clip has other joints. Try .bvh or .npz.`);
}

/** The same poses on the layout's skeleton, with the shortest rotation vectors. */
function onLayout(clip: SkeletonClip, nodes: readonly RigNode[], { skeleton }: ExpmapLayout): SkeletonClip {
  const values = new Float32Array(clip.frameCount * skeleton.columnCount);
  const position = new Float64Array(3);
  const rotation = new Float64Array(4);
  for (let frameIndex = 0; frameIndex < clip.frameCount; frameIndex++) {
    const start = frameIndex * skeleton.columnCount;
    values.set(nodeTranslation(clip, nodes[0], frameIndex, position), start);
    skeleton.joints.forEach((joint, index) => {
      nodeRotation(clip, nodes[index], frameIndex, rotation);
      setChannelRotation(skeleton, joint, rotation, values, start, NO_ROTATION, -joint.firstColumn);
    });
  }
  return { ...clip, skeleton, values };
}

export const exportExpmap: Exporter = (source) => {
  const clip = withoutScale(requireSkeleton(source, t`Exponential-map text`));
  const { layout, nodes } = matchLayout(clip);
  if (clip.frameCount === 0)
    throw new Refusal('export', t`Exponential-map text is rows alone, and this clip has no frames.`);
  const { columnCount } = layout.skeleton;
  const isOwn = clip.skeleton === layout.skeleton;
  const posed = isOwn ? clip : onLayout(clip, nodes, layout);
  const values = toWritten(layout, posed);

  const notes = lossNotes(clip);
  const frameRate = source.placement.frameRate.value;
  if (Math.abs(frameRate / layout.frameRate - 1) > 1e-4)
    notes.push(
      t`The text stores no frame rate: this ${fpsText(frameRate)} clip reads back as ${fpsText(layout.frameRate)}.`,
    );
  if (clip.format !== 'expmap') notes.push(t`Joint names are left out.`);
  if (layout.hasRootSteps && values.subarray(0, 6).some((value) => Math.abs(value) > 1e-5))
    notes.push(
      t`The first row's root step holds the starting place and turn; in published files it is zero.`,
    );

  const row = (frameIndex: number): string =>
    `${Array.from(values.subarray(frameIndex * columnCount, (frameIndex + 1) * columnCount), float32Text).join(',')}\n`;
  return { chunks: frameChunks('', clip.frameCount, row), notes };
};
