// The solids that stand for a figure in its present pose.
import { jointMatrix, type SkinMesh } from '../model/skin';
import type { Actor } from './actors';
import type { Mesh } from './raster/meshes';
import type { Ball, Shaft } from './raster/solids';
import { BoneSizes, slimSizes } from './scene/boneSizes';
import { ABSENT_FADE, CLIP_ROLES, type Role, type ScenePalette } from './scene/colors';
import { HEAD_HEIGHT, placeHead } from './scene/heads';
import { markerFacts } from './scene/markerFacts';
import { SCENE_UP } from './scene/sceneSpace';
import {
  type Arrow,
  CLAY,
  DERIVED_POINT,
  JOINT_SHADE,
  LINK_RADIUS,
  linkFade,
  linkRole,
  markerRadius,
  PointBodySizes,
} from './scene/shapes';
import { type Color, Matrix3, Matrix4, Quaternion, Vector3 } from './scene/three';

export type Solid = Ball | Shaft | Mesh;

const CONE_SIDES = 16;

const plain = ({ r, g, b }: Color): Mesh['material'] => ({ ...CLAY, color: [r, g, b, 1] });

function headOf(centre: Vector3, axis: Vector3, radius: number, color: Color): Ball {
  return { kind: 'ball', centre, radius, color, stretch: { axis, factor: HEAD_HEIGHT } };
}

export function arrowSolids({ base, neck, tip, direction, radii }: Arrow, color: Color): Solid[] {
  const turn = new Quaternion().setFromUnitVectors(SCENE_UP, direction);
  const outwards = Array.from({ length: CONE_SIDES }, (_, side) =>
    new Vector3().setFromCylindricalCoords(1, (2 * Math.PI * side) / CONE_SIDES, 0).applyQuaternion(turn),
  );
  const rim = outwards.map((outward) => neck.clone().addScaledVector(outward, radii.head));
  const cone: Mesh = {
    kind: 'mesh',
    positions: Float32Array.from([...rim, tip].flatMap((point) => point.toArray())),
    normals: Float32Array.from([...outwards, direction].flatMap((normal) => normal.toArray())),
    triangles: Uint32Array.from(rim.flatMap((_, side) => [side, (side + 1) % CONE_SIDES, CONE_SIDES])),
    material: plain(color),
    textures: [],
    isMirrored: false,
  };
  return [
    { kind: 'ball', centre: base, radius: radii.base, color },
    { kind: 'rod', start: base, end: neck, radius: radii.rod, color },
    cone,
  ];
}

/** Σ weight · matrix · vector, for each vertex. A position has a `w` of 1, and a normal one of 0. */
function skin(
  vectors: Float32Array,
  { influences }: SkinMesh,
  matrices: Float64Array,
  w: number,
): Float32Array {
  const perVertex = influences?.perVertex ?? 1;
  const moved = new Float32Array(vectors.length);
  for (let at = 0, slot = 0; at < vectors.length; at += 3) {
    for (let i = 0; i < perVertex; i++, slot++) {
      const weight = influences ? influences.weights[slot] : 1;
      const first = influences ? influences.bones[slot] * 16 : 0;
      for (let axis = 0, m = first; weight > 0 && axis < 3; axis++, m++) {
        const turned =
          matrices[m] * vectors[at] + matrices[m + 4] * vectors[at + 1] + matrices[m + 8] * vectors[at + 2];
        moved[at + axis] += weight * (turned + w * matrices[m + 12]);
      }
    }
  }
  return moved;
}

export class ActorSolids {
  private boneSizes?: BoneSizes;
  private readonly pointSizes?: PointBodySizes;

  /** With `isSlim`, bones are drawn among bodies. */
  constructor(
    readonly actor: Actor,
    private readonly palette: ScenePalette,
    readonly isSlim: boolean,
  ) {
    const { body } = actor.clip.placement;
    this.pointSizes = body && new PointBodySizes(actor, body);
  }

  /** Scenery that dwarfs the figure casts no shadow. */
  solids(metresPerPixel: number): { figure: Solid[]; scenery: Solid[] } {
    const { clip, source, shownParts } = this.actor;
    if (source.kind === 'markers')
      return {
        figure: this.pointSizes ? this.body(this.pointSizes, metresPerPixel) : this.markers(metresPerPixel),
        scenery: [],
      };
    const meshes = shownParts === 'bones' ? [] : (source.skin?.meshes ?? []);
    const isSceneryFramed = clip.character?.outline.some(({ joint }) => joint === -1);
    const isScenery = ({ joints }: SkinMesh): boolean => !isSceneryFramed && joints[0] === -1;
    const posed = (chosen: SkinMesh[]): Mesh[] => chosen.map((mesh) => this.mesh(mesh));
    return {
      figure: [
        ...(shownParts === 'mesh' ? [] : this.mannequin()),
        ...posed(meshes.filter((mesh) => !isScenery(mesh))),
      ],
      scenery: posed(meshes.filter(isScenery)),
    };
  }

  /** Copies, as a strip holds several poses of one actor. */
  private nodes(): Vector3[] {
    return this.actor.nodes.map((node) => node.clone());
  }

  private colorFor(role: Role): Color {
    const { colorIndex, isOutOfTime } = this.actor;
    const { colors } = this.palette;
    const color = colors[colorIndex === undefined ? role : CLIP_ROLES[colorIndex]].clone();
    return isOutOfTime ? color.lerp(colors.background, ABSENT_FADE) : color;
  }

