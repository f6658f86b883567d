import validator from 'gltf-validator';
import { Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';

/** A GLB as three.js and the Khronos validator see it. Nodes are known by their names in the file. */
export async function readGlb(bytes: Uint8Array) {
  const { issues } = await validator.validateBytes(bytes);
  // Images need a browser. A plugin of this name takes the place of the loader's own.
  const loader = new GLTFLoader().register(() => ({
    name: 'EXT_texture_webp',
    loadTexture: async () => null,
  }));
  const { scene, animations } = await loader.parseAsync(new Uint8Array(bytes).buffer, '');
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
