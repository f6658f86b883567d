// A 500 MB BVH, beside the 45 MB one. Each is loaded by `ClipLoader` in a process of its own (this file, given a
// path), which solves the last frame's pose. Memory is the peak resident set. The file repeats one walk, so that pose
// must be the one that three.js gives for the last frame of a single repeat.
import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { createPose, solvePose } from '../../src/core/model/kinematics';
import { walkBvh } from './inputs';
import { loadClip } from './loadClip';
import { report, runNode } from './measure';

type Positions = Record<string, number[]>;

async function lastPoseByThree(file: string): Promise<Positions> {
  const { Vector3 } = await import('three');
  const { BVHLoader } = await import('three/addons/loaders/BVHLoader.js');
  const { skeleton, clip } = new BVHLoader().parse(readFileSync(file, 'utf8'));
  for (const track of clip.tracks) {
    const [name, property] = track.name.split('.');
    const bone = skeleton.getBoneByName(name)!;
    bone[property as 'position' | 'quaternion'].fromArray(
      track.values,
      track.values.length - track.getValueSize(),
    );
  }
  return Object.fromEntries(
    skeleton.bones.map((bone) => [bone.name, bone.getWorldPosition(new Vector3()).toArray()]),
  );
}

async function checkLastPose(file: string, expected: Positions): Promise<void> {
  const { skeleton, values, frameCount } = await loadClip(file);
  const { origins } = solvePose(
    skeleton,
    values,
    (frameCount - 1) * skeleton.columnCount,
    createPose(skeleton),
  );
  skeleton.joints.forEach(({ name }, index) => {
    const distance = Math.hypot(...expected[name].map((value, axis) => value - origins[index][axis]));
    assert.ok(distance < 1e-3, `${name} is ${distance} away`);
  });
}

async function compareSizes(): Promise<void> {
  const expected = JSON.stringify(await lastPoseByThree(walkBvh(0)));
  const [usual, huge] = [45, 500].map((megabytes) => {
    const file = walkBvh(megabytes);
    return { ...runNode([process.argv[1], file, expected]), bytes: statSync(file).size };
  });
  const larger = Number((huge.bytes / usual.bytes).toFixed(1));
  const what = `500 MB BVH to its last pose, with ${larger} times the bytes`;
  const times = `${huge.seconds.toFixed(2)} s beside ${usual.seconds.toFixed(2)} s`;
  const sizes = `${huge.mebibytes.toFixed(0)} MiB beside ${usual.mebibytes.toFixed(0)} MiB`;
  report(`${what}, time`, huge.seconds / usual.seconds, { atMost: Math.floor(larger * 1.2) }, times);
  report(`${what}, memory`, huge.mebibytes / usual.mebibytes, { atMost: Math.floor(larger) }, sizes);
}

const [file, expected] = process.argv.slice(2);
await (file ? checkLastPose(file, JSON.parse(expected)) : compareSizes());
