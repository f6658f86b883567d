import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { columnsOf } from '../../model/channels';
import type { SkeletonClip } from '../../model/clip';
import { setChannelRotation } from '../../model/euler';
import type { Placement } from '../../model/placement';
import { Refusal } from '../../model/refusal';
import { type Axis, EMPTY_SKELETON, type Joint, type Vec3 } from '../../model/skeleton';
import { isSameUp } from '../../model/upAxis';
import { TEXT_LIMITS } from '../text/limits';
import { counted } from '../text/phrases';
import { frameChunks } from '../writing/chunks';
import type { Exporter } from '../writing/exporter';
import { float32Text } from '../writing/float32Text';
import { nodeNames } from '../writing/nodeNames';
import { lossNotes, rateNotes, requireSkeleton, rootStepNotes } from '../writing/notes';
import { leavesRest, nodeRotation, nodeTranslation, type RigNode, rigOf } from '../writing/rig/nodes';
import { hasOwnAxes, standOnFloor, withWorldAxes } from '../writing/rig/restPose';
import { withoutScale } from '../writing/rig/withoutScale';

/** A node as a block of the hierarchy. */
interface Block {
  readonly node: RigNode;
  readonly name: string;
  readonly hasPosition: boolean;
  /** The rotation channels; none for an End Site. */
  readonly axes: readonly Axis[];
}

/** Deeper blocks are indented no further, or a long chain's text would grow with its square. */
const DEEPEST_INDENT = 64;

function offsetOf(clip: SkeletonClip, node: RigNode): Vec3 {
  const { translation } = node.rest;
  if (clip.frameCount === 0 || node.parent < 0) return translation;
  // A position far shorter than the OFFSET would be taken for a displacement: see `holdsDisplacements`.
  const [x, y, z] = nodeTranslation(clip, node, 0, new Float64Array(3));
  return Math.hypot(x, y, z) < vec3.length(translation) / 5 ? [x, y, z] : translation;
}

function hierarchyText(clip: SkeletonClip, blocks: readonly Block[]): string {
  let text = 'HIERARCHY\n';
  const open: number[] = [];
  const write = (line: string): void => {
    text += `${'\t'.repeat(Math.min(open.length, DEEPEST_INDENT))}${line}\n`;
  };
  const closeTo = (parent: number): void => {
    while ((open.at(-1) ?? -1) !== parent) {
      open.pop();
      write('}');
    }
  };
  blocks.forEach(({ node, name, hasPosition, axes }, index) => {
    closeTo(node.parent);
    write(axes.length === 0 ? 'End Site' : `${node.parent < 0 ? 'ROOT' : 'JOINT'} ${name}`);
    write('{');
    open.push(index);
    write(`OFFSET ${offsetOf(clip, node).map(float32Text).join(' ')}`);
    const rotations = axes.map((axis) => `${'XYZ'[axis]}rotation`).join(' ');
    if (axes.length > 0)
      write(`CHANNELS ${hasPosition ? '6 Xposition Yposition Zposition' : '3'} ${rotations}`);
  });
  closeTo(-1);
  return text;
}

const ZXY: readonly Axis[] = [2, 0, 1];
/** A longer step may be a whole turn, or the half turns that come of crossing gimbal lock. */
const LONGEST_STEP_DEGREES = 90;

