import {
  Color,
  type Material,
  type Mesh,
  NoBlending,
  type Object3D,
  OrthographicCamera,
  type Ray,
  ShaderMaterial,
  WebGLRenderTarget,
} from 'three';
import { activeScene } from '../../scene/sceneView';

/** Writes the mesh's number from 1 and its heaviest bone, two bytes each. */
const SHADERS = {
  vertexShader: `
    #include <skinning_pars_vertex>
    flat varying float bone;
    void main() {
      #include <skinbase_vertex>
      #include <begin_vertex>
      #include <skinning_vertex>
      #include <project_vertex>
      #ifdef USE_SKINNING
        bone = skinIndex.x;
      #else
        bone = 0.0;
      #endif
    }`,
  fragmentShader: `
    uniform float mesh;
    flat varying float bone;
    void main() {
      gl_FragColor = vec4(mod(mesh, 256.0), floor(mesh / 256.0), mod(bone, 256.0), floor(bone / 256.0)) / 255.0;
    }`,
};

const pixel = new WebGLRenderTarget(1, 1);
const BLACK = new Color(0);
/** By a mesh's index. Never disposed, as they share their few shaders. */
const idMaterials: ShaderMaterial[] = [];

/**
 * The mesh of `group` that a ray meets first, and the bone that moves it most there. It draws one pixel, as the
 * graphics card alone knows where the skinned vertices are.
 */
export function pickBone(
  group: Object3D,
  meshes: readonly Mesh[],
  { origin, direction }: Ray,
): { readonly mesh: number; readonly bone: number } | undefined {
  const view = activeScene.value;
  if (!view) return undefined;
  const { renderer, metresPerPixel: side } = view;
  const camera = new OrthographicCamera(-side / 2, side / 2, side / 2, -side / 2, 0, 2 * view.camera.far);
  camera.position.copy(origin);
  camera.lookAt(origin.clone().add(direction));

  const own = meshes.map(({ material }) => material as Material);
  meshes.forEach((mesh, index) => {
    const uniforms = { mesh: { value: index + 1 } };
    idMaterials[index] ??= new ShaderMaterial({ ...SHADERS, uniforms, blending: NoBlending });
    mesh.material = Object.assign(idMaterials[index], { side: own[index].side });
  });
  const ids = new Uint16Array(2);
  renderer.setRenderTarget(pixel);
  renderer.setClearColor(BLACK, 0);
  renderer.render(group, camera);
  renderer.readRenderTargetPixels(pixel, 0, 0, 1, 1, new Uint8Array(ids.buffer));
  renderer.setRenderTarget(null);
  meshes.forEach((mesh, index) => (mesh.material = own[index]));
  return ids[0] > 0 ? { mesh: ids[0] - 1, bone: ids[1] } : undefined;
}
