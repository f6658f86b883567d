export const LIMB_SIDES = ['left', 'right'] as const;
export type LimbSide = (typeof LIMB_SIDES)[number];

/** The three joints that every limb has, from the trunk outwards. */
export const LIMB_BONES = {
  leg: ['UpperLeg', 'LowerLeg', 'Foot'],
  arm: ['UpperArm', 'LowerArm', 'Hand'],
} as const;
export type LimbKind = keyof typeof LIMB_BONES;

export const FINGER_BONES = {
  thumb: ['ThumbMetacarpal', 'ThumbProximal', 'ThumbDistal'],
  index: ['IndexProximal', 'IndexIntermediate', 'IndexDistal'],
  middle: ['MiddleProximal', 'MiddleIntermediate', 'MiddleDistal'],
  ring: ['RingProximal', 'RingIntermediate', 'RingDistal'],
  little: ['LittleProximal', 'LittleIntermediate', 'LittleDistal'],
} as const;
export type Finger = keyof typeof FINGER_BONES;

export const SPINE_ROLES = ['spine', 'chest', 'upperChest'] as const;

const SIDED_BONES = [
  ...LIMB_BONES.leg,
  ...LIMB_BONES.arm,
  ...Object.values(FINGER_BONES).flat(),
  ...(['Shoulder', 'Toes', 'Eye'] as const),
];

/**
 * The humanoid bones of VRM 1.0. A role lies where its bone starts: `leftLowerLeg` is the knee, `leftFoot` the
 * ankle, and `leftShoulder` the inner end of the collarbone.
 */
export const ROLES = [
  'hips',
  ...SPINE_ROLES,
  'neck',
  'head',
  'jaw',
  ...LIMB_SIDES.flatMap((side) => SIDED_BONES.map((bone) => `${side}${bone}` as const)),
] as const;
export type Role = (typeof ROLES)[number];

export const LIMB_ROLES: readonly Role[] = LIMB_SIDES.flatMap((side) =>
  [...LIMB_BONES.leg, ...LIMB_BONES.arm].map((bone) => `${side}${bone}` as const),
);

/** A point, or the origin of a joint, whichever end of the bone the format's names stand for. */
export interface Landmark {
  /** Into `namesOf` the clip. */
  readonly index: number;
  /** The joint's first tip instead, where a chain ends with no joint, as a shank may end at the ankle. */
  readonly isTip: boolean;
}

/** One figure of a clip. Twist and helper bones, and whatever lies above the hips, have no role. */
export interface Humanoid {
  /** Those that the figure has. */
  readonly roles: ReadonlyMap<Role, Landmark>;
  /** Every joint between the hips and the neck, from below. Up to three of them have a role. */
  readonly spine: readonly Landmark[];
  /** `shape` if any limb was found without the help of its names, or of the roles that the file names. */
  readonly foundBy: 'names' | 'shape';
  /** It carries its trunk across its legs. Its forelegs or wings take the roles of arms. */
  readonly isAnimal: boolean;
}
