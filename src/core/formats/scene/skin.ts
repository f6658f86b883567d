// What the readers share in making a skin: mending its weights, and saying what is left out.
import { t } from '@vscode/l10n';
import { clamp, sum } from '../../model/arithmetic';
import type { Problem } from '../../model/problem';
import type { Influences, Skin, SkinImage } from '../../model/skin';
import { signatureOf } from '../bytes';
import { quotedNames } from '../text/phrases';
import { sceneProblem } from './problems';
import { areFinite } from './scene';

/** Weights in 8 bits, or pruned by an exporter, miss one by less than this. */
const WEIGHT_TOLERANCE = 0.02;

/** Sorts and normalises each vertex's weights. Returns how many did not sum to one. */
function mendInfluences({ perVertex, bones, weights }: Influences, boneCount: number): number {
  let faults = 0;
  for (let first = 0; first < weights.length; first += perVertex) {
    let total = 0;
    for (let slot = first; slot < first + perVertex; slot++) {
      const isUsable = weights[slot] > 0 && weights[slot] < Infinity && bones[slot] < boneCount;
      const weight = isUsable ? weights[slot] : 0;
      const bone = isUsable ? bones[slot] : 0;
      let to = slot;
      for (; to > first && weights[to - 1] < weight; to--) {
        weights[to] = weights[to - 1];
        bones[to] = bones[to - 1];
      }
      weights[to] = weight;
      bones[to] = bone;
      total += weight;
    }
    if (Math.abs(total - 1) > WEIGHT_TOLERANCE) faults++;
    if (total === 0) weights[first] = 1;
    else for (let slot = first; slot < first + perVertex; slot++) weights[slot] /= total;
  }
  return faults;
}

/** In place. A vertex without any weight follows its mesh's first bone. */
export function mendWeights({ meshes }: Skin, problems: Problem[]): void {
  const faults = meshes.map(({ influences, joints }) =>
    influences ? mendInfluences(influences, joints.length) : 0,
  );
  const count = sum(faults);
  if (count === 0) return;
  const names = quotedNames([...new Set(meshes.filter((_, i) => faults[i] > 0).map(({ name }) => name))]);
  const message = t`The weights of ${count} vertices do not sum to one, in ${names}. They are scaled so that they do.`;
  problems.push(sceneProblem('scene-weights', message));
}

/** A number that is not finite would spoil the figure's size, and every file written from it. Undefined if no mesh is left. */
export function withFiniteMeshes(skin: Skin, problems: Problem[]): Skin | undefined {
  const meshes = skin.meshes.filter(
    ({ positions, inverseBinds }) => areFinite(positions) && areFinite(inverseBinds),
  );
  if (meshes.length < skin.meshes.length) {
    const kept = new Set(meshes);
    const names = quotedNames(skin.meshes.filter((mesh) => !kept.has(mesh)).map(({ name }) => name));
    problems.push(
      sceneProblem(
        'scene-mesh',
        t`Meshes with a position that is not a finite number are left out: ${names}.`,
      ),
    );
  }
  return meshes.length > 0 ? { ...skin, meshes } : undefined;
}

/** For a colour or a material's factor, which files take past 0 and 1. NaN gives 0. */
export const clampUnit = (value: number): number => clamp(value || 0, 0, 1);

const SIGNATURES = [
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/webp', /^RIFF.{4}WEBP/s],
] as const;

/** A copy of an image, if it is of a type that a browser shows. Files often state the wrong type, so the bytes decide. */
export function skinImage(name: string, bytes: Uint8Array | undefined): SkinImage | undefined {
  const head = bytes ? signatureOf(bytes) : '';
  const mimeType = SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
  return bytes && mimeType && { name, mimeType, bytes: new Uint8Array(bytes) };
}

export function absentImageProblems(names: readonly string[]): Problem[] {
  if (names.length === 0) return [];
  const message = t`Images that are absent, outside the model's folder, or not PNG, JPEG or WebP are left out: ${quotedNames(names)}.`;
  return [sceneProblem('scene-image', message)];
}

export function blendShapeProblems(meshNames: readonly string[]): Problem[] {
  if (meshNames.length === 0) return [];
  const message = t`Blend shapes are neither shown nor converted: those of ${quotedNames(meshNames)}.`;
  return [sceneProblem('scene-blend-shapes', message)];
}
