// Frames list their bones in one order and spelling, so each line says what the next will be. What is known of them
// is in one Int32Array: code that reads objects is compiled anew whenever the last file's have been collected.
import type { MotionValues } from '../../model/clip';
import type { Joint } from '../../model/skeleton';
import { scanNumbers } from '../text/scanNumbers';

// In a file with imports the bundler inlines enums, but not constants.
/** The array's start: the record of the line above, and what the latest run took. */
export const enum Place {
  Previous,
  LineCount,
  CrlfCount,
  Size,
}

/** Then comes a record for the frame number's line, and one for each joint. */
const enum Field {
  /** The record of the line below, or 0. */
  Next,
  Joint,
  FirstColumn,
  ValueCount,
  NameLength,
  /** The name's codes are four to a word, if it is short and ASCII; else this is 0. */
  LastWord,
  LastWordMask,
  FirstWord,
  Size = 16,
}

const enum Code {
  Space = 32,
  Tab = 9,
  /** As a 16-bit word. */
  Crlf = 0x0a0d,
}

const recordOf = (jointIndex: number): number => Place.Size + (jointIndex + 1) * Field.Size;

export function createUsualLines(joints: readonly Joint[]): Int32Array {
  const usual = new Int32Array(recordOf(joints.length));
  joints.forEach(({ firstColumn, channels }, index) => {
    const record = recordOf(index);
    usual[record + Field.Joint] = index;
    usual[record + Field.FirstColumn] = firstColumn;
    usual[record + Field.ValueCount] = channels.length;
  });
  passLine(usual, -1);
  return usual;
}

/** Moves below a joint's line, or with -1 below a frame's number. */
export function passLine(usual: Int32Array, jointIndex: number): void {
  usual[Place.Previous] = recordOf(jointIndex);
}

/** From now on, expects this joint at the place reached, and spelt so. */
export function expectBone(usual: Int32Array, jointIndex: number, name: string): void {
  const record = recordOf(jointIndex);
  usual[usual[Place.Previous] + Field.Next] = record;
  usual[record + Field.NameLength] = name.length;
  usual.fill(0, record + Field.LastWord, record + Field.Size);
  const lastWord = Field.FirstWord + (name.length >> 2);
  if (lastWord >= Field.Size || /\P{ASCII}/u.test(name)) return;
  usual[record + Field.LastWord] = record + lastWord;
  usual[record + Field.LastWordMask] = (1 << (8 * (name.length % 4))) - 1;
  for (let i = 0; i < name.length; i++)
    usual[record + Field.FirstWord + (i >> 2)] |= name.charCodeAt(i) << (8 * (i % 4));
}

/**
 * Reads lines from `start` while each is the expected bone's, is not yet `seen`, and ends by `lastEnd`. Gives the start
 * of the first that it leaves. `codes` are those of `text`, and `names` are by joint, as `expectBone` was given them.
 */
export function scanUsualLines(
  usual: Int32Array,
  names: readonly string[],
  seen: Uint8Array,
  text: string,
  codes: DataView,
  start: number,
  lastEnd: number,
  values: MotionValues,
  frameStart: number,
): number {
  let previous = usual[Place.Previous];
  let lineCount = 0;
  let crlfCount = 0;
  for (
    let record = usual[previous + Field.Next];
    record !== 0 && start < lastEnd;
    record = usual[previous + Field.Next]
  ) {
    const jointIndex = usual[(record + Field.Joint) | 0];
    if (seen[jointIndex] !== 0) break;
    let at = start;
    let code: Code = codes.getUint8(at);
    while (code === Code.Space || code === Code.Tab) code = codes.getUint8(++at);
    const nameEnd = (at + usual[(record + Field.NameLength) | 0]) | 0;
    if (nameEnd >= lastEnd) break;

    const lastWord = usual[(record + Field.LastWord) | 0];
    if (lastWord !== 0) {
      let differences = 0;
      for (
        let word = (record + Field.FirstWord) | 0;
        word < lastWord;
        word = (word + 1) | 0, at = (at + 4) | 0
      )
        differences |= codes.getInt32(at, true) ^ usual[word];
      differences |= (codes.getInt32(at, true) & usual[(record + Field.LastWordMask) | 0]) ^ usual[lastWord];
      if (differences !== 0) break;
    } else if (!text.startsWith(names[jointIndex], at)) break;
    code = codes.getUint8(nameEnd);
    if (code !== Code.Space && code !== Code.Tab) break;

    const first = (frameStart + usual[(record + Field.FirstColumn) | 0]) | 0;
    const end = scanNumbers(
      codes,
      (nameEnd + 1) | 0,
      values,
      first,
      usual[(record + Field.ValueCount) | 0],
      Code.Space,
    );
    if (end < 0 || end > lastEnd) break;
    seen[jointIndex] = 1;
    previous = record;
    lineCount++;
    start = (end + 1) | 0;
    if ((codes.getUint16(end, true) as Code) === Code.Crlf) {
      start++;
      crlfCount++;
    }
  }
  usual[Place.Previous] = previous;
  usual[Place.LineCount] = lineCount;
  usual[Place.CrlfCount] = crlfCount;
  return start;
}

/** The joint that is expected at the place reached, if any is. */
export function expectedJoint(usual: Int32Array): number {
  return usual[usual[usual[Place.Previous] + Field.Next] + Field.Joint];
}
