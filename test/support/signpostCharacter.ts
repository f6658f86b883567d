// A character whose pixels can be worked out by hand: flat, unlit boards that face +Z, on two joints.
import { Accessor, Document, NodeIO } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { PNG } from 'pngjs';
import type { Rgb } from './editor/pixels';

type Rgba = [number, number, number, number];

/** An image of one pixel above another. */
export function pngOf(top: Rgba, bottom = top): Uint8Array {
  const png = new PNG({ width: 1, height: 16 });
  for (let row = 0; row < 16; row++) png.data.set(row < 8 ? top : bottom, row * 4);
  return PNG.sync.write(png);
}

export const GREEN: Rgba = [0, 255, 0, 255];

/** Each turns the arm about Z, from upright by that many degrees, in that many seconds at 30 frames a second. */
export const TAKES = [
  { name: 'Point left', degrees: 90, seconds: 1 },
  { name: 'Nod <b>twice</b>', degrees: 10, seconds: 0.5 },
  { name: 'Point right', degrees: -90, seconds: 2 },
];

/**
 * Joints: `Post` at the origin, `Arm` at a height of 1 and `Tip` at 2. The board from 0 to 1 is rigid and white, with
 * `image` as a mask. The board from 1 to 2 is red and skinned to the arm; `columns` quads lie side by side in it.
 */
export function signpost({ image = pngOf(GREEN), takes = TAKES, columns = 1 } = {}): Document {
  const document = new Document();
  const buffer = document.createBuffer().setURI('signpost.bin');
  const unlit = document.createExtension(KHRMaterialsUnlit).createUnlit();
  const data = (type: keyof typeof Accessor.Type, array) =>
    document.createAccessor().setType(Accessor.Type[type]).setArray(array).setBuffer(buffer);
  const material = () => document.createMaterial().setExtension('KHR_materials_unlit', unlit);

  function board(bottom: number, count: number) {
    const along = (size: number, valueAt: (share: number, isTop: number) => number[]) => {
      const values = new Float32Array((count + 1) * 2 * size);
      for (let i = 0; i < (count + 1) * 2; i++) values.set(valueAt((i >> 1) / count, i % 2), i * size);
      return values;
    };
    const corners = [0, 2, 1, 1, 2, 3];
    const indices = new Uint32Array(count * 6).map((_, i) => 2 * Math.floor(i / 6) + corners[i % 6]);
    return document
      .createPrimitive()
      .setAttribute(
        'POSITION',
        data(
          'VEC3',
          along(3, (share, isTop) => [0.4 * share - 0.2, bottom + isTop, 0]),
        ),
      )
      .setAttribute(
        'TEXCOORD_0',
        data(
          'VEC2',
          along(2, (share, isTop) => [share, 1 - isTop]),
        ),
      )
      .setIndices(data('SCALAR', indices));
  }

  const tip = document.createNode('Tip').setTranslation([0, 1, 0]);
  const arm = document.createNode('Arm').setTranslation([0, 1, 0]).addChild(tip);
  const texture = document.createTexture().setImage(image).setMimeType('image/png').setURI('paint.png');
  const lower = board(0, 1).setMaterial(material().setBaseColorTexture(texture).setAlphaMode('MASK'));
  const post = document.createNode('Post').addChild(arm);
  post.addChild(document.createNode('Lower').setMesh(document.createMesh().addPrimitive(lower)));

  const slots = (columns + 1) * 2 * 4;
  const upper = board(1, columns)
    .setMaterial(material().setBaseColorFactor([1, 0, 0, 1]))
    .setAttribute(
      'JOINTS_0',
      data(
        'VEC4',
        new Uint16Array(slots).map((_, i) => Number(i % 4 === 0)),
      ),
    )
    .setAttribute(
      'WEIGHTS_0',
      data(
        'VEC4',
        new Float32Array(slots).map((_, i) => Number(i % 4 === 0)),
      ),
    );
  const inverseBinds = [0, 1, 2].flatMap((height) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -height, 0, 1]);
  const skin = document.createSkin().addJoint(post).addJoint(arm).addJoint(tip);
  skin.setInverseBindMatrices(data('MAT4', Float32Array.from(inverseBinds)));
  const skinned = document
    .createNode('Upper')
    .setMesh(document.createMesh().addPrimitive(upper))
    .setSkin(skin);
  document.getRoot().setDefaultScene(document.createScene().addChild(post).addChild(skinned));

  for (const { name, degrees, seconds } of takes) {
    const half = (degrees * Math.PI) / 360;
    const sampler = document
      .createAnimationSampler()
      .setInput(data('SCALAR', Float32Array.of(0, seconds)))
      .setOutput(data('VEC4', Float32Array.of(0, 0, 0, 1, 0, 0, Math.sin(half), Math.cos(half))));
    const channel = document.createAnimationChannel().setTargetNode(arm).setTargetPath('rotation');
    document.createAnimation(name).addSampler(sampler).addChannel(channel.setSampler(sampler));
  }
  return document;
}

export const gltfIo = new NodeIO().registerExtensions([KHRMaterialsUnlit]);

export const isRed = ([red, green, blue]: Rgb): boolean => red > 240 && green + blue < 20;
export const isGreen = ([red, green, blue]: Rgb): boolean => green > 240 && red + blue < 20;
