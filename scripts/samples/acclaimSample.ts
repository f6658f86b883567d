/** The walk in the manner of the CMU database: its units, bone axes that are tilted, and legs apart at rest. */
import { EMPTY_SKELETON, type Joint, type Skeleton, type Vec3 } from '../../src/core/model/skeleton';
import { LENGTH_UNITS } from '../../src/core/model/units';
import { BODY, SIDES, type BodySide } from './body';
import { aboutX, aboutY, aboutZ, compose, inverse, normalize, rotate, scale } from './geometry';
import { channelsNamed, formatNumbers, frameValues } from './motionValues';
import type { Walk } from './walk';

const UNITS_PER_METRE = 1 / LENGTH_UNITS.cmu.metres;
const ROOT_ORDER = 'TX TY TZ RX RY RZ';

type Limits = readonly [min: number, max: number];

interface Bone {
  readonly name: string;
  readonly parent: string;
  /** The body's joint that the bone turns with, and the one that it ends at, if not that joint's tip. */
  readonly from: string;
  readonly to?: string;
  readonly dof?: Readonly<Record<string, Limits>>;
  readonly axis?: Vec3;
  /** Degrees about Z from the body's T-pose to this skeleton's rest pose. */
  readonly splay?: number;
}

/** Bones that each hang from the one before. */
function chain(parent: string, bones: Omit<Bone, 'parent'>[]): Bone[] {
  return bones.map((bone, i) => ({ ...bone, parent: i === 0 ? parent : bones[i - 1].name }));
}

function limbs({ name: side, sign }: BodySide): Bone[] {
  const initial = side[0].toLowerCase();
  const sided = (min: number, max: number): Limits => (sign > 0 ? [min, max] : [-max, -min]);
  const leg = { splay: 20 * sign, axis: [0, 0, 20 * sign] } as const;
  const foot = { ...leg, axis: [-90, 0, 20 * sign] } as const;
  const arm = { axis: [0, 0, -90 * sign] } as const;
  const bone = (name: string, from: string, to: string, rest: Partial<Bone>): Omit<Bone, 'parent'> => ({
    name: initial + name,
    from: side + from,
    to: to ? side + to : undefined,
    ...rest,
  });
  // prettier-ignore
  return [
    ...chain('root', [
      { name: `${initial}hipjoint`, from: 'Hips', to: `${side}UpLeg` },
      bone('femur', 'UpLeg', 'Leg', { ...leg, dof: { rx: [-125, 35], ry: [-50, 50], rz: sided(-50, 30) } }),
      bone('tibia', 'Leg', 'Foot', { ...leg, dof: { rx: [-5, 145] } }),
      bone('foot', 'Foot', 'ToeBase', { ...foot, dof: { rx: [-30, 55], ry: [-30, 30], rz: [-30, 30] } }),
      bone('toes', 'ToeBase', '', { ...foot, dof: { rx: [-75, 35] } }),
    ]),
    ...chain('thorax', [
      bone('clavicle', 'Shoulder', 'Arm', { dof: { ry: [-20, 20], rz: sided(-10, 35) } }),
      bone('humerus', 'Arm', 'ForeArm', { ...arm, dof: { rx: [-60, 135], ry: [-85, 85], rz: sided(-110, 90) } }),
      bone('radius', 'ForeArm', 'Hand', { ...arm, dof: { rx: [-5, 150] } }),
      bone('hand', 'Hand', '', { ...arm, dof: { rx: [-35, 25], rz: sided(-80, 70) } }),
    ]),
  ];
}

const SPINE_DOF = { rx: [-25, 40], ry: [-35, 35], rz: [-25, 25] } as const;

const BONES: readonly Bone[] = [
  ...chain('root', [
    { name: 'sacrum', from: 'Hips', to: 'Spine' },
    { name: 'lowerback', from: 'Spine', to: 'Spine1', dof: SPINE_DOF },
    { name: 'upperback', from: 'Spine1', to: 'Spine2', dof: SPINE_DOF },
    { name: 'thorax', from: 'Spine2', to: 'Neck', dof: SPINE_DOF },
    { name: 'neck', from: 'Neck', to: 'Head', dof: SPINE_DOF },
    { name: 'head', from: 'Head', dof: SPINE_DOF },
  ]),
  ...SIDES.flatMap(limbs),
];

