/** The character's shapes, around the joints of `BODY` as it stands on the floor. Those on one side are the left's. */
import { ellipsoid, type Handover, loft, pair, type Section, type Shape } from './loft';

const TRUNK: Handover[] = [['Hips'], ['Spine', 1, 1.14], ['Spine1', 1.13, 1.27], ['Spine2', 1.26, 1.38]];
const ARM: Handover[] = [['Spine2'], ['LeftArm', 0.11, 0.25], ['LeftForeArm', 0.43, 0.52], ['LeftHand', 0.7, 0.76]];
const LEG: Handover[] = [['LeftFoot'], ['LeftLeg', 0.06, 0.12], ['LeftUpLeg', 0.44, 0.55], ['Hips', 0.87, 1.02]];
const FOOT: Handover[] = [['LeftFoot'], ['LeftToeBase', 0.11, 0.16]];

/** A rounded band from one place along an axis to another: a cuff, a hem or a finger. */
function band(from: number, to: number, u: number, v: number, radiusU: number, radiusV: number): Section[] {
  const edge = Math.min(0.008, radiusU);
  const rings = [[from, 0], [from + edge / 4, 0.8], [from + edge, 1], [to - edge, 1], [to - edge / 4, 0.8], [to, 0]];
  return rings.map(([at, size]) => [at, u, v, radiusU * size, radiusV * size]);
}

const jumper = loft({
  axis: 1, joints: TRUNK, sides: 24, squareness: 2.4,
  sections: [
    [0.995, 0, 0, 0, 0],
    [1.0, 0, 0, 0.148, 0.104],
    [1.04, 0, 0, 0.16, 0.116],
    [1.13, 0, 0, 0.154, 0.114],
    [1.24, 0, 0, 0.16, 0.118],
    [1.34, 0, -0.003, 0.17, 0.12],
    [1.42, 0, -0.012, 0.178, 0.102],
    [1.475, 0, -0.018, 0.156, 0.076],
    [1.508, 0, -0.02, 0.07, 0.055],
    [1.51, 0, -0.02, 0, 0],
  ],
});

const sleeve = loft({
  axis: 0, joints: ARM,
  sections: [
    [0.08, 1.44, -0.02, 0, 0],
    [0.115, 1.442, -0.02, 0.048, 0.058],
    [0.18, 1.431, -0.02, 0.055, 0.068],
    [0.26, 1.433, -0.02, 0.058, 0.062],
    [0.37, 1.435, -0.02, 0.052, 0.053],
    [0.45, 1.435, -0.02, 0.047, 0.048],
    [0.51, 1.435, -0.02, 0.047, 0.048],
    [0.6, 1.435, -0.02, 0.045, 0.046],
    [0.675, 1.435, -0.02, 0.036, 0.039],
    [0.685, 1.435, -0.02, 0, 0],
  ],
});

const trim = [
  loft({ axis: 1, joints: TRUNK, sides: 24, steps: 1, squareness: 2.4, sections: band(0.968, 1.014, 0, 0, 0.16, 0.113) }),
  loft({ axis: 1, joints: TRUNK, steps: 1, sections: band(1.485, 1.526, 0, -0.016, 0.064, 0.066) }),
  ...pair(loft({ axis: 0, joints: ARM, steps: 1, sections: band(0.665, 0.71, 1.435, -0.02, 0.033, 0.037) })),
];

const seat = loft({
  axis: 1, joints: TRUNK, sides: 24, squareness: 2.3,
  sections: [
    [0.825, 0, -0.005, 0, 0],
    [0.845, 0, -0.006, 0.07, 0.062],
    [0.9, 0, -0.008, 0.142, 0.099],
    [0.97, 0, -0.002, 0.15, 0.104],
    [1.0, 0, 0, 0, 0],
  ],
});

const trouserLeg = loft({
  axis: 1, joints: LEG,
  sections: [
    [0.1, 0.088, 0, 0, 0],
    [0.105, 0.088, 0, 0.043, 0.047],
    [0.16, 0.088, -0.002, 0.049, 0.053],
    [0.33, 0.088, -0.008, 0.058, 0.063],
    [0.45, 0.088, 0, 0.057, 0.06],
    [0.53, 0.088, 0.003, 0.061, 0.065],
    [0.7, 0.088, 0.002, 0.075, 0.082],
    [0.84, 0.084, -0.003, 0.083, 0.094],
    [0.93, 0.076, -0.004, 0.082, 0.094],
    [0.98, 0.066, -0.002, 0.07, 0.08],
    [1.0, 0.06, 0, 0, 0],
  ],
});

const shoe = loft({
  axis: 2, joints: FOOT, squareness: 2.6,
  sections: [
    [-0.064, 0.088, 0.055, 0, 0],
    [-0.054, 0.088, 0.058, 0.032, 0.044],
    [-0.01, 0.088, 0.064, 0.046, 0.054],
    [0.05, 0.088, 0.058, 0.047, 0.048],
    [0.12, 0.088, 0.042, 0.051, 0.032],
    [0.18, 0.088, 0.036, 0.041, 0.025],
    [0.205, 0.088, 0.03, 0, 0],
  ],
});

