import { quat } from 'gl-matrix';
import { findCounterparts } from '../../operations/skeleton/counterparts';
import {
  layoutOf,
  readRotation,
  ROTATIONS,
  TURN,
  VELOCITY_LEFT,
  writeRotation,
  type CharacterRig,
} from '../body';
import type { Take } from './take';

/**
 * The takes with left and right exchanged, on the same skeleton. Joint axes follow no common rule, so the
 * takes' mean pose is taken to be symmetric, and each joint's departure from it is reflected.
 */
export function mirrorTakes(takes: readonly Take[], { skeleton, movingJoints }: CharacterRig): Take[] {
  const { contacts, size } = layoutOf({ movingJoints });
  const slotOf = new Map(movingJoints.map((joint, slot) => [joint, slot]));
  const counterparts = findCounterparts(skeleton);
  const partners = movingJoints.map((joint, slot) => slotOf.get(counterparts[joint]) ?? slot);
  const parents = movingJoints.map((joint) => slotOf.get(skeleton.joints[joint].parent) ?? -1);
  const poses = (): quat[] => movingJoints.map(() => quat.create());
  const [facing, mirrored, means] = [poses(), poses(), poses()];
  const solve = (frames: Float32Array, frame: number): void =>
    facing.forEach((rotation, slot) => {
      readRotation(frames, frame * size + ROTATIONS + 6 * slot, rotation);
      if (parents[slot] >= 0) quat.multiply(rotation, facing[parents[slot]], rotation);
    });

  const sums = new Float32Array(6 * movingJoints.length);
  const columns = new Float32Array(sums.length);
  for (const { frames, frameCount } of takes) {
    for (let frame = 0; frame < frameCount; frame++) {
      solve(frames, frame);
      facing.forEach((rotation, slot) => writeRotation(rotation, columns, 6 * slot));
      for (let i = 0; i < sums.length; i++) sums[i] += columns[i];
    }
  }
  means.forEach((mean, slot) => readRotation(sums, 6 * slot, mean));

  const turn = quat.create();
  return takes.map((take) => {
    const frames = take.frames.slice();
    for (let frame = 0, at = 0; frame < take.frameCount; frame++, at += size) {
      solve(take.frames, frame);
      partners.forEach((partner, slot) => {
        const [x, y, z, w] = quat.multiply(turn, facing[partner], quat.conjugate(turn, means[partner]));
        quat.multiply(mirrored[slot], [x, -y, -z, w], means[slot]);
        if (parents[slot] < 0) quat.identity(turn);
        else quat.conjugate(turn, mirrored[parents[slot]]);
        writeRotation(quat.multiply(turn, turn, mirrored[slot]), frames, at + ROTATIONS + 6 * slot);
      });
      frames[at + VELOCITY_LEFT] *= -1;
      frames[at + TURN] *= -1;
      for (let part = 0; part < 4; part++)
        frames[at + contacts + part] = take.frames[at + contacts + (part ^ 2)];
    }
    const controls = take.controls.map((value, i) => (i % 2 === 0 ? value : -value));
    return {
      ...take,
      isMirrored: true,
      frames,
      controls,
      phases: take.phases.map((phase) => phase + Math.PI),
    };
  });
}
