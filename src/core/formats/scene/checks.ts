import { t } from '@vscode/l10n';
import { mat3 } from 'gl-matrix';
import { toDigits } from '../../model/arithmetic';
import type { SkeletonClip } from '../../model/clip';
import { createPose, solvePose } from '../../model/kinematics';
import type { Problem } from '../../model/problem';
import { AXES } from '../../model/skeleton';
import { quotedNames } from '../text/phrases';
import { sceneProblem } from './problems';
import type { Scene } from './scene';

const SCALE_TOLERANCE = 0.01;
const USUAL_METRES = [0.05, 20] as const;

/** The joints that have children, or the most weight on some vertex. */
function movingJoints({ skeleton, skin }: SkeletonClip): Set<number> {
  const moving = new Set(skeleton.joints.map(({ parent }) => parent));
  for (const { influences, joints } of skin?.meshes ?? []) {
    const { bones = [], perVertex = 1 } = influences ?? {};
    for (let slot = 0; slot < bones.length; slot += perVertex) moving.add(joints[bones[slot]]);
  }
  return moving;
}

/** What may trouble an import, at the first frame. `scales` has, for each joint, the factor that was folded away. */
export function checkScene(scene: Scene, clip: SkeletonClip, scales: readonly number[]): Problem[] {
  if (!scene.nodes.some(({ isJoint }) => isJoint)) {
    const message =
      scene.meshCount > 0
        ? t`It has no skeleton or animation, just meshes.`
        : t`It has no skeleton, animation or mesh.`;
    return [sceneProblem('scene-still', message)];
  }
  const problems: Problem[] = [];
  if (scene.takeName === undefined)
    problems.push(sceneProblem('scene-still', t`It has no animation, just a stored pose.`));

  const { skeleton, values, unit } = clip;
  const { origins, bases } = solvePose(skeleton, values, 0, createPose(skeleton));
  const namesWhere = (test: (basis: mat3, scale: number, joint: number) => boolean): string[] =>
    skeleton.joints.filter((_, i) => test(bases?.[i] ?? mat3.create(), scales[i], i)).map(({ name }) => name);
  // A Biped mirrors the nubs that end its limbs, and those move nothing.
  const moving = movingJoints(clip);
  const mirrored = namesWhere((basis, scale, i) => moving.has(i) && mat3.determinant(basis) * scale < 0);
  if (mirrored.length > 0) {
    const message = t`Bones are mirrored by a negative scale, which engines may turn inside out: ${quotedNames(mirrored)}.`;
    problems.push(sceneProblem('scene-mirrored-bones', message));
  }
  const scaled = namesWhere((basis, scale) =>
    AXES.some((axis) => {
      const length = Math.hypot(basis[axis * 3], basis[axis * 3 + 1], basis[axis * 3 + 2]);
      return Math.abs(Math.abs(length * scale) - 1) > SCALE_TOLERANCE;
    }),
  );
  if (scaled.length > 0) {
    const message = t`Bones are scaled, by themselves or by a node above them: ${quotedNames(scaled)}.`;
    problems.push(sceneProblem('scene-scaled-bones', message));
  }

  const spans = AXES.map((axis) => {
    const along = origins.map((origin) => origin[axis]).sort((a, b) => a - b);
    return along[along.length - 1] - along[0];
  });
  const metres = Math.max(...spans) * (unit?.value.metres ?? 0);
  if (metres > 0 && (metres < USUAL_METRES[0] || metres > USUAL_METRES[1])) {
    const message = t`In the unit that the file states, the skeleton is ${toDigits(metres, 3)} m across.`;
    problems.push(sceneProblem('scene-size', message));
  }
  return problems;
}
