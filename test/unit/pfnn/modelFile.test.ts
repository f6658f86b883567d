import { isDeepStrictEqual } from 'node:util';
import { crc32 } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { Refusal } from '../../../src/core/model/refusal';
import { generateClip } from '../../../src/core/pfnn/character/character';
import { takeSetOf } from '../../../src/core/pfnn/data/takeSet';
import { decodeModel, encodeModel } from '../../../src/core/pfnn/modelFile';
import { briefModel, readClip, smallSet } from './sampleTakes';

const set = smallSet();
const model = briefModel(set);
const bytes = Buffer.from(encodeModel(model));
const arraysAt = 16 + bytes.readUInt32LE(12);

/** With a length and a checksum that fit, as docs/pfnn.md defines them. */
function sealed(content: Buffer): Buffer {
  const file = Buffer.concat([content, Buffer.alloc(4)]);
  file.writeUInt32LE(file.length, 8);
  file.writeUInt32LE(crc32(file.subarray(0, -4)), file.length - 4);
  return file;
}

function withHeader(edit: (header) => unknown): Buffer {
  const header = JSON.parse(bytes.toString('utf8', 16, arraysAt));
  edit(header);
  const text = Buffer.from(JSON.stringify(header));
  const content = Buffer.concat([bytes.subarray(0, 16), text, bytes.subarray(arraysAt, -4)]);
  content.writeUInt32LE(text.length, 12);
  return sealed(content);
}

function edited(edit: (content: Buffer) => unknown): Buffer {
  const content = Buffer.from(bytes.subarray(0, -4));
  edit(content);
  return sealed(content);
}

describe('training', () => {
  it('repeats with a seed, and differs with another', () => {
    expect(bytes.equals(encodeModel(briefModel(smallSet())))).toBe(true);
    expect(bytes.equals(encodeModel(briefModel(set, { seed: 2 })))).toBe(false);
  });
});

describe('a model file', () => {
  it('holds rotation vectors that turn by minus their length', () => {
    const file = withHeader(({ body: { skeleton, heldValues } }) => {
      const { channels, firstColumn } = skeleton.joints[1];
      for (const channel of channels) channel.kind = 'rotationVector';
      heldValues[firstColumn] = 0.25;
    });
    const read = decodeModel(file);
    const { firstColumn } = read.body.skeleton.joints[1];
    expect(read.body.heldValues[firstColumn]).toBe(-0.25);
    const saved = Buffer.from(encodeModel(read));
    const header = JSON.parse(saved.toString('utf8', 16, 16 + saved.readUInt32LE(12)));
    expect(header.body.heldValues[firstColumn]).toBe(0.25);
  });

  it('gives back the model, also from the middle of a buffer', () => {
    const { body, ...rest } = decodeModel(Buffer.concat([Buffer.alloc(3), bytes]).subarray(3));
    // `toEqual` takes seconds over the weights.
    expect(isDeepStrictEqual({ ...rest, body: model.body }, model)).toBe(true);
    // JSON drops the sign of a zero.
    expect(body).toEqual(JSON.parse(JSON.stringify(model.body)));
  });

  it("keeps an ASF's axes and open limits", () => {
    const clip = readClip('samples/walk.amc', readClip('samples/walk.asf'));
    const trained = briefModel(takeSetOf([{ name: 'walk', clip }], { mirror: false, seed: 1 }));
    const { skeleton } = trained.body;
    const joints = skeleton.joints.map((joint) => ({
      ...joint,
      channels: joint.channels.map((channel) => ({ ...channel, limits: [-Infinity, Infinity] as const })),
    }));
    const read = decodeModel(
      encodeModel({ ...trained, body: { ...trained.body, skeleton: { ...skeleton, joints } } }),
    );
    expect(read.body.skeleton.joints[0].channels[0].limits).toEqual([-Infinity, Infinity]);
    const axesOf = (all) => all.map(({ before = [], after = [] }) => [...before, ...after].join());
    expect(axesOf(read.body.skeleton.joints)).toEqual(axesOf(joints));
    expect(read.body.unit).toEqual(trained.body.unit);
  });

  it('is refused with a body too large, or beyond single precision', () => {
    const tips = new Array(30_000).fill([0, 1, 0]);
    expect(() => decodeModel(withHeader(({ body }) => (body.skeleton.joints[1].tips = tips)))).toThrow(
      'limit of 30000 joints and tips',
    );
    expect(() => decodeModel(withHeader(({ body }) => (body.floor = 1e39)))).toThrow('body.floor');
  });

  it('gives no clip if its bones have no length', () => {
    const collapsed = withHeader(({ body }) =>
      body.skeleton.joints.forEach((joint) => (joint.offset = [0, 0, 0])),
    );
    expect(() => generateClip(decodeModel(collapsed), 1, 1, 0)).toThrow('not finite');
  });

  it('is refused wherever it is cut', () => {
    for (const length of [1, 4, 15, 19, 20, arraysAt, bytes.length - 4, bytes.length - 1])
      expect(() => decodeModel(bytes.subarray(0, length))).toThrow(/cut short/);
  });

  it('is refused with any bit changed', () => {
    const places = [...Array(20).keys(), 500, arraysAt, bytes.length >> 1, bytes.length - 1];
    for (const at of places) {
      const damaged = Buffer.from(bytes);
      damaged[at] ^= 1 << (at % 8);
      expect(() => decodeModel(damaged), `byte ${at}`).toThrow(Refusal);
    }
  });

  it.each<[string, () => Buffer, RegExp]>([
    ['nothing in it', () => Buffer.alloc(0), /empty/],
    ['another format', () => Buffer.from('HIERARCHY'), /not a model/],
    ['a newer version', () => edited((file) => file.writeUInt32LE(2, 4)), /version 2.*reads version 1/],
    ['bytes after its end', () => Buffer.concat([bytes, Buffer.alloc(1)]), /damaged: it has/],
    ['a header of 4 GB', () => edited((file) => file.writeUInt32LE(2 ** 32 - 1, 12)), /longer than the file/],
    ['a broken header', () => edited((file) => file.write('?', 16)), /not JSON/],
    ['a NaN', () => edited((file) => file.writeFloatLE(NaN, file.length - 4)), /not finite/],
    [
      'a deviation of 0',
      () => edited((file) => file.writeFloatLE(0, arraysAt + model.mean.byteLength)),
      /deviation/,
    ],
    ['a vast history', () => withHeader((header) => (header.history = 1e12)), /arrays take/],
    ['a vast frame', () => withHeader(({ body }) => (body.skeleton.columnCount = 1e12)), /columns/],
    ['a joint below itself', () => withHeader(({ body }) => (body.skeleton.joints[1].parent = 1)), /joint 1/],
    ['a leg that is not there', () => withHeader(({ body }) => (body.legs[0].knee = 99)), /legs/],
    ['no unit', () => withHeader(({ body }) => delete body.unit), /body\.unit/],
  ])('is refused with %s', (_, make, message) => {
    expect(() => decodeModel(make())).toThrow(message);
  });
});
