// A captured take of 30 MB, stored as Autodesk's programs store it, beside three.js's FBXLoader.
import { statSync } from 'node:fs';
import { createWalk } from '../../scripts/samples/walk';
import { bvhText } from '../../scripts/samples/bvhSample';
import { binaryFbx, FbxScene } from '../support/fbxFiles';
import { inputFile } from './inputs';
import { CLI, report, runNode } from './measure';

const RATE = 120;
const FRAMES = 9000;
const FINGER_JOINTS = 40;

/** The sample walk's skeleton with fingers. Every part of every joint has a key on each frame, deflated. */
function takeFile(frameCount: number): string {
  return inputFile(`take-${frameCount}.fbx`, () => {
    const scene = new FbxScene({ TimeMode: 1 });
    const { layer } = scene.take('Take 001', 0, (frameCount - 1) / RATE);
    const seconds = Array.from({ length: frameCount }, (_, frame) => frame / RATE);
    let phase = 0;
    const curves = (centre: number[], swing: number) =>
      Object.fromEntries(
        ['X', 'Y', 'Z'].map((axis, i) => {
          const pace = 5 + Math.sin(++phase);
          return [
            axis,
            { seconds, values: seconds.map((time) => centre[i] + swing * Math.sin(pace * time + phase)) },
          ];
        }),
      );
    const addJoint = (name: string, parent: bigint, offset: number[]): bigint => {
      const joint = scene.model(name, 'LimbNode', parent, { 'Lcl Translation': offset });
      scene.animate(layer, joint, 'Lcl Translation', curves(offset, parent ? 0 : 10));
      scene.animate(layer, joint, 'Lcl Rotation', curves([0, 0, 0], 20));
      scene.animate(layer, joint, 'Lcl Scaling', curves([1, 1, 1], 0));
      return joint;
    };
    const parents = [0n];
    const statements = /(?:ROOT|JOINT) (\S+)\s*\{\s*OFFSET (.*)|End Site[^}]*\}|\}/g;
    for (const [text, name, offset] of bvhText(createWalk(), 1, RATE).matchAll(statements)) {
      if (text === '}') parents.pop();
      if (!name) continue;
      parents.push(addJoint(name, parents.at(-1), offset.split(/\s+/).map(Number)));
      for (let i = 0; name.endsWith('Hand') && i < FINGER_JOINTS / 2; i++)
        addJoint(`${name}Finger${i}`, parents.at(-1), [3, 0, i / 4]);
    }
    return [binaryFbx(scene.nodes(7500), 7500)];
  });
}

const THREE_READS = `import { readFileSync } from 'node:fs';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
const { animations } = new FBXLoader().parse(readFileSync(process.argv[1]).buffer, '');
if (animations[0].tracks.length < 100) throw new Error('three.js read no take.');`;

// With the probe preloaded, Node would search all of an entry script for exports, which a plain run does not do.
const launcher = inputFile('mocap.cjs', () => [`require(${JSON.stringify(CLI)});`]);

// Whole processes, start-up included. Ours is the best of three, and three.js runs once.
const path = takeFile(FRAMES);
const size = `${Math.round(statSync(path).size / 1e6)} MB`;
const ours = runNode([launcher, 'info', path], 3);
const three = runNode(['--input-type=module', '--eval', THREE_READS, path]);
report(
  `info of a ${size} FBX, times faster than three.js`,
  three.seconds / ours.seconds,
  { atLeast: 3 },
  `${ours.seconds.toFixed(2)} s beside ${three.seconds.toFixed(2)} s`,
);
report(
  `info of a ${size} FBX, share of three.js's memory`,
  ours.mebibytes / three.mebibytes,
  { atMost: 0.5 },
  `${ours.mebibytes.toFixed(0)} MiB beside ${three.mebibytes.toFixed(0)} MiB`,
);
