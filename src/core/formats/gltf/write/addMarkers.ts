import type { Node } from '@gltf-transform/core';
import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { frameRuns } from '../../../model/frames';
import type { MarkerTrial } from '../../../model/markerTrial';
import type { Placement } from '../../../model/placement';
import { Refusal } from '../../../model/refusal';
import { counted, listedInFull } from '../../text/phrases';
import { nodeNames } from '../../writing/nodeNames';
import { besidesMarkers } from '../../writing/notes';
import { requireRoom } from '../../writing/rig/armature';
import { Octahedra, PLAIN_MATERIAL } from '../../writing/rig/boneMesh';
import { turnToYUp } from '../../writing/rig/space';
import type { GlbAnimation, GlbScene } from './glbScene';
import { createMaterials, createPrimitive } from './meshes';

const RADIUS_METRES = 0.012;

/** Per marker: frames × 3 in glTF's space, NaN in gaps. */
function readTracks(
  trial: MarkerTrial,
  pointIndices: readonly number[],
  { unit, up }: Placement,
): Float32Array<ArrayBuffer>[] {
  const { frameCount, points } = trial;
  const tracks = pointIndices.map(() => new Float32Array(frameCount * 3));
  const turn = turnToYUp(up.value);
  const position = new Float64Array(3);
  for (const [first, count] of frameRuns(frameCount, points.length * 3)) {
    const positions = trial.readPositions(first, count);
    pointIndices.forEach((point, marker) => {
      for (let frame = 0; frame < count; frame++) {
        const at = (frame * points.length + point) * 3;
        vec3.set(position, positions[at], positions[at + 1], positions[at + 2]);
        vec3.transformQuat(position, vec3.scale(position, position, unit.value.metres), turn);
        tracks[marker].set(position, (first + frame) * 3);
      }
    });
  }
  return tracks;
}

/** In a gap the marker has a scale of zero, and waits where it was last seen. Returns whether it has a gap. */
function addKeys(animation: GlbAnimation, node: Node, track: Float32Array<ArrayBuffer>): boolean {
  const frameCount = track.length / 3;
  const isSeen = (frame: number): boolean =>
    Number.isFinite(track[frame * 3] + track[frame * 3 + 1] + track[frame * 3 + 2]);
  let lastSeen = 0;
  while (lastSeen < frameCount && !isSeen(lastSeen)) lastSeen++;
  if (lastSeen > 0) node.setScale([0, 0, 0]);
  if (lastSeen === frameCount) return true;
  const stepIndices: number[] = [];
  const scales: number[] = [];
  for (let frame = 0; frame < frameCount; frame++) {
    const scale = isSeen(frame) ? 1 : 0;
    if (scale === 1) lastSeen = frame;
    else track.copyWithin(frame * 3, lastSeen * 3, lastSeen * 3 + 3);
    if (scale === scales.at(-1)) continue;
    stepIndices.push(frame);
    scales.push(scale, scale, scale);
  }
  animation.addKeys(node.setTranslation([track[0], track[1], track[2]]), 'translation', track);
  if (stepIndices.length > 1) animation.addKeys(node, 'scale', Float32Array.from(scales), stepIndices);
  return stepIndices.length > 1;
}

/** Returns notes. */
export function addMarkers(
  glb: GlbScene,
  animation: GlbAnimation,
  trial: MarkerTrial,
  placement: Placement,
): string[] {
  const { points } = trial;
  const pointIndices = points.flatMap(({ kind }, index) => (kind === 'marker' ? [index] : []));
  if (pointIndices.length === 0)
    throw new Refusal('export', t`glTF takes markers or joints, and this clip has none.`);
  if (trial.frameCount === 0)
    throw new Refusal('export', t`The trial has no frames, so its markers have no place.`);
  requireRoom(trial.frameCount * pointIndices.length * 12, 'glTF');
  const { names, notes } = nodeNames([
    ...pointIndices.map((index) => ({ name: points[index].name, isFromFile: true })),
    { name: 'Markers', isFromFile: false },
  ]);
  const shapes = new Octahedra();
  shapes.addPoint([0, 0, 0], RADIUS_METRES);
  const shape = {
    positions: Float32Array.from(shapes.positions),
    triangles: Uint32Array.from(shapes.indices),
    material: 0,
  };
  const materials = createMaterials(glb, { materials: [PLAIN_MATERIAL], images: [] });
  const mesh = glb.document.createMesh('Marker').addPrimitive(createPrimitive(glb, shape, materials));
  const group = glb.document.createNode(names[pointIndices.length]);
  glb.scene.addChild(group);
  let gappedCount = 0;
  readTracks(trial, pointIndices, placement).forEach((track, marker) => {
    const node = glb.document.createNode(names[marker]).setMesh(mesh);
    group.addChild(node);
    if (addKeys(animation, node, track)) gappedCount++;
  });

  if (gappedCount > 0)
    notes.push(t`Gaps in ${counted(gappedCount, 'marker')} are hidden by a scale of zero.`);
  const leftOut = besidesMarkers(trial);
  if (leftOut.length > 0) notes.push(t`Left out: ${listedInFull(leftOut)}.`);
  if (trial.firstFrame !== 1) notes.push(t`Frame ${trial.firstFrame} is at time zero.`);
  return notes;
}
