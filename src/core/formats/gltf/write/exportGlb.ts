import type { GLTF } from '@gltf-transform/core';
import { LENGTH_UNITS } from '../../../model/units';
import type { Exporter } from '../../writing/exporter';
import { rateNotes } from '../../writing/notes';
import { armatureOf } from '../../writing/rig/armature';
import { spaceNotes } from '../../writing/rig/space';
import { addArmature, addBoneKeys } from './addArmature';
import { addMarkers } from './addMarkers';
import { GlbAnimation, GlbScene } from './glbScene';
import { replaceTakes } from './replaceTakes';

const TARGET = { label: 'glTF', unit: LENGTH_UNITS.m, keyBytes: 4 };

const hasBlendShapes = ({ meshes = [] }: GLTF.IGLTF): boolean =>
  meshes.some(({ primitives }) => primitives.some(({ targets }) => targets?.length));

export const exportGlb: Exporter = async (source) => {
  const { clip, placement, name, template } = source;
  // A fresh file would lack a face's blend shapes.
  const kept = template?.clip.format === 'glb' ? await replaceTakes(source, hasBlendShapes) : undefined;
  if (kept) return kept;
  const glb = new GlbScene(name);
  const animation = new GlbAnimation(glb, clip.takeName || name, clip.frameCount, placement.frameRate.value);
  if (clip.kind === 'markers') {
    const notes = [
      ...spaceNotes(source, TARGET.label, TARGET.unit),
      ...rateNotes(source),
      ...addMarkers(glb, animation, clip, placement),
    ];
    return { chunks: [await glb.write()], notes };
  }
  const armature = armatureOf(source, TARGET);
  addBoneKeys(animation, addArmature(glb, armature), armature.bones);
  return { chunks: [await glb.write()], notes: armature.notes };
};
