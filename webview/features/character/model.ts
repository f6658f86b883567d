import { signal } from '@preact/signals-core';
import type { BufferGeometry, Material } from 'three';
import { CLAY } from '../../../src/core/render/scene/shapes';
import { type Shapes, unpack, type WireBlob } from '../../../src/protocol/character';
import { geometriesOf } from './geometry';
import { decodeImage, Materials } from './materials';

/** A character's geometries and materials. They outlast its figures, which change with the take. */
export class Model {
  readonly geometries: readonly BufferGeometry[];
  private readonly shapes: Shapes;
  private readonly look = signal<{ readonly imageIds: string; readonly materials: readonly Material[] }>();
  private latestImageIds?: string;
  private release?: () => void;

  constructor(shapes: Uint8Array<ArrayBuffer>) {
    this.shapes = unpack<Shapes>(shapes);
    this.geometries = geometriesOf(this.shapes.meshes);
  }

  /** Per mesh. Absent until the first `paint` ends. */
  get materials(): readonly Material[] | undefined {
    return this.look.value?.materials;
  }

  hasImages(blobs: readonly WireBlob[]): boolean {
    return this.look.value?.imageIds === idsOf(blobs);
  }

  /** Makes the materials with these images, or in their plain colours with none. */
  async paint(blobs: readonly WireBlob[], files: readonly Uint8Array<ArrayBuffer>[]): Promise<void> {
    const imageIds = idsOf(blobs);
    if (imageIds === this.latestImageIds) return;
    this.latestImageIds = imageIds;
    const images: (ImageBitmap | undefined)[] = [];
    // One at a time, as each is decoded whole before it is shrunk.
    for (const file of files)
      if (imageIds === this.latestImageIds) images.push(await decodeImage(file, files.length));
    const maker = new Materials(images);
    const release = (): void => {
      maker.dispose();
      for (const image of images) image?.close();
    };
    if (imageIds !== this.latestImageIds) return release();
    this.release?.();
    this.release = release;
    const materials = this.shapes.meshes.map(({ material = -1 }, index) =>
      maker.create(this.shapes.materials[material] ?? CLAY, this.geometries[index]),
    );
    this.look.value = { imageIds, materials };
  }

  dispose(): void {
    this.latestImageIds = undefined;
    this.release?.();
    for (const geometry of this.geometries) geometry.dispose();
  }
}

function idsOf(blobs: readonly WireBlob[]): string {
  return blobs.map(({ id }) => id).join();
}
