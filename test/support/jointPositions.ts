// Joint positions by three.js, which shares no code with our readers, and a way to save them as an array.
import { AnimationMixer, Vector3 } from 'three';
import { BVHLoader } from 'three/examples/jsm/loaders/BVHLoader.js';

/** For each frame, the world position of each named joint. */
export function jointPositions(bvh: string, names: readonly string[]): number[][][] {
  const { skeleton, clip } = new BVHLoader().parse(bvh);
  const [root] = skeleton.bones;
  const mixer = new AnimationMixer(root);
  // A looping action wraps at its duration, which is the time of the last frame.
  clip.duration += 1;
  mixer.clipAction(clip).play();
  return Array.from(clip.tracks[0].times, (time) => {
    mixer.setTime(time);
    return names.map((name) => skeleton.getBoneByName(name).getWorldPosition(new Vector3()).toArray());
  });
}

export function npyOf(frames: number[][][]): Uint8Array {
  const shape = `(${frames.length}, ${frames[0].length}, 3)`;
  const header = `{'descr': '<f4', 'fortran_order': False, 'shape': ${shape}, }`.padEnd(117) + '\n';
  const values = Float32Array.from(frames.flat(2));
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}`, 'latin1'),
    Buffer.from(values.buffer),
  ]);
}

/** MotionBuilder's names for the joints of SMPL 22, in its order. */
export function smplOrder(toe: string): string[] {
  const levels = ['Hips', '*UpLeg', 'Spine', '*Leg', 'Spine1', '*Foot', 'Spine2', `*${toe}`, 'Neck'];
  return [...levels, '*Shoulder', 'Head', '*Arm', '*ForeArm', '*Hand'].flatMap((name) =>
    name.startsWith('*') ? ['Left', 'Right'].map((side) => name.replace('*', side)) : name,
  );
}
