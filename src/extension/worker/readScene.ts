// Reads a file that can hold a character or Python's arrays. Both are slow to decode, and a reader cannot pause.
import { type Outline, outlineOf } from '../../core/analysis/placement/outline';
import type { Opened, ReadContext } from '../../core/formats/format';
import type { ArrayChoice } from '../../core/model/clipBase';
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

export interface SceneRequest<Location = string> extends Pick<
  ReadContext,
  'item' | 'encoding' | 'arrayChoice'
> {
  readonly bodyModel?: Location;
  /** The meshes as the clip's `skin`, to be saved, or as a `character`, to be shown. Absent: the motion alone. */
  readonly meshes?: 'skin' | 'character';
}

export interface SceneReading extends Omit<Opened, 'clip'> {
  readonly clip?: SharedClip;
  readonly character?: Character;
  readonly bodyModel?: string;
  readonly sideFiles?: readonly string[];
  readonly failure?: Error;
}

export function characterOf(skin: Skin): Character {
  const bytes = new Map<string, Uint8Array>();
  const blobOf = (chunks: readonly Uint8Array[]): WireBlob => {
    const whole = shareJoined(chunks);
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
  { meshes, ...choices }: SceneRequest,
  request?: FileRequest,
): Promise<SceneReading> {
  const loader = new ClipLoader(workerFiles(request), { ...choices, withSkin: meshes !== undefined });
  const { clip, problems, contents, bodyModel, sideFiles, failure } = await loader.load(path);
  const found = { problems, contents, bodyModel, sideFiles, failure };
  if (meshes !== 'character' || clip?.kind !== 'skeleton' || !clip.skin)
    return { ...found, clip: clip && runAtOnce(shareClip(clip)) };
  return {
    ...found,
    clip: runAtOnce(shareClip({ ...clip, skin: undefined })),
    character: characterOf(clip.skin),
  };
}

export function probeArrays(
  path: string,
  arrayChoice?: ArrayChoice,
  request?: FileRequest,
): Promise<boolean> {
  return new ClipLoader(workerFiles(request), { arrayChoice }).accepts(path);
}