const dofNames = ({ dof = {} }: Bone): string => Object.keys(dof).join(' ');

/** Channels and axes, which is all that it takes to find a frame's values. */
function channelSkeleton(): Skeleton {
  const fixed = { offset: [0, 0, 0], translation: 'add', tips: [] } as const;
  const joints: Joint[] = [
    { ...fixed, name: 'root', parent: -1, channels: channelsNamed(ROOT_ORDER), firstColumn: 0 },
  ];
  let columnCount = joints[0].channels.length;
  for (const bone of BONES) {
    const [x, y, z] = bone.axis ?? [0, 0, 0];
    const before = compose(aboutZ(z), aboutY(y), aboutX(x));
    const channels = channelsNamed(dofNames(bone));
    const parent = joints.findIndex(({ name }) => name === bone.parent);
    const firstColumn = columnCount;
    joints.push({ ...fixed, name: bone.name, parent, before, after: inverse(before), channels, firstColumn });
    columnCount += channels.length;
  }
  return { ...EMPTY_SKELETON, joints, columnCount, eulerConvention: 'extrinsic' };
}

function boneLines(bone: Bone, index: number): string[] {
  const { name, from, to, dof = {}, axis = [0, 0, 0], splay = 0 } = bone;
  const joint = BODY.find((candidate) => candidate.name === (to ?? from));
  const span = to ? joint?.offset : joint?.tip;
  if (!span) throw new Error(`The body has no end for ${name}.`);
  const limits = Object.values(dof).map(
    (range, i) => `${i === 0 ? 'limits' : '      '} (${formatNumbers(range, 1)})`,
  );
  const fields = [
    `id ${index + 1}`,
    `name ${name}`,
    `direction ${formatNumbers(normalize(rotate(aboutZ(splay), span)), 6)}`,
    `length ${formatNumbers([Math.hypot(...span) * UNITS_PER_METRE], 5)}`,
    `axis ${axis.join(' ')} XYZ`,
    ...(limits.length > 0 ? [`dof ${dofNames(bone)}`, ...limits] : []),
  ];
  return ['  begin', ...fields.map((field) => `    ${field}`), '  end'];
}

export function asfText(): string {
  const families = ['root', ...BONES.map(({ name }) => name)]
    .map((name) => [name, ...BONES.filter(({ parent }) => parent === name).map((child) => child.name)])
    .filter((family) => family.length > 1);
  return `# A sample skeleton of Mocap Workbench.
:version 1.10
:name walk
:units
  mass 1.0
  length 0.45
  angle deg
:documentation
  A generated figure, 1.75 m tall. Lengths are inches multiplied by 0.45.
:root
  order ${ROOT_ORDER}
  axis XYZ
  position 0 0 0
  orientation 0 0 0
:bonedata
${BONES.flatMap(boneLines).join('\n')}
:hierarchy
  begin
${families.map((family) => `    ${family.join(' ')}`).join('\n')}
  end
`;
}

/** A walk as AMC text for `asfText`. */
export function amcText(walk: Walk, frameCount: number, frameRate: number): string {
  const skeleton = channelSkeleton();
  const lines = [`# A generated walk for walk.asf, at ${frameRate} frames a second.`];
  lines.push(':FULLY-SPECIFIED', ':DEGREES');
  let values: number[] | undefined;
  for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
    const pose = walk.poseAt(frameIndex / frameRate);
    const rotations = BONES.map(({ from, splay = 0 }) => compose(pose[from].rotation, aboutZ(-splay)));
    const { origin, rotation } = pose.Hips;
    values = frameValues(skeleton, scale(origin, UNITS_PER_METRE), [rotation, ...rotations], values);
    lines.push(String(frameIndex + 1));
    for (const { name, parent, channels, firstColumn } of skeleton.joints) {
      const own = values.slice(firstColumn, firstColumn + channels.length);
      if (own.length > 0) lines.push(`${name} ${formatNumbers(own, parent < 0 ? 3 : 2)}`);
    }
  }
  return `${lines.join('\n')}\n`;
}
