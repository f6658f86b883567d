// Models as a scene's nodes, each of which takes on the whole of its parent's transform.
import { vectorAt } from '../../model/arithmetic';
import { NO_TURN } from '../../model/skeleton';
import { SCALE_NOISE, type SceneNode, type Tracks } from '../scene/scene';
import type { Samples, Sampler } from './layers';
import type { Model } from './models';
import { asStored, createSamples, localMotion, type Motion } from './transforms';

/** `InheritType`. Under these two, a model turns along its parent's unscaled axes. */
const [SCALE_PER_AXIS, WITHOUT_PARENT_SCALE] = [0, 2];
/** A parent's scale is kept from zero, which could not be undone for its children. */
const MIN_SCALE = 1e-6;

const UNMOVED: Motion = {
  translation: new Float64Array(3),
  rotation: Float64Array.from(NO_TURN),
  scale: Float64Array.of(1, 1, 1),
};

/** A model's motion, and what it does to the scales of its children. */
interface Inheritance {
  readonly motion: Motion;
  /** The scale that it takes from above, axis by axis. */
  readonly taken: Samples;
  /** Its own scale times that. */
  readonly total: Samples;
}

function combined(a: Samples, b: Samples, combine: (a: number, b: number) => number): Samples {
  const result = createSamples(Math.max(a.length, b.length) / 3, 3);
  for (let i = 0; i < result.length; i++) result[i] = combine(a[i % a.length], b[i % b.length]);
  return result;
}

const quotient = (a: Samples, b: Samples): Samples => combined(a, b, (x, y) => x / y);

function isEven(scale: Samples): boolean {
  for (let i = 0; i < scale.length; i += 3) {
    const spread = Math.max(Math.abs(scale[i + 1] - scale[i]), Math.abs(scale[i + 2] - scale[i]));
    if (spread > SCALE_NOISE * Math.abs(scale[i])) return false;
  }
  return true;
}

function inherit(motion: Motion, type: number | undefined, parent: Inheritance | undefined): Inheritance {
  let taken = UNMOVED.scale;
  if (parent && type === SCALE_PER_AXIS) taken = parent.total;
  if (parent && type === WITHOUT_PARENT_SCALE) taken = parent.taken;
  const total = combined(motion.scale, taken, (own, above) => {
    const scale = own * above;
    return Math.abs(scale) < MIN_SCALE ? MIN_SCALE : scale;
  });
  return { motion, taken, total };
}

function nodeOf(name: string, parent: number, stored: Motion, moving: Motion, sampler: Sampler): SceneNode {
  const { count } = sampler.frames;
  const trackOf = (part: keyof Motion): Tracks[keyof Tracks] => {
    const [samples, rest] = [moving[part], stored[part]];
    if (
      samples.length === rest.length &&
      samples.every((value, i) => Math.fround(value) === Math.fround(rest[i]))
    )
      return undefined;
    sampler.reserve(rest.length);
    if (samples instanceof Float32Array) return samples;
    const track = new Float32Array(count * rest.length);
    for (let i = 0; i < track.length; i++) track[i] = samples[i % samples.length];
    return track;
  };
  const [x, y, z, w] = stored.rotation;
  return {
    name,
    parent,
    isJoint: false,
    stored: {
      translation: vectorAt(stored.translation, 0),
      rotation: [x, y, z, w],
      scale: vectorAt(stored.scale, 0),
    },
    tracks: { translation: trackOf('translation'), rotation: trackOf('rotation'), scale: trackOf('scale') },
  };
}

/**
 * A node for each model, at the same index. Just the joints, the meshes and what lies above them are sampled.
 *
 * A model that turns along its parent's unscaled axes has the transform T · Sparent⁻¹ · R · S. An even scale
 * commutes with R. An uneven one does not, so a further node between the two has T · Sparent⁻¹.
 */
export function nodesOf(
  models: readonly Model[],
  isJoint: readonly boolean[],
  sampler: Sampler,
): SceneNode[] {
  const isNeeded = models.map(({ geometry }, index) => isJoint[index] || geometry !== undefined);
  for (let index = models.length - 1; index >= 0; index--) {
    if (isNeeded[index] && models[index].parent >= 0) isNeeded[models[index].parent] = true;
  }
  const between: SceneNode[] = [];
  /** Per model: as stored, and in the take. */
  const inheritances = new Map<number, Inheritance[]>();
  const nodes = models.map(({ object, properties, parent, geometry, clusters }, index): SceneNode => {
    const stored = localMotion(properties, asStored);
    if (!isNeeded[index]) return nodeOf(object.name, parent, stored, stored, sampler);
    const moving = localMotion(properties, (name, value, order) =>
      sampler.sample(object, name, value, order),
    );
    const type = properties.number('InheritType');
    const above = inheritances.get(parent) ?? [];
    const own = [stored, moving].map((motion, i) => inherit(motion, type, above[i]));
    inheritances.set(index, own);
    let motions = own.map(({ motion, total }): Motion => ({ ...motion, scale: total }));
    let nodeAbove = parent;
    if (parent >= 0 && (type === SCALE_PER_AXIS || type === WITHOUT_PARENT_SCALE)) {
      if (above.every(({ total }) => isEven(total))) {
        motions = motions.map((motion, i) => ({ ...motion, scale: quotient(motion.scale, above[i].total) }));
      } else {
        const [rest, undoing] = motions.map(({ translation }, i) => ({
          ...UNMOVED,
          translation,
          scale: quotient(UNMOVED.scale, above[i].total),
        }));
        between.push(nodeOf(`${object.name}_unscale`, parent, rest, undoing, sampler));
        nodeAbove = models.length + between.length - 1;
        motions = motions.map((motion) => ({ ...motion, translation: UNMOVED.translation }));
      }
    }
    return {
      ...nodeOf(object.name, nodeAbove, motions[0], motions[1], sampler),
      isJoint: isJoint[index],
      hasMesh: geometry !== undefined && clusters.length === 0,
    };
  });
  return [...nodes, ...between];
}
