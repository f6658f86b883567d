// Reads a file that can hold a character. Meshes are slow to decode, and a reader cannot pause.
import { type Outline, outlineOf } from '../../core/analysis/placement/outline';
import type { Problem } from '../../core/model/problem';
import type { Skin } from '../../core/model/skin';
import { runAtOnce } from '../../core/model/slices';
import { ClipLoader } from '../../platform/clipLoader';
import { digestOf } from '../../platform/digest';
import { type SharedClip, shareClip, shareJoined } from '../../platform/sharedMemory';
import { type FileRequest, workerFiles } from '../../platform/workerFiles';
import { type CharacterBlobs, pack, type WireBlob } from '../../protocol/character';

/** A character, ready for the viewer. */
export interface Character extends CharacterBlobs {
  readonly outline: Outline;
  /** By each blob's id. */
  readonly bytes: ReadonlyMap<string, Uint8Array>;
}

export interface SceneRequest {
  readonly item?: number | string;
  readonly encoding?: string;
  /** The meshes as the clip's `skin`, to be saved, or as a `character`, to be shown. Absent: the motion alone. */
  readonly meshes?: 'skin' | 'character';
}

export interface SceneReading {
  readonly clip?: SharedClip;
  readonly character?: Character;
  readonly problems: readonly Problem[];
  readonly sideFiles?: readonly string[];
  readonly failure?: Error;
}

export function characterOf(skin: Skin): Character {
  const bytes = new Map<string, Uint8Array>();
  const blobOf = (pieces: readonly Uint8Array[]): WireBlob => {
    const whole = shareJoined(pieces);
    const id = digestOf(whole);
    bytes.set(id, whole);
    return { id, byteCount: whole.length };
  };
  const meshes = skin.meshes.map((mesh) => ({ ...mesh, joints: undefined, inverseBinds: undefined }));
  return {
    bindings: blobOf(pack(skin.meshes.map(({ joints, inverseBinds }) => ({ joints, inverseBinds })))),
    shapes: blobOf(pack({ meshes, materials: skin.materials })),
    images: skin.images.map((image) => blobOf([image.bytes])),
    outline: outlineOf(skin),
    bytes,
  };
}

export async function readScene(
  path: string,
  { item, encoding, meshes }: SceneRequest,
  request?: FileRequest,
): Promise<SceneReading> {
  const loader = new ClipLoader(workerFiles(request), { item, encoding, withSkin: meshes !== undefined });
  const { clip, problems, sideFiles, failure } = await loader.load(path);
  const found = { problems, sideFiles, failure };
  if (meshes !== 'character' || clip?.kind !== 'skeleton' || !clip.skin)
    return { ...found, clip: clip && runAtOnce(shareClip(clip)) };
  return {
    ...found,
    clip: runAtOnce(shareClip({ ...clip, skin: undefined })),
    character: characterOf(clip.skin),
  };
}