const sole = loft({
  axis: 2, joints: FOOT, squareness: 5,
  sections: [
    [-0.069, 0.088, 0.015, 0, 0],
    [-0.06, 0.088, 0.015, 0.033, 0.014],
    [-0.015, 0.088, 0.015, 0.048, 0.015],
    [0.05, 0.088, 0.014, 0.049, 0.014],
    [0.125, 0.088, 0.013, 0.054, 0.013],
    [0.19, 0.088, 0.013, 0.041, 0.013],
    [0.211, 0.088, 0.014, 0, 0],
  ],
});

const palm = loft({
  axis: 0, joints: ARM, sides: 12, squareness: 2.5,
  sections: [
    [0.69, 1.435, -0.02, 0, 0],
    [0.7, 1.435, -0.02, 0.022, 0.027],
    [0.735, 1.435, -0.02, 0.02, 0.029],
    [0.78, 1.435, -0.02, 0.02, 0.044],
    [0.82, 1.435, -0.02, 0.014, 0.043],
    [0.832, 1.435, -0.02, 0, 0],
  ],
});

const fingers = [0.882, 0.892, 0.885, 0.868].map((tip, i) =>
  loft({ axis: 0, joints: ARM, sides: 8, steps: 1, sections: band(0.8, tip, 1.435, 0.011 - 0.0207 * i, 0.011, 0.011) }),
);

const thumb = loft({
  axis: 0, joints: ARM, sides: 8,
  sections: [
    [0.738, 1.432, -0.01, 0, 0],
    [0.762, 1.428, 0.014, 0.016, 0.022],
    [0.79, 1.424, 0.038, 0.012, 0.015],
    [0.812, 1.422, 0.05, 0.01, 0.011],
    [0.82, 1.422, 0.053, 0, 0],
  ],
});

const neck = loft({
  axis: 1, joints: [['Spine2'], ['Neck', 1.47, 1.53], ['Head', 1.54, 1.6]], steps: 1,
  sections: band(1.49, 1.62, 0, -0.014, 0.045, 0.047),
});

const head = loft({
  axis: 1, joints: [['Head']], sides: 24, squareness: 2.15,
  sections: [
    [1.543, 0, 0.036, 0, 0],
    [1.553, 0, 0.031, 0.042, 0.048],
    [1.588, 0, 0.015, 0.079, 0.086],
    [1.645, 0, 0.005, 0.096, 0.103],
    [1.705, 0, 0.002, 0.095, 0.103],
    [1.755, 0, 0, 0.062, 0.07],
    [1.772, 0, 0, 0, 0],
  ],
});

/** It lies within the head where the face shows. */
const hair = loft({
  axis: 1, joints: [['Head']], sides: 24, squareness: 2.15,
  sections: [
    [1.578, 0, -0.035, 0, 0],
    [1.595, 0, -0.036, 0.062, 0.056],
    [1.645, 0, -0.026, 0.096, 0.089],
    [1.7, 0, -0.012, 0.105, 0.107],
    [1.73, 0, 0.003, 0.102, 0.118],
    [1.765, 0, 0.006, 0.083, 0.106],
    [1.792, 0, 0.008, 0.044, 0.062],
    [1.799, 0, 0.008, 0, 0],
  ],
});

const smile = loft({
  axis: 0, joints: [['Head']], sides: 6,
  sections: [
    [-0.027, 1.607, 0.099, 0, 0],
    [-0.018, 1.6, 0.101, 0.003, 0.003],
    [0, 1.596, 0.103, 0.004, 0.003],
    [0.018, 1.6, 0.101, 0.003, 0.003],
    [0.027, 1.607, 0.099, 0, 0],
  ],
});

export interface Colouring {
  readonly name: string;
  /** sRGB. */
  readonly color: number;
  readonly roughness: number;
  readonly shapes: readonly Shape[];
}

export const FIGURE: readonly Colouring[] = [
  {
    name: 'Skin', color: 0xd9a07a, roughness: 0.7,
    shapes: [
      head,
      neck,
      ellipsoid('Head', [0, 1.634, 0.107], [0.013, 0.014, 0.014]),
      ...[ellipsoid('Head', [0.098, 1.648, 0.002], [0.011, 0.024, 0.017]), palm, thumb, ...fingers].flatMap(pair),
    ],
  },
  { name: 'Hair', color: 0x3d2a20, roughness: 0.6, shapes: [hair, ...pair(ellipsoid('Head', [0.039, 1.69, 0.099], [0.019, 0.004, 0.007]))] },
  { name: 'Face', color: 0x24191a, roughness: 0.3, shapes: [smile, ...pair(ellipsoid('Head', [0.038, 1.66, 0.099], [0.009, 0.013, 0.007]))] },
  { name: 'Jumper', color: 0xe8833a, roughness: 0.9, shapes: [jumper, ...pair(sleeve)] },
  { name: 'Trim', color: 0xf3ede2, roughness: 0.9, shapes: [...trim, ...pair(sole)] },
  { name: 'Trousers', color: 0x3f5f8f, roughness: 0.9, shapes: [seat, ...pair(trouserLeg)] },
  { name: 'Shoes', color: 0x2b9c94, roughness: 0.7, shapes: pair(shoe) },
];