/** Most readers take a name as one word, and braces anywhere as structure. */
const safeName = (name: string): string => name.replace(/[\s\p{Cc}{}]+|^#|^\/\//gu, '_');

/** The joint's own angles, if BVH can take them as they are: one about each axis. */
function ownAngles(
  { skeleton }: SkeletonClip,
  { joint, before, after }: RigNode,
): { axes: Axis[]; columns: number[] } | undefined {
  if (!joint || joint.before || joint.after || before || after) return undefined;
  if (skeleton.eulerConvention !== 'intrinsic' || skeleton.angleUnit !== 'degrees') return undefined;
  const axes = joint.channels.filter(({ kind }) => kind === 'rotation').map(({ axis }) => axis);
  if (axes.length !== 3 || new Set(axes).size !== 3) return undefined;
  return { axes, columns: columnsOf(joint, ({ kind }) => kind === 'rotation') };
}

const tripleText = (values: ArrayLike<number>): string =>
  `${float32Text(values[0])} ${float32Text(values[1])} ${float32Text(values[2])}`;

/** Gives a joint's part of each row. It remembers the last angles, so frames must come in order. */
function createCellWriter(
  clip: SkeletonClip,
  { node, hasPosition, axes }: Block,
): (frameIndex: number) => string {
  const columns = ownAngles(clip, node)?.columns;
  const written: Joint = {
    name: '',
    parent: -1,
    offset: [0, 0, 0],
    channels: axes.map((axis) => ({ name: '', kind: 'rotation', axis })),
    firstColumn: 0,
    translation: 'replace',
    tips: [],
  };
  const angles = new Float64Array(3);
  const rotation = new Float64Array(4);
  const position = new Float64Array(3);
  return (frameIndex) => {
    const start = frameIndex * clip.skeleton.columnCount;
    const isNear = (column: number, i: number): boolean =>
      frameIndex === 0 || Math.abs(clip.values[start + column] - angles[i]) <= LONGEST_STEP_DEGREES;
    if (columns?.every(isNear)) for (let i = 0; i < 3; i++) angles[i] = clip.values[start + columns[i]];
    else {
      setChannelRotation(EMPTY_SKELETON, written, nodeRotation(clip, node, frameIndex, rotation), angles, 0);
      for (let i = 0; i < 3; i++) angles[i] = Math.round(angles[i] * 1e5) / 1e5;
    }
    const lead = hasPosition ? `${tripleText(nodeTranslation(clip, node, frameIndex, position))} ` : '';
    return lead + tripleText(angles);
  };
}

/** An ASF can chain more bones than a BVH reader takes, and End Sites count there too. */
function requireReadable(nodes: readonly RigNode[]): void {
  const depths: number[] = [];
  for (const { parent } of nodes) depths.push(parent < 0 ? 1 : depths[parent] + 1);
  const depth = depths.reduce((deepest, each) => Math.max(deepest, each), 0);
  const { nesting, joints } = TEXT_LIMITS;
  if (depth > nesting)
    throw new Refusal(
      'export',
      t`The BVH would be nested ${depth} deep, and reading stops at ${nesting}. Try .glb.`,
    );
  if (nodes.length > joints)
    throw new Refusal(
      'export',
      t`The BVH would have ${nodes.length} joints and End Sites, and reading stops at ${joints}. Try .glb.`,
    );
}

/** A BVH rests at zero angles. If that pose has another up axis than the motion, it is not moved onto the floor. */
function restingRig(clip: SkeletonClip, placement: Placement): readonly RigNode[] {
  const given = rigOf(clip, true);
  const { nodes, up } = standOnFloor(clip, given, placement);
  if (hasOwnAxes(clip)) return withWorldAxes(nodes);
  return isSameUp(up, placement.up.value) ? nodes : given;
}

export const exportBvh: Exporter = (source) => {
  const given = requireSkeleton(source, 'BVH');
  const clip = withoutScale(given);
  const { frameRate, unit } = source.placement;
  const nodes = restingRig(clip, source.placement);
  requireReadable(nodes);
  const { names, notes } = nodeNames(
    nodes.map(({ name, joint }) => ({ name, isFromFile: joint !== undefined })),
    safeName,
  );
  const blocks = nodes.map((node, index): Block => {
    const hasPosition = node.parent < 0 || leavesRest(node);
    const axes = node.joint || hasPosition ? (ownAngles(clip, node)?.axes ?? ZXY) : [];
    return { node, name: names[index], hasPosition, axes };
  });

  if (nodes[0].jointIndex < 0)
    notes.push(t`Many readers take one ROOT, so the roots are now under "${names[0]}".`);
  if (clip.frameCount > 0 && vec3.length(nodes[0].rest.translation) > 0)
    notes.push(
      t`The root's positions replace its OFFSET; a reader that adds the two, as three.js does, shifts the figure.`,
    );
  if (clip !== given)
    notes.push(t`BVH has no scale, so position channels keep the scaled joints' children in place.`);
  const slidingCount = blocks.filter(({ node, hasPosition }) => node.parent >= 0 && hasPosition).length;
  if (slidingCount > 0) {
    notes.push(
      t`Position channels replace OFFSET on ${counted(slidingCount, 'joint')} below the root; a reader that adds the two misplaces them.`,
    );
  }
  if (clip.skeleton.namedPoint === 'tip')
    notes.push(
      t`Each joint is at the start of the bone that it is named for; the bone's far end is its child or End Site.`,
    );
  if (clip.unit?.source === 'stated')
    notes.push(t`BVH states no unit; lengths stay as they are (${unit.value.name}).`);
  if (clip.frameCount === 0) notes.push(t`There are no frames, so the file holds just the skeleton.`);
  else notes.push(...rateNotes(source), ...rootStepNotes(clip));
  notes.push(...lossNotes(clip));

  const head = `${hierarchyText(clip, blocks)}MOTION\nFrames: ${clip.frameCount}\nFrame Time: ${1 / frameRate.value}\n`;
  const writers = blocks.filter(({ axes }) => axes.length > 0).map((block) => createCellWriter(clip, block));
  const row = (frameIndex: number): string => `${writers.map((write) => write(frameIndex)).join(' ')}\n`;
  return { chunks: frameChunks(head, clip.frameCount, row), notes };
};
