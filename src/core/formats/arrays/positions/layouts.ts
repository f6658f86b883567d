// The usual orders of joints, with their bones.
import type { UpAxis } from '../../../model/clipBase';
import type { PointSkeleton } from '../../../model/markerTrial';

/** A usual order of joints. */
export interface Layout {
  readonly name: string;
  /** Of the data set that made it common. */
  readonly frameRate: number;
  readonly up: UpAxis;
  readonly names: readonly string[];
  /** From, to, and a rough adult length in centimetres. A bone comes before those that it carries. */
  readonly bones: readonly (readonly [number, number, number])[];
  readonly head: PointSkeleton['head'];
}

interface LayoutSpec extends Pick<Layout, 'name' | 'frameRate' | 'up'> {
  /** In stored order. `L` and `R` stand for `left_` and `right_`. */
  readonly joints: string;
  /** Joints with the lengths between them. `*` stands for each side. */
  readonly chains: readonly string[];
  readonly head: { readonly at: string; readonly neck: string; readonly isBase: boolean };
}

function layoutOf({ joints, chains, head, ...facts }: LayoutSpec): Layout {
  const short = joints.split(' ');
  const indicesOf = (list: string): number[] => list.split(' ').map((name) => short.indexOf(name));
  const bones = chains
    .flatMap((chain) => (chain.includes('*') ? ['L', 'R'].map((side) => chain.replaceAll('*', side)) : chain))
    .flatMap((chain) => {
      const [words, indices] = [chain.split(' '), indicesOf(chain)];
      return words.flatMap((word, at) =>
        at % 2 ? [[indices[at - 1], indices[at + 1], Number(word)] as const] : [],
      );
    });
  return {
    ...facts,
    names: short.map((name) => name.replace('L', 'left_').replace('R', 'right_')),
    bones,
    head: { at: indicesOf(head.at), neck: indicesOf(head.neck), isBase: head.isBase },
  };
}

const Y_UP: UpAxis = { axis: 1, sign: 1 };
const Z_UP: UpAxis = { axis: 2, sign: 1 };

const SMPL: LayoutSpec = {
  name: 'SMPL 22',
  frameRate: 20,
  up: Y_UP,
  joints:
    'pelvis Lhip Rhip spine1 Lknee Rknee spine2 Lankle Rankle spine3 Lfoot Rfoot neck Lcollar Rcollar head ' +
    'Lshoulder Rshoulder Lelbow Relbow Lwrist Rwrist',
  chains: [
    'pelvis 11 *hip 38 *knee 40 *ankle 14 *foot',
    'pelvis 12 spine1 14 spine2 6 spine3 21 neck 9 head',
    'spine3 14 *collar 11 *shoulder 26 *elbow 26 *wrist',
  ],
  head: { at: 'head', neck: 'neck', isBase: true },
};

const SMPL_24: LayoutSpec = {
  ...SMPL,
  name: 'SMPL 24',
  frameRate: 30,
  joints: `${SMPL.joints} Lhand Rhand`,
  chains: [...SMPL.chains, '*wrist 9 *hand'],
};

const FINGERS = ['index', 'middle', 'pinky', 'ring', 'thumb'];
const bothSides = (joints: readonly string[]): string =>
  ['L', 'R'].flatMap((side) => joints.map((joint) => side + joint)).join(' ');
const FINGER_JOINTS = bothSides(FINGERS.flatMap((finger) => [1, 2, 3].map((number) => finger + number)));

const SMPL_H: LayoutSpec = {
  ...SMPL_24,
  name: 'SMPL-H 52',
  joints: `${SMPL.joints} ${FINGER_JOINTS}`,
  chains: [
    ...SMPL.chains,
    ...FINGERS.map(
      (finger) => `*wrist ${finger === 'thumb' ? 4 : 9} *${finger}1 3 *${finger}2 2 *${finger}3`,
    ),
  ],
};

const SMPL_X: LayoutSpec = {
  ...SMPL_H,
  name: 'SMPL-X 55',
  joints: `${SMPL.joints} jaw Leye Reye ${FINGER_JOINTS}`,
  chains: [...SMPL_H.chains, 'head 2 jaw', 'head 9 *eye'],
};

/** The points of the mesh that the smplx package appends to a model's joints. */
const SURFACE_POINTS =
  `nose Reye_surface Leye_surface Rear Lear ${bothSides(['big_toe', 'small_toe', 'heel'])} ` +
  bothSides(['thumb', 'index', 'middle', 'ring', 'pinky'].map((finger) => `${finger}_tip`));
const SURFACE_CHAINS = ['head 12 nose', '*foot 7 *big_toe', '*foot 6 *small_toe', '*ankle 9 *heel'];

const MMM: LayoutSpec = {
  name: 'MMM 21',
  frameRate: 12.5,
  up: Z_UP,
  joints: `pelvis spine1 spine2 neck head ${bothSides(['shoulder', 'elbow', 'wrist'])} ${bothSides(['hip', 'knee', 'ankle', 'foot', 'toe'])}`,
  chains: [
    'pelvis 9 *hip 42 *knee 42 *ankle 6 *foot 8 *toe',
    'pelvis 10 spine1 15 spine2 20 neck 6 head',
    'neck 18 *shoulder 30 *elbow 25 *wrist',
  ],
  head: SMPL.head,
};

