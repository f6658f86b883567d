// FBX files from a tree of records, in either form. They are encoded here, apart from the product's writer.
import { deflateSync } from 'node:zlib';

type Numbers = Int32Array | BigInt64Array | Float32Array | Float64Array;
/** A number is a double and a `bigint` a 64-bit integer. `stored` is a binary value as it is, with its type. */
type Value = number | bigint | string | Numbers | Uint8Array | { letter: string } | { stored: Uint8Array };

export interface FbxNode {
  name: string;
  values: Value[];
  children?: FbxNode[];
}

export const TICKS = 46_186_158_000;
export const ticks = (seconds: number): bigint => BigInt(Math.round(seconds * TICKS));

export const node = (name: string, values: Value[], children?: FbxNode[]): FbxNode => ({
  name,
  values,
  children,
});
export const fields = (all: Record<string, Value>): FbxNode[] =>
  Object.entries(all).map(([name, value]) => node(name, [value]));

export function asciiFbx(nodes: FbxNode[], indent = ''): string {
  const spell = (value: Value): string => {
    if (typeof value === 'string') return `"${value.replaceAll('"', '&quot;')}"`;
    if (typeof value !== 'object') return String(value);
    if (value instanceof Uint8Array) return `,\n "${Buffer.from(value).toString('base64')}"`;
    if ('letter' in value) return value.letter;
    if ('stored' in value) throw new Error('A stored value is binary.');
    return `*${value.length} {\n${indent}\ta: ${value.join(',')}\n${indent}}`;
  };
  return nodes
    .map(({ name, values, children }) => {
      const block = children ? ` {\n${asciiFbx(children, `${indent}\t`)}${indent}}` : '';
      return `${indent}${name}: ${values.map(spell).join(', ')}${block}\n`;
    })
    .join('');
}

const bytesOf = (array: ArrayBufferView): Buffer =>
  Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const words = (...values: number[]): Buffer => bytesOf(Uint32Array.from(values));

/** An array as it is stored, with any count and packed bytes. */
export function packedArray(type: string, count: number, packed: Uint8Array): { stored: Uint8Array } {
  return { stored: Buffer.concat([Buffer.from(type), words(count, 1, packed.length), packed]) };
}

function encode(value: Value): Uint8Array[] {
  if (typeof value === 'number') return [Buffer.from('D'), bytesOf(Float64Array.of(value))];
  if (typeof value === 'bigint') return [Buffer.from('L'), bytesOf(BigInt64Array.of(value))];
  if (typeof value === 'string') {
    const text = Buffer.from(value.replace(/^(\w+)::(.*)/s, '$2\0\x01$1'));
    return [Buffer.from('S'), words(text.length), text];
  }
  if (value instanceof Uint8Array) return [Buffer.from('R'), words(value.length), value];
  if ('letter' in value) return [Buffer.from(`C${value.letter}`)];
  if ('stored' in value) return [value.stored];
  const type = { Int32Array: 'i', BigInt64Array: 'l', Float32Array: 'f', Float64Array: 'd' }[
    value[Symbol.toStringTag]
  ];
  if (value.length > 4) return [packedArray(type, value.length, deflateSync(bytesOf(value))).stored];
  return [Buffer.from(type), words(value.length, 0, value.byteLength), bytesOf(value)];
}

export function binaryFbx(nodes: FbxNode[], version = 7400): Buffer {
  const width = version < 7500 ? 4 : 8;
  const chunks: Uint8Array[] = [Buffer.from('Kaydara FBX Binary  \0\x1a\0'), words(version)];
  let length = 27;
  const add = (chunk: Uint8Array) => (length += chunks[chunks.push(chunk) - 1].length);
  function addAll(list: FbxNode[]): void {
    for (const { name, values, children } of list) {
      const head = Buffer.concat([Buffer.alloc(3 * width), Buffer.of(name.length), Buffer.from(name)]);
      const start = add(head);
      values.flatMap(encode).forEach(add);
      head.writeUInt32LE(values.length, width);
      head.writeUInt32LE(length - start, 2 * width);
      if (children) addAll(children);
      head.writeUInt32LE(length, 0);
    }
    add(Buffer.alloc(3 * width + 1));
  }
  addAll(nodes);
  return Buffer.concat([...chunks, Buffer.alloc(176)]);
}

