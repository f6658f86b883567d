// Puts a take into a GLB or a VRM and leaves the rest as it is: blend shapes, toon materials, springs, licence terms.
import type { GLTF } from '@gltf-transform/core';
import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import { TRANSFORM_PARTS } from '../../scene/scene';
import { nodeTracks } from '../../scene/sceneClip';
import type { Exported, Exporter, ExportSource } from '../../writing/exporter';
import { lossNotes, rateNotes, requireSkeleton } from '../../writing/notes';
import { requireRoom } from '../../writing/rig/armature';
import { glbOf, readContainer } from '../read/container';
import { sceneNodes } from '../read/nodes';
import { FLOAT, parseMotion } from '../read/schema';
import { everyFrame, keyTimes } from './glbScene';

/**
 * Undefined if the clip is not on the nodes of its template, or the template is not whole in one file or lacks what
 * `isWorthKeeping` looks for.
 */
export async function replaceTakes(
  source: ExportSource,
  isWorthKeeping: (json: GLTF.IGLTF) => boolean = () => true,
): Promise<Exported | undefined> {
  const bytes = await source.template?.bytes?.();
  if (!bytes) return undefined;
  const container = readContainer(bytes, []);
  const [json, binary] = [container.json as GLTF.IGLTF, container.binary ?? new Uint8Array()];
  const { buffers = [{ byteLength: 0 }], images = [], bufferViews = [], accessors = [] } = json;
  const hasSideFiles = [...buffers, ...images].some(({ uri }) => uri && !uri.startsWith('data:'));
  if (hasSideFiles || buffers[0].uri || binary.length < buffers[0].byteLength || !isWorthKeeping(json))
    return undefined;
  const clip = requireSkeleton(source, 'glTF');
  requireRoom(clip.values.length * 4, 'glTF');
  const given = sceneNodes(parseMotion(json), new Map());
  const tracks = nodeTracks(given, clip);
  if (!tracks) return undefined;
  // glTF allows no matrix on a node that has keys.
  const nodes = json.nodes?.map(({ matrix, ...node }, index) =>
    matrix && tracks.has(index) ? { ...node, ...given[index].stored } : { ...node, matrix },
  );

  const parts = [binary, new Uint8Array(-binary.length & 3)];
  let byteOffset = binary.length + parts[1].length;
  function addAccessor(keys: Float32Array, type: GLTF.AccessorType, bounds?: object): number {
    const bufferView = bufferViews.push({ buffer: 0, byteOffset, byteLength: keys.byteLength }) - 1;
    parts.push(new Uint8Array(keys.buffer));
    byteOffset += keys.byteLength;
    return accessors.push({ bufferView, componentType: FLOAT, count: clip.frameCount, type, ...bounds }) - 1;
  }
  const times = keyTimes(everyFrame(clip.frameCount), source.placement.frameRate.value);
  const input = addAccessor(times, 'SCALAR', { min: [0], max: [times.at(-1)] });
  const take: GLTF.IAnimation = { name: clip.takeName || source.name, samplers: [], channels: [] };
  for (const [node, keys] of tracks)
    for (const path of TRANSFORM_PARTS) {
      if (!keys[path]) continue;
      const output = addAccessor(Float32Array.from(keys[path]), path === 'rotation' ? 'VEC4' : 'VEC3');
      take.channels.push({ sampler: take.samplers.push({ input, output }) - 1, target: { node, path } });
    }
  buffers[0].byteLength = byteOffset;
  return {
    chunks: glbOf({ ...json, nodes, buffers, bufferViews, accessors, animations: [take] }, parts),
    notes: [...rateNotes(source), ...lossNotes(clip)],
  };
}

export const exportVrm: Exporter = async (source) => {
  const exported = source.template?.clip.format === 'vrm' ? await replaceTakes(source) : undefined;
  if (exported) return exported;
  const extension = '.vrm';
  throw new Refusal(
    'export',
    t`A ${extension} file can be copied, but not written with changes. Convert it to another format.`,
  );
};