/** As KIT-ML is passed around for text-to-motion, it is a mirror image of the MMM captures that it comes from. */
const KIT: LayoutSpec = {
  ...MMM,
  name: 'KIT 21',
  up: Y_UP,
  joints: MMM.joints.replace(/[LR]/g, (side) => (side === 'L' ? 'R' : 'L')),
};

const withSurface = (
  name: string,
  spec: LayoutSpec,
  tip: (finger: string) => string,
  faceCount = 0,
): LayoutSpec => ({
  ...spec,
  name,
  joints: [
    spec.joints,
    SURFACE_POINTS,
    ...Array.from({ length: faceCount }, (_, index) => `face_${index}`),
  ].join(' '),
  chains: [...spec.chains, ...SURFACE_CHAINS, ...FINGERS.map((finger) => `${tip(finger)} *${finger}_tip`)],
});
const lastBone = (finger: string): string => `*${finger}3 2`;

const OTHER_SPECS: readonly LayoutSpec[] = [
  SMPL_24,
  SMPL_H,
  SMPL_X,
  withSurface('SMPL 45', SMPL_24, () => '*hand 9'),
  withSurface('SMPL-H 73', SMPL_H, lastBone),
  withSurface('SMPL-X 127', SMPL_X, lastBone, 51),
  withSurface('SMPL-X 144', SMPL_X, lastBone, 68),
  {
    name: 'Human3.6M 17',
    frameRate: 50,
    up: Z_UP,
    joints:
      'pelvis Rhip Rknee Rankle Lhip Lknee Lankle spine thorax nose head ' +
      'Lshoulder Lelbow Lwrist Rshoulder Relbow Rwrist',
    chains: [
      'pelvis 13 *hip 45 *knee 45 *ankle',
      'pelvis 24 spine 25 thorax 12 nose 12 head',
      'thorax 15 *shoulder 28 *elbow 25 *wrist',
    ],
    head: { at: 'nose head', neck: 'thorax', isBase: false },
  },
  {
    name: 'Human3.6M 32',
    frameRate: 50,
    up: Z_UP,
    joints:
      'pelvis Rhip Rknee Rankle Rtoe Rtoe_end Lhip Lknee Lankle Ltoe Ltoe_end spine_base spine thorax nose head ' +
      'Lcollar Lshoulder Lelbow Lwrist Lthumb Lthumb_end Lhand Lhand_end ' +
      'Rcollar Rshoulder Relbow Rwrist Rthumb Rthumb_end Rhand Rhand_end',
    chains: [
      'pelvis 13 *hip 45 *knee 45 *ankle 16 *toe 7 *toe_end',
      'pelvis 0 spine_base 24 spine 25 thorax 12 nose 12 head',
      'thorax 0 *collar 15 *shoulder 28 *elbow 25 *wrist 0 *thumb 10 *thumb_end',
      '*wrist 11 *hand 0 *hand_end',
    ],
    head: { at: 'nose head', neck: 'thorax', isBase: false },
  },
  {
    name: 'OpenPose 25',
    frameRate: 30,
    up: Y_UP,
    joints:
      'nose neck Rshoulder Relbow Rwrist Lshoulder Lelbow Lwrist pelvis Rhip Rknee Rankle Lhip Lknee Lankle ' +
      `Reye Leye Rear Lear ${bothSides(['big_toe', 'small_toe', 'heel'])}`,
    chains: [
      'pelvis 10 *hip 42 *knee 42 *ankle 18 *big_toe',
      'pelvis 50 neck 22 nose 5 *eye 9 *ear',
      'neck 17 *shoulder 28 *elbow 25 *wrist',
      '*ankle 16 *small_toe',
      '*ankle 7 *heel',
    ],
    head: { at: 'Lear Rear', neck: 'neck', isBase: false },
  },
  {
    name: 'Kinect 25',
    frameRate: 30,
    up: Y_UP,
    joints:
      `pelvis spine neck head ${bothSides(['shoulder', 'elbow', 'wrist', 'hand'])} ` +
      `${bothSides(['hip', 'knee', 'ankle', 'foot'])} chest ${bothSides(['hand_tip', 'thumb'])}`,
    chains: [
      'pelvis 8 *hip 38 *knee 38 *ankle 13 *foot',
      'pelvis 29 spine 21 chest 7 neck 13 head',
      'chest 17 *shoulder 26 *elbow 23 *wrist 7 *hand 7 *hand_tip',
      '*hand 5 *thumb',
    ],
    head: { at: 'head', neck: 'neck', isBase: false },
  },
  {
    name: 'COCO 17',
    frameRate: 30,
    up: Y_UP,
    joints:
      'nose Leye Reye Lear Rear Lshoulder Rshoulder Lelbow Relbow Lwrist Rwrist Lhip Rhip Lknee Rknee Lankle Rankle',
    chains: [
      'Lshoulder 34 Rshoulder',
      'Lhip 22 Rhip',
      '*shoulder 50 *hip 42 *knee 42 *ankle',
      '*shoulder 28 *elbow 25 *wrist',
      'nose 5 *eye 9 *ear',
    ],
    head: { at: 'Lear Rear', neck: 'Lshoulder Rshoulder', isBase: false },
  },
];

export const SMPL_LAYOUT = layoutOf(SMPL);
export const KIT_LAYOUT = layoutOf(KIT);
export const LAYOUTS = [SMPL_LAYOUT, ...OTHER_SPECS.map(layoutOf), KIT_LAYOUT, layoutOf(MMM)];

export function isUsualCount(jointCount: number): boolean {
  return LAYOUTS.some(({ names }) => names.length === jointCount);
}
