import { Bone, Group, Matrix4, Mesh, Skeleton, SkinnedMesh, Sphere } from 'three';
import { jointMatrix } from '../../../src/core/model/skin';
import { CLAY } from '../../../src/core/render/scene/shapes';
import { type MeshBinding, unpack } from '../../../src/protocol/character';
import type { Figure } from '../../figure/figure';
import { itemColor } from '../../scene/itemColor';
import type { Layer } from '../../scene/layer';
import { edgeColor, Materials } from './materials';
import type { Model } from './model';
import { pickBone } from './pickBone';
import { downloads, drawnModelOf } from './state';

const AT_ORIGIN = new Sphere();

/** A model's meshes on one figure's joints. */
class BoundMeshes {
  readonly meshes: readonly Mesh[];
  /** By joint. They stand outside the scene's tree, and are given their world matrices. */
  private readonly bones = new Map<number, Bone>();
  private readonly skeletons: readonly Skeleton[];

  constructor(
    readonly model: Model,
    readonly bindings: readonly MeshBinding[],
  ) {
    this.skeletons = bindings.map(({ joints, inverseBinds }) => {
      for (const joint of joints) if (!this.bones.has(joint)) this.bones.set(joint, new Bone());
      return new Skeleton(
        joints.flatMap((joint) => this.bones.get(joint) ?? []),
        joints.map((_, bone) => new Matrix4().fromArray(inverseBinds, bone * 16)),
      );
    });
    this.meshes = model.geometries.map((geometry, index) => {
      const mesh = geometry.hasAttribute('skinIndex') ? new SkinnedMesh(geometry) : new Mesh(geometry);
      // Sorting by depth would otherwise skin every vertex on the processor, to find a sphere around them.
      if (mesh instanceof SkinnedMesh)
        Object.assign(mesh, { skeleton: this.skeletons[index], boundingSphere: AT_ORIGIN });
      return Object.assign(mesh, { matrixAutoUpdate: false, frustumCulled: false });
    });
  }

  pose({ pose, space }: Figure): void {
    if (!pose) return;
    for (const [joint, { matrixWorld }] of this.bones) {
      jointMatrix(pose, joint, matrixWorld.elements);
      matrixWorld.premultiply(space.fromFile);
    }
    this.meshes.forEach((mesh, index) => {
      const { bones, boneInverses } = this.skeletons[index];
      const bone = mesh instanceof SkinnedMesh ? mesh.geometry.attributes.skinIndex.getX(0) : 0;
      mesh.matrix.multiplyMatrices(bones[bone].matrixWorld, boneInverses[bone]);
      // Bones alone place a skinned mesh. Its own matrix just tells three.js whether they turn it inside out.
      if (mesh instanceof SkinnedMesh) mesh.matrix.makeScale(mesh.matrix.determinant() < 0 ? -1 : 1, 1, 1);
      mesh.matrixWorldNeedsUpdate = true;
    });
  }

  dispose(): void {
    for (const skeleton of this.skeletons) skeleton.dispose();
  }
}

/** The figure's meshes: in their own colours and textures, or in its clip's colour in a comparison. */
export function characterLayer(figure: Figure): Layer | undefined {
  const { character } = figure.clip;
  if (!character) return undefined;
  const isSceneryFramed = character.outline.some(({ joint }) => joint === -1);
  const object = new Group();
  const clay = new Materials([]);
  let clayMaterials: ReturnType<Materials['create']>[] | undefined;
  let bound: BoundMeshes | undefined;

  return {
    object,

    update(frame) {
      const model = drawnModelOf(figure);
      const bindings = downloads.bytesOf(character.bindings);
      object.visible = model !== undefined && !figure.isConcealed;
      if (!model || !bindings || !object.visible) return;
      if (bound?.model !== model) {
        bound?.dispose();
        bound = new BoundMeshes(model, unpack<MeshBinding[]>(bindings));
        object.clear();
        for (const mesh of bound.meshes) object.add(mesh);
      }
      bound.pose(figure);
      edgeColor.copy(frame.palette.colors.foreground);

      const { colorIndex } = figure;
      if (colorIndex !== undefined) {
        clayMaterials ??= model.geometries.map((geometry) => clay.create(CLAY, geometry));
        for (const { color } of clayMaterials) color.copy(itemColor(frame, figure, -1));
      }
      const materials = colorIndex === undefined ? model.materials : clayMaterials;
      bound.meshes.forEach((mesh, index) => {
        mesh.material = materials?.[index] ?? mesh.material;
        // The sun's shadow reaches just around the figures, and that of a floor or a room would cover it all.
        mesh.castShadow = isSceneryFramed || bound?.bindings[index].joints[0] !== -1;
      });
    },

    pick(picker) {
      // Bones are drawn in front of the meshes.
      if (!bound || !object.visible || picker.index !== undefined) return;
      const hit = pickBone(object, bound.meshes, picker.ray);
      const joint = hit && bound.bindings[hit.mesh].joints[hit.bone];
      if (joint !== -1) picker.index = joint;
    },

    dispose() {
      bound?.dispose();
      clay.dispose();
    },
  };
}
