// Builds glTF files by hand, so that a test can state every number in them.

const COMPONENT_TYPES = new Map<unknown, number>([
  [Int8Array, 5120],
  [Uint8Array, 5121],
  [Int16Array, 5122],
  [Uint16Array, 5123],
  [Uint32Array, 5125],
  [Float32Array, 5126],
]);
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

const padded = (bytes: Buffer, fill: number) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);

/** A quaternion for a turn about X, Y or Z. */
export function turn(axis: 'x' | 'y' | 'z', degrees: number): number[] {
  const half = (degrees * Math.PI) / 360;
  return [...['x', 'y', 'z'].map((each) => (each === axis ? Math.sin(half) : 0)), Math.cos(half)];
}

export function packGlb(json: object, binary = Buffer.alloc(0)): Buffer {
  const chunk = (type: string, bytes: Buffer) =>
    Buffer.concat([Buffer.from(Uint32Array.of(bytes.length).buffer), Buffer.from(type), bytes]);
  const body = Buffer.concat([
    chunk('JSON', padded(Buffer.from(JSON.stringify(json)), 0x20)),
    chunk('BIN\0', padded(binary, 0)),
  ]);
  return Buffer.concat([Buffer.from('glTF'), Buffer.from(Uint32Array.of(2, 12 + body.length).buffer), body]);
}

/** The JSON and the buffer of a GLB. */
export function unpackGlb(glb: Buffer) {
  const jsonEnd = 20 + glb.readUInt32LE(12);
  return { json: JSON.parse(glb.subarray(20, jsonEnd).toString()), binary: glb.subarray(jsonEnd + 8) };
}

/** A GLB as a `.gltf` that holds its buffer in a data URI. */
export function embeddedGltf(glb: Buffer): Buffer {
  const { json, binary } = unpackGlb(glb);
  json.buffers[0].uri = `data:application/octet-stream;base64,${binary.toString('base64')}`;
  return Buffer.from(JSON.stringify(json));
}

type Keys = [node: number, path: string, times: number[], values: number[] | number, interpolation?: string];

export class GltfFile {
  readonly json;
  binary = Buffer.alloc(0);

  constructor(json: object) {
    this.json = { asset: { version: '2.0' }, accessors: [], bufferViews: [], animations: [], ...json };
  }

  view(data: ArrayBufferView, extra = {}): number {
    const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
    const view = { buffer: 0, byteOffset: this.binary.length, byteLength: bytes.length, ...extra };
    this.binary = Buffer.concat([this.binary, padded(bytes, 0)]);
    return this.json.bufferViews.push(view) - 1;
  }

  /** Plain numbers are stored as floats. */
  accessor(type: keyof typeof WIDTHS, numbers, extra = {}): number {
    const data = Array.isArray(numbers) ? Float32Array.from(numbers) : numbers;
    const componentType = COMPONENT_TYPES.get(data.constructor);
    const count = data.length / WIDTHS[type];
    return (
      this.json.accessors.push({ bufferView: this.view(data), type, componentType, count, ...extra }) - 1
    );
  }

  /** A number in place of the values is an accessor. */
  animate(name: string, ...channels: Keys[]): this {
    this.json.animations.push({
      name,
      channels: channels.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
      samplers: channels.map(([, path, times, values, interpolation]) => ({
        input: this.accessor('SCALAR', times),
        output: Array.isArray(values) ? this.accessor(path === 'rotation' ? 'VEC4' : 'VEC3', values) : values,
        interpolation,
      })),
    });
    return this;
  }

  private whole(uri?: string) {
    return { ...this.json, buffers: [{ uri, byteLength: this.binary.length }, ...(this.json.buffers ?? [])] };
  }

  glb(): Buffer {
    return packGlb(this.whole(), this.binary);
  }

  /** The JSON, for `binary` saved under this URI. */
  gltf(uri: string): string {
    return JSON.stringify(this.whole(uri));
  }
}

const shiftY = (y: number) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1];

/**
 * An arm along +Y under an armature that halves it and stands at x = 1: in the world, `upper` is at (1, 0, 0), `lower`
 * at (1, 1, 0) and `hand` at (1, 2, 0). Its triangle has a corner on `upper`, one on `lower` at (1, 2, 0), and one on
 * both at (1, 1.5, 0). A rigid triangle hangs below `hand`. In `Armature|Bend`, `lower` makes a quarter turn about Z
 * in a second; `Lift` raises `upper` by 1 in the world, in 0.1 s at 20 fps.
 */
export function armFile(weights = [1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0]): GltfFile {
  const file = new GltfFile({
    nodes: [
      { name: 'hand', translation: [0, 2, 0], children: [5] },
      { name: 'lower', translation: [0, 2, 0], children: [0] },
      { name: 'upper', children: [1] },
      { name: 'Armature', translation: [1, 0, 0], scale: [0.5, 0.5, 0.5], children: [2, 4] },
      { name: 'sleeve', translation: [9, 9, 9], mesh: 0, skin: 0 },
      { name: 'ring', translation: [2, 0, 0], mesh: 1 },
    ],
    scenes: [{ nodes: [3] }],
  });
  file.json.skins = [
    { joints: [2, 1, 0], inverseBindMatrices: file.accessor('MAT4', [0, -2, -4].flatMap(shiftY)) },
  ];
  const sleeve = {
    POSITION: file.accessor('VEC3', [0, 0, 2, 0, 4, 0, 0, 3, 0]),
    JOINTS_0: file.accessor('VEC4', Uint8Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0)),
    WEIGHTS_0: file.accessor('VEC4', weights),
  };
  const ring = { POSITION: file.accessor('VEC3', [0, 0, 0, 2, 0, 0, 0, 0, 2]) };
  file.json.meshes = [sleeve, ring].map((attributes) => ({ primitives: [{ attributes }] }));
  return file
    .animate('Armature|Bend', [1, 'rotation', [0, 1], [...turn('z', 0), ...turn('z', 90)]])
    .animate('Lift', [2, 'translation', [0, 0.05, 0.1], [0, 0, 0, 0, 1, 0, 0, 2, 0]]);
}