type Properties = Record<string, number | bigint | string | number[]>;

export function properties(all: Properties, version = 7400): FbxNode {
  const [list, name, labels] =
    version < 7000 ? ['Properties60', 'Property', ['A']] : ['Properties70', 'P', ['', 'A']];
  const typeOf = (key: string) => (key.startsWith('Lcl ') ? key : 'Number');
  const entries = Object.entries(all).map(([key, value]) =>
    node(name, [key, typeOf(key), ...labels, ...[value].flat()]),
  );
  return node(list, [], entries);
}

export interface Keys {
  seconds: number[];
  values: ArrayLike<number>;
  /** For every key, or for each. The default is linear. */
  flags?: number[];
  /** Four floats for each of `flags`. */
  data?: number[];
  more?: FbxNode[];
}

/** Builds a file of version 7000 or later. The methods that add an object give its id. */
export class FbxScene {
  readonly objects: FbxNode[] = [];
  readonly connections: FbxNode[] = [];
  readonly sections: FbxNode[] = [];

  /** The default is 10 frames a second, in centimetres with Y up. */
  constructor(private readonly settings: Properties = {}) {}

  add(
    kind: string,
    name: string,
    type: string,
    children: FbxNode[],
    target?: bigint,
    property?: string,
  ): bigint {
    const id = BigInt(1000 + this.objects.length);
    this.objects.push(node(kind, [id, `${kind}::${name}`, type], children));
    if (target !== undefined) this.connect(id, target, property);
    return id;
  }

  connect(source: bigint, target: bigint, property?: string): void {
    this.connections.push(node('C', property ? ['OP', source, target, property] : ['OO', source, target]));
  }

  model(name: string, type: string, parent = 0n, own: Properties = {}): bigint {
    return this.add('Model', name, type, [properties(own)], parent);
  }

  /** Gives its base layer, and the stack for further ones. */
  take(name: string, start: number, stop: number): { stack: bigint; layer: bigint } {
    const stack = this.add('AnimationStack', name, '', [
      properties({ LocalStart: ticks(start), LocalStop: ticks(stop) }),
    ]);
    return { stack, layer: this.layer(stack) };
  }

  layer(stack: bigint, own: Properties = {}): bigint {
    return this.add('AnimationLayer', 'Layer', '', [properties(own)], stack);
  }

  /** By component, such as `X`: its keys, or its default. */
  animate(layer: bigint, target: bigint, property: string, components: Record<string, Keys | number>): void {
    const entries = Object.entries(components).map(([name, keys]) => [`d|${name}`, keys] as const);
    const defaults = Object.fromEntries(
      entries.map(([name, keys]) => [name, typeof keys === 'number' ? keys : 0]),
    );
    const curveNode = this.add(
      'AnimationCurveNode',
      property.replace(/^Lcl (.).*/, '$1'),
      '',
      [properties(defaults)],
      layer,
    );
    this.connect(curveNode, target, property);
    for (const [name, keys] of entries) {
      if (typeof keys === 'number') continue;
      const { seconds, values, flags = [0x4], data = flags.flatMap(() => [0, 0, 0, 0]), more = [] } = keys;
      const arrays = fields({
        KeyTime: BigInt64Array.from(seconds, ticks),
        KeyValueFloat: Float32Array.from(values),
        KeyAttrFlags: Int32Array.from(flags),
        KeyAttrDataFloat: Float32Array.from(data),
        KeyAttrRefCount: Int32Array.from(flags, () => seconds.length / flags.length),
      });
      this.add('AnimationCurve', '', '', [...more, ...arrays], curveNode, name);
    }
  }

  nodes(version = 7400): FbxNode[] {
    const settings = { UnitScaleFactor: 1, UpAxis: 1, TimeMode: 14, CustomFrameRate: 10, ...this.settings };
    return [
      node('FBXHeaderExtension', [], fields({ FBXVersion: version })),
      node('GlobalSettings', [], [properties(settings)]),
      ...this.sections,
      node('Objects', [], this.objects),
      node('Connections', [], this.connections),
    ];
  }
}
