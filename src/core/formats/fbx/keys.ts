// The two ways in which a curve's keys are stored.
import { type Curve, type Extrapolation, KEY_FLAGS, type KeyStyle, THIRDS } from './curves';
import type { FbxDocument } from './document';
import { childNamed, type FbxRecord, fieldsOf, type Numbers, numbersOf } from './records';

const WEIGHTED_RIGHT = 0x1000000;
const WEIGHTED_NEXT_LEFT = 0x2000000;
/** From this version, an ASCII file writes the bits of a key's floats as integers. */
const BIT_PATTERN_VERSION = 7200;

const LINEAR: KeyStyle = { flags: KEY_FLAGS.linear, data: [0, 0, 0], weights: THIRDS };

type Fields = ReadonlyMap<string, FbxRecord>;
type Keys = Pick<Curve, 'times' | 'values' | 'styleAt'>;

/** Since 7000: runs of keys share flags and four floats, of which the third's bits are two weights. */
function keyStyles(fields: Fields, keyCount: number, version: number): Keys['styleAt'] {
  const flags = numbersOf(fields.get('KeyAttrFlags'));
  const stored = numbersOf(fields.get('KeyAttrDataFloat'));
  const areBits =
    version >= BIT_PATTERN_VERSION && stored instanceof Float64Array && stored.every(Number.isInteger);
  const { buffer } =
    stored instanceof Float32Array ? stored : (areBits ? Int32Array : Float32Array).from(stored);
  const [floats, bits] = [new Float32Array(buffer), new Uint32Array(buffer)];
  const runs = new Int32Array(keyCount).fill(-1);
  let end = 0;
  numbersOf(fields.get('KeyAttrRefCount')).forEach((length, run) => {
    if (length > 0 && 4 * run + 3 < floats.length) runs.fill(run, end, (end += length));
  });
  return (key) => {
    const run = runs[key];
    if (run < 0) return LINEAR;
    const packed = bits[4 * run + 2];
    const right = flags[run] & WEIGHTED_RIGHT ? (packed & 0xffff) / 10_000 : THIRDS[0];
    const nextLeft = flags[run] & WEIGHTED_NEXT_LEFT ? (packed >>> 16) / 10_000 : THIRDS[1];
    return {
      flags: flags[run],
      data: [floats[4 * run], floats[4 * run + 1], floats[4 * run + 2]],
      weights: flags[run] & (WEIGHTED_RIGHT | WEIGHTED_NEXT_LEFT) ? [right, nextLeft] : THIRDS,
    };
  };
}

function arrayKeys(fields: Fields, version: number): Keys {
  const times = numbersOf(fields.get('KeyTime'));
  let styleAt: Keys['styleAt'] | undefined;
  return {
    times,
    values: numbersOf(fields.get('KeyValueFloat') ?? fields.get('KeyValueDouble')),
    styleAt: (key) => (styleAt ??= keyStyles(fields, times.length, version))(key),
  };
}

/** How many numbers follow each letter for the slopes of a cubic key. */
const SLOPE_NUMBERS: Partial<Record<string, number>> = { s: 2, b: 2, p: 2, q: 2, t: 3, d: 1 };

/** Reads the letters and numbers that follow a key's value. */
function listedStyle(list: Numbers, start: number): KeyStyle & { readonly end: number } {
  let at = start;
  const letter = (): string => String.fromCharCode(list[at++]);
  const mode = letter();
  // The list's next time follows, if there is no letter. No real key lies within 3 ns after zero.
  const hasLetter = (): boolean => list[at] >= 97 && list[at] <= 122;
  if (mode === 'C') {
    const flags = KEY_FLAGS.constant | (hasLetter() && letter() === 'n' ? KEY_FLAGS.next : 0);
    return { ...LINEAR, flags, end: at };
  }
  if (mode !== 'U') return { ...LINEAR, end: mode === 'L' ? at : NaN };

  const slopes = letter();
  let flags = KEY_FLAGS.timeIndependent | KEY_FLAGS.noOvershoot;
  if (slopes === 's' || slopes === 'b') flags = KEY_FLAGS.user;
  if (slopes === 't') flags = KEY_FLAGS.tcb;
  const data =
    flags & (KEY_FLAGS.user | KEY_FLAGS.tcb) ? [list[at], list[at + 1], list[at + 2]] : LINEAR.data;
  at += SLOPE_NUMBERS[slopes] ?? 0;
  // Letters for the weights and then the velocities say which sides have one: all, right, left or none.
  let weights: KeyStyle['weights'] | undefined;
  while (hasLetter()) {
    const sides = letter();
    const right = sides === 'a' || sides === 'r' ? list[at++] : THIRDS[0];
    const nextLeft = sides === 'a' || sides === 'l' ? list[at++] : THIRDS[1];
    weights ??= 'arl'.includes(sides) ? [right, nextLeft] : THIRDS;
  }
  return { flags: flags | KEY_FLAGS.cubic, data, weights: weights ?? THIRDS, end: at };
}

/** Before 7000: one list has each key's time, value and style. */
function listedKeys(list: Numbers): Keys {
  const starts = new Int32Array(list.length / 3);
  let count = 0;
  let at = 0;
  for (; at + 2 < list.length; at = listedStyle(list, at + 2).end) starts[count++] = at;
  const column = (shift: number): Numbers =>
    Float64Array.from(starts.subarray(0, count), (start) => list[start + shift]);
  return {
    times: column(0),
    // A list that ends within a key gives fewer values than times, which is damage.
    values: column(1).subarray(at === list.length ? 0 : 1),
    styleAt: (key) => listedStyle(list, starts[key] + 2),
  };
}

function extrapolation(record: FbxRecord | undefined): Extrapolation | undefined {
  if (!record) return undefined;
  const [mode, repeats] = ['Type', 'Repetition'].map((name) => numbersOf(childNamed(record, name))[0]);
  return { mode: String.fromCharCode(mode), repeats: repeats >= 0 ? repeats : Infinity };
}

/** Reads an `AnimationCurve`, or a take's `Channel`. Undefined if it has no keys, or damaged ones. */
export function readCurve({ parsing, version }: FbxDocument, record: FbxRecord): Curve | undefined {
  const fields = fieldsOf(record);
  const keys = fields.has('Key') ? listedKeys(numbersOf(fields.get('Key'))) : arrayKeys(fields, version);
  // A shared array costs nothing to fetch, but is still gone through.
  parsing.spend(keys.values.length, record.offset);
  if (keys.values.length !== keys.times.length || !areFinite(keys.values)) {
    parsing.damagedAt ??= record.offset;
    return undefined;
  }
  if (keys.times.length === 0) return undefined;
  const [before, after] = ['Pre', 'Post'].map((end) => extrapolation(fields.get(`${end}-Extrapolation`)));
  return { ...keys, before, after };
}

/** By their sum, which is quicker than a test of each. */
function areFinite(values: Numbers): boolean {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return Number.isFinite(sum);
}
