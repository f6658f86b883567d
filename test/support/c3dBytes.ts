// Builds C3D bytes from the format's definition, sharing no code with the reader or the writer.
import { readC3d } from '../../src/core/formats/c3d/readC3d';

export type Cpu = 'intel' | 'dec' | 'mips';

export function word(value: number, cpu: Cpu = 'intel'): number[] {
  const bytes = [value & 0xff, (value >> 8) & 0xff];
  return cpu === 'mips' ? bytes.reverse() : bytes;
}

export function real(value: number, cpu: Cpu = 'intel'): number[] {
  const [a, b, c, d] = new Uint8Array(Float32Array.of(cpu === 'dec' ? value * 4 : value).buffer);
  return { intel: [a, b, c, d], dec: [c, d, a, b], mips: [d, c, b, a] }[cpu];
}

/** One byte a character. */
export function latin1(text: string): number[] {
  return [...text].map((character) => character.charCodeAt(0));
}

/** A record whose link leads to the byte after it, unless `link` says otherwise. */
export function record(id: number, name: string, body: number[], options: { link?: number; cpu?: Cpu } = {}) {
  return [
    name.length,
    id & 0xff,
    ...latin1(name),
    ...word(options.link ?? body.length + 2, options.cpu),
    ...body,
  ];
}

export interface Value {
  type: -1 | 1 | 2 | 4;
  dimensions: number[];
  values: number[];
}

const shaped =
  (type: Value['type']) =>
  (values: number | number[], dimensions?: number[]): Value =>
    typeof values === 'number'
      ? { type, dimensions: [], values: [values] }
      : { type, dimensions: dimensions ?? [values.length], values };
export const ints = shaped(2);
export const floats = shaped(4);

export function texts(...rows: string[]): Value {
  const width = Math.max(...rows.map((row) => row.length));
  const values = rows.flatMap((row) => latin1(row.padEnd(width)));
  return { type: -1, dimensions: [width, rows.length], values };
}

export interface Recipe {
  cpu?: Cpu;
  points?: number;
  channels?: number;
  samples?: number;
  first?: number;
  last?: number;
  scale?: number;
  rate?: number;
  parameterBlock?: number;
  dataBlock?: number;
  /** By `GROUP:NAME`, over a sound minimal set; undefined takes one out. */
  parameters?: Record<string, Value | undefined>;
  /** Raw records, in place of all parameters. */
  records?: number[];
  /** Stored values: floats if the scale is negative, else words. */
  data?: number[];
  /** Zeros after the data. */
  extraBytes?: number;
}

function encodeParameters(parameters: Record<string, Value | undefined>, cpu: Cpu): number[] {
  const groups: string[] = [];
  return Object.entries(parameters).flatMap(([key, value]) => {
    if (!value) return [];
    const [group, name] = key.split(':');
    const head = groups.includes(group) ? [] : record(-groups.push(group), group, [0], { cpu });
    const data = value.values.flatMap((v) =>
      value.type === 4 ? real(v, cpu) : value.type === 2 ? word(v, cpu) : v,
    );
    const body = [value.type & 0xff, value.dimensions.length, ...value.dimensions, ...data, 0];
    return [...head, ...record(groups.indexOf(group) + 1, name, body, { cpu })];
  });
}

export function buildC3d(recipe: Recipe = {}): Uint8Array {
  const { cpu = 'intel', points = 1, channels = 0, samples = 1, first = 1, last = first } = recipe;
  const { scale = -1, rate = 50, parameterBlock = 2, extraBytes = 0 } = recipe;
  const standard = {
    'POINT:USED': ints(points),
    'POINT:SCALE': floats(scale),
    'POINT:RATE': floats(rate),
    'ANALOG:USED': ints(channels),
    'ANALOG:RATE': floats(rate * samples),
  };
  const records = recipe.records ?? encodeParameters({ ...standard, ...recipe.parameters }, cpu);
  const dataBlock = recipe.dataBlock ?? parameterBlock + Math.ceil((records.length + 6) / 512);
  const values = recipe.data ?? new Array((points * 4 + channels * samples) * (last - first + 1)).fill(0);
  const data = values.flatMap((value) => (scale < 0 ? real(value, cpu) : word(value, cpu)));

  const bytes = new Uint8Array((dataBlock - 1) * 512 + data.length + extraBytes);
  bytes.set([
    parameterBlock,
    0x50,
    ...[points, channels * samples, first, last, 0].flatMap((value) => word(value, cpu)),
    ...real(scale, cpu),
    ...word(dataBlock, cpu),
    ...word(samples, cpu),
    ...real(rate, cpu),
  ]);
  // The block count is always 1: a reader must not rely on it.
  bytes.set([1, 0x50, 1, { intel: 84, dec: 85, mips: 86 }[cpu], ...records], (parameterBlock - 1) * 512);
  bytes.set(data, (dataBlock - 1) * 512);
  return bytes;
}

/** Reads bytes or a recipe that must give a trial. */
export function read(source: Recipe | Uint8Array, encoding?: string) {
  const { trial, file, problems } = readC3d(source instanceof Uint8Array ? source : buildC3d(source), {
    encoding,
  });
  if (!trial || !file) throw new Error(`No trial: ${problems[0]?.message}`);
  return { trial, file, problems, codes: problems.map(({ code }) => code) };
}