  private colorOf(item: number): Color {
    const { clip } = this.actor;
    return this.colorFor(markerFacts(clip).roles[item] ?? clip.placement.sides[item] ?? 'centre');
  }

  private mannequin(): Solid[] {
    const { actor } = this;
    const { clip, bones, drawn } = actor;
    const nodes = this.nodes();
    if (clip.figure.kind !== 'skeleton') return [];
    if (!this.boneSizes) {
      const sizes = new BoneSizes(actor, clip.figure.skeleton.joints);
      this.boneSizes = this.isSlim ? slimSizes(sizes) : sizes;
    }
    const { boneRadii, nodeRadii, heads, inHead, nodeOwners } = this.boneSizes;
    const solids: Solid[] = [];
    bones.forEach(({ joint, endNode }, bone) => {
      const [start, end] = [nodes[joint], nodes[endNode]];
      if (!inHead[endNode])
        solids.push({ kind: 'shaft', start, end, radius: boneRadii[bone], color: this.colorOf(joint) });
    });
    nodeOwners.forEach((joint, node) => {
      if (!drawn[node] || inHead[node]) return;
      const color = this.colorOf(joint).multiplyScalar(node === joint ? JOINT_SHADE : 1);
      solids.push({ kind: 'ball', centre: nodes[node], radius: nodeRadii[node], color });
    });
    for (const head of heads) {
      const [centre, axis] = [new Vector3(), new Vector3()];
      placeHead(actor, head, centre, axis);
      solids.push(headOf(centre, axis, head.radius, this.colorOf(head.joint)));
    }
    return solids;
  }

  private body(sizes: PointBodySizes, metresPerPixel: number): Solid[] {
    const { drawn, clip } = this.actor;
    const nodes = this.nodes();
    const solids: Solid[] = [];
    clip.placement.body?.bones.forEach(({ from, to }, bone) => {
      const color = sizes.crosses[bone] ? this.colorFor('centre') : this.colorOf(from);
      if (drawn[from] && drawn[to])
        solids.push({
          kind: 'shaft',
          start: nodes[from],
          end: nodes[to],
          radius: sizes.boneRadii[bone],
          color,
        });
    });
    nodes.forEach((centre, node) => {
      const radius = sizes.nodeRadii[node] || markerRadius({ metresPerPixel }, this.actor);
      const color = this.colorOf(node).multiplyScalar(JOINT_SHADE);
      if (drawn[node]) solids.push({ kind: 'ball', centre, radius, color });
    });
    const head = sizes.head();
    if (!head) return solids;
    const color = this.colorFor('centre');
    const neck: Shaft = { kind: 'shaft', start: head.neck, end: head.centre, radius: head.neckRadius, color };
    return [...solids, neck, headOf(head.centre, head.axis, head.radius, color)];
  }

  private markers(metresPerPixel: number): Solid[] {
    const { actor, palette } = this;
    const { drawn, clip, links } = actor;
    const nodes = this.nodes();
    const { derived } = markerFacts(clip);
    const radius = markerRadius({ metresPerPixel }, actor);
    const solids: Solid[] = [];
    nodes.forEach((centre, point) => {
      if (!drawn[point]) return;
      const { scale, fade } = derived[point] ? DERIVED_POINT : { scale: 1, fade: 0 };
      const color = this.colorOf(point).lerp(palette.colors.background, fade);
      solids.push({ kind: 'ball', centre, radius: radius * scale, color });
    });
    for (const [one, other] of links) {
      if (!drawn[one] || !drawn[other]) continue;
      const color = this.colorFor(linkRole(clip, one, other)).lerp(
        palette.colors.background,
        linkFade(palette),
      );
      solids.push({ kind: 'rod', start: nodes[one], end: nodes[other], radius: radius * LINK_RADIUS, color });
    }
    return solids;
  }

  private mesh(mesh: SkinMesh): Mesh {
    const { pose, space, source, colorIndex, textures } = this.actor;
    const [forPoints, forNormals] = [0, 1].map(() => new Float64Array(mesh.joints.length * 16));
    const [matrix, bind] = [new Matrix4(), new Matrix4()];
    let isMirrored = false;
    mesh.joints.forEach((joint, bone) => {
      if (pose) jointMatrix(pose, joint, matrix.elements);
      matrix.premultiply(space.fromFile).multiply(bind.fromArray(mesh.inverseBinds, bone * 16));
      forPoints.set(matrix.elements, bone * 16);
      forNormals.set(bind.setFromMatrix3(new Matrix3().getNormalMatrix(matrix)).elements, bone * 16);
      if (bone === (mesh.influences?.bones[0] ?? 0)) isMirrored = matrix.determinant() < 0;
    });
    const own = source.kind === 'skeleton' ? source.skin?.materials[mesh.material ?? -1] : undefined;
    const material = colorIndex === undefined ? (own ?? CLAY) : plain(this.colorOf(-1));
    return {
      kind: 'mesh',
      positions: skin(mesh.positions, mesh, forPoints, 1),
      normals: mesh.normals && skin(mesh.normals, mesh, forNormals, 0),
      uvs: mesh.uvs,
      colors: material === own ? mesh.colors : undefined,
      triangles: mesh.triangles,
      material,
      textures,
      isMirrored,
    };
  }
}
