import fc from 'fast-check';

// prettier-ignore
const WORDS = [
  '', '0', '-0', '-1', '1', '3', '255', '65536', '2000000000', '99999999999999999999', '1e38', '-3e38', '1e39', '1e308',
  '1e999', '1e-40', '1e-320', 'nan', '-inf', '1.#QNAN', '1,5', '1-2', '.', '-', '\n', '\r', '\t', '\0', '\uFEFF', '\u2028',
  '{', '}', '(', ')', '"', '#', ';', ',', '😀', '__proto__', 'constructor', 'ROOT', 'JOINT', 'End Site', 'OFFSET',
  'CHANNELS', 'MOTION', 'Frames:', 'Xposition', 'Zrotation', 'begin', 'end', 'root', 'name', 'dof', 'l', 'tx', 'rad',
  ':root', ':bonedata', ':hierarchy', ':RADIANS', 'Frame#', 'True', '<f2', '>f8', '<U9',
];
/** Edges of bytes and words, then the floats NaN, infinity, the largest and the smallest. */
// prettier-ignore
const BYTES = [
  [0], [1], [127], [128], [255], [0, 0], [255, 127], [0, 128], [255, 255], [254, 255], [0, 0, 0, 0],
  [255, 255, 255, 255], [0, 0, 128, 127], [255, 255, 127, 127], [1, 0, 0, 0],
];

type Change = (file: Buffer, at: number) => Buffer;

const splice = (file: Buffer, start: number, end: number, ...parts: Uint8Array[]): Buffer =>
  Buffer.concat([file.subarray(0, start), ...parts, file.subarray(end)]);

/** The run of bytes around a place that holds none of `stops`. */
function runAt(file: Buffer, at: number, stops: string): [start: number, end: number] {
  const isStop = (index: number): boolean => stops.includes(String.fromCharCode(file[index]));
  let [start, end] = [at, at];
  while (start > 0 && !isStop(start - 1)) start--;
  while (end < file.length && !isStop(end)) end++;
  return [start, end];
}

const change = <T>(choice: fc.Arbitrary<T>, apply: (file: Buffer, at: number, chosen: T) => Buffer) =>
  choice.map(
    (chosen): Change =>
      (file, at) =>
        apply(file, at, chosen),
  );

const word = fc.constantFrom(...WORDS).map((text) => Buffer.from(text));
const cut = fc.constant<Change>((file, at) => file.subarray(0, at));
const remove = change(fc.nat(200), (file, at, count) => splice(file, at, at + count));
const overwrite = change(
  fc.oneof(fc.constantFrom(...BYTES), fc.array(fc.nat(255), { minLength: 1, maxLength: 2 })),
  (file, at, bytes) => splice(file, at, at + bytes.length, Buffer.from(bytes)).subarray(0, file.length),
);
const insertWord = change(word, (file, at, text) => splice(file, at, at, text));
const replaceWord = change(word, (file, at, text) => splice(file, ...runAt(file, at, " \t\r\n,()'"), text));
const repeatLine = change(fc.constantFrom(0, 0, 2, 3, 40), (file, at, count) => {
  const [start, end] = runAt(file, at, '\n');
  return splice(file, start, end + 1, ...Array<Buffer>(count).fill(file.subarray(start, end + 1)));
});
const copyLine = change(fc.nat(), (file, at, from) => {
  const [start, end] = runAt(file, from % Math.min(file.length + 1, 2 * at + 1), '\n');
  const [to] = runAt(file, at, '\n');
  return splice(file, to, to, file.subarray(start, end + 1));
});
/** A long run of one byte shows a pattern that backtracks. */
const stretch = fc.constant<Change>((file, at) => splice(file, at, at, Buffer.alloc(60_000, file[at] ?? 32)));

const weighted = (...choices: [number, fc.Arbitrary<Change>][]) =>
  fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const BINARY = weighted([30, overwrite], [2, cut], [1, remove], [2, replaceWord]);
// prettier-ignore
const TEXT = weighted(
  [16, replaceWord], [4, insertWord], [6, repeatLine], [4, copyLine], [2, remove], [2, cut], [2, overwrite], [1, stretch],
);

/** Damaged copies of a file. Most of the damage is near its ends, where headers and zip directories are. */
export function mutantsOf(file: Uint8Array, isText: boolean): fc.Arbitrary<Buffer> {
  const reach = fc.constantFrom(24, 400, 2500, 6000, 6000, Infinity, Infinity, -400);
  const steps = fc.array(fc.tuple(isText ? TEXT : BINARY, reach, fc.nat()), { minLength: 1, maxLength: 4 });
  return fc.noBias(steps).map((list) =>
    list.reduce<Buffer>((bytes, [apply, within, place]) => {
      const at = place % Math.min(Math.abs(within), bytes.length + 1);
      return apply(bytes, within < 0 ? bytes.length - at : at);
    }, Buffer.from(file)),
  );
}
