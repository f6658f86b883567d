import { quat, vec3 } from 'gl-matrix';

/** Turns that take +Y to each of the six directions. */
export const TURNS = [
  { name: '+Y', degrees: [0, 0, 0] },
  { name: '+Z', degrees: [90, 0, 0] },
  { name: '-Z', degrees: [-90, 0, 0] },
  { name: '-Y', degrees: [180, 0, 0] },
  { name: '+X', degrees: [0, 0, -90] },
  { name: '-X', degrees: [0, 0, 90] },
];

export function turnVector(vector, [x, y, z], scale = 1) {
  const rotation = quat.fromEuler([0, 0, 0, 1], x, y, z);
  return vec3.transformQuat([0, 0, 0], vector, rotation).map((value) => value * scale);
}

/** The same motion in other axes and units, with nothing stated about either. */
export function turnClip(clip, degrees, scale = 1) {
  const move = (vector) => turnVector(vector, degrees, scale);
  const unstated = { ...clip, unit: undefined, up: undefined };
  if (clip.kind === 'markers') {
    return {
      ...unstated,
      forcePlates: clip.forcePlates.map((plate) => ({ ...plate, corners: plate.corners.map(move) })),
      readPositions(first, count) {
        const positions = clip.readPositions(first, count).slice();
        for (let i = 0; i < positions.length; i += 3) positions.set(move(positions.subarray(i, i + 3)), i);
        return positions;
      },
    };
  }
  // A joint above the roots carries the turn.
  const [x, y, z] = degrees;
  const before = quat.fromEuler([0, 0, 0, 1], x, y, z);
  const world = {
    name: 'world',
    parent: -1,
    offset: [0, 0, 0],
    before,
    channels: [],
    firstColumn: 0,
    tips: [],
  };
  const grow = (vector) => vector.map((value) => value * scale);
  const { joints, columnCount } = clip.skeleton;
  const isLength = joints.flatMap(({ channels, firstColumn }) =>
    channels.flatMap(({ kind }, i) => (kind === 'translation' ? [firstColumn + i] : [])),
  );
  const lengths = new Set(isLength);
  const scaled = joints.map((joint) => ({
    ...joint,
    parent: joint.parent + 1,
    offset: grow(joint.offset),
    tips: joint.tips.map(grow),
  }));
  return {
    ...unstated,
    skeleton: { ...clip.skeleton, joints: [{ ...world, translation: 'add' }, ...scaled] },
    values: clip.values.map((value, i) => (lengths.has(i % columnCount) ? value * scale : value)),
  };
}
