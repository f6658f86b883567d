import validator from 'gltf-validator';
import { Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';

/** A GLB as three.js and the Khronos validator see it. Nodes are known by their names in the file. */
export async function readGlb(bytes: Uint8Array) {
  const { issues } = await validator.validateBytes(bytes);
  const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, '');
  const nodes = new Map();
  scene.traverse((node) => nodes.set(node.userData.name, node));
  const tracks = animations[0]?.tracks ?? [];
  return {
    scene,
    nodes,
    animations,
    tracks,
    /** Errors and warnings. */
    faults: issues.messages.filter(({ severity }) => severity < 2),
    poseAt(seconds: number): void {
      for (const track of tracks) {
        const [name, property] = track.name.split('.');
        const node = scene.getObjectByName(name);
        node[property].fromArray(track.createInterpolant().evaluate(Math.fround(seconds)));
      }
      scene.updateMatrixWorld(true);
    },
  };
}

export const worldPosition = (node): number[] =>
  new Vector3().setFromMatrixPosition(node.matrixWorld).toArray();
