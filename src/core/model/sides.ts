import type { Side } from './placement';

/** One way to take a part of a name as its side. */
interface Reading {
  readonly side: 'left' | 'right';
  /** The name with that part swapped. */
  readonly mirrored: string;
  /** False where only the mirrored name's presence can tell: `lfemur` has a side, `lowerback` has none. */
  readonly certain: boolean;
}

interface Word {
  readonly text: string;
  readonly start: number;
}

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+|\d+/gu;
const SIDE_WORD = /left|right|左|右/gi;
const OPPOSITES: Record<string, string> = {
  left: 'right',
  right: 'left',
  l: 'r',
  r: 'l',
  左: '右',
  右: '左',
};
/** What follows a glued L or R in the usual skeletons and marker sets. */
const PAIRED_PART =
  /^(?:[fb](?:hd|wt)|[ap]si|sho|clav|collar|upa|hum|arm|elb|f(?:rm|ra|orearm)|radius|wr[abi]|hand|fin|thumb|hip|tro|thi|fem|kne|leg|tib|sh(?:n|in|a)|ank|hee|foot|toe|mt\d|ba[ck])/i;
/** Longer text is no name, and trying each of its letters would take quadratic time. */
const MAX_NAME_LENGTH = 256;

/** The side that a whole word of an event's or a channel's label names, in English, French or German. */
export function sideNamed(word: string): 'left' | 'right' | undefined {
  if (/^(l|lt|left|gauche|links)$/i.test(word)) return 'left';
  return /^(r|rt|right|droite?|rechts?)$/i.test(word) ? 'right' : undefined;
}

/** Where a name begins after a subject or namespace, as in `Anna:LKNE` and `rig|Hips`. */
export function localStart(name: string): number {
  return Math.max(name.lastIndexOf(':'), name.lastIndexOf('|')) + 1;
}

function localWords(name: string): Word[] {
  const from = localStart(name);
  return Array.from(name.slice(from).matchAll(WORD), (match) => ({
    text: match[0],
    start: from + match.index,
  }));
}

/** A name's words in lower case, without its subject: `rig:LeftUpLeg_01` gives left, up, leg, 01. */
export function wordsOf(name: string): string[] {
  return localWords(name).map(({ text }) => text.toLowerCase());
}

function readingAt(name: string, start: number, length: number, certain: boolean): Reading {
  const found = name.slice(start, start + length);
  const lower = found.toLowerCase();
  let opposite = OPPOSITES[lower];
  if (found === found.toUpperCase()) opposite = opposite.toUpperCase();
  else if (found !== lower) opposite = opposite[0].toUpperCase() + opposite.slice(1);
  return {
    side: lower[0] === 'l' || lower === '左' ? 'left' : 'right',
    mirrored: name.slice(0, start) + opposite + name.slice(start + length),
    certain,
  };
}

/** The likeliest first. A leading letter beats a trailing one: `RKneL` is the right knee's lateral marker. */
function readingsOf(name: string): Reading[] {
  if (name.length > MAX_NAME_LENGTH) return [];
  const words = localWords(name);
  const readings: Reading[] = [];
  for (const { 0: found, index } of name.matchAll(SIDE_WORD)) {
    // Inside a word it can be chance: `upright`, `cleft`.
    const certain = found.length === 1 || words.some(({ start }) => start === index);
    readings.push(readingAt(name, index, found.length, certain));
  }
  for (const { text, start } of words) {
    if (!/^[lr]/i.test(text)) continue;
    // L5 is a vertebra.
    const alone = text.length === 1 && !/\d/.test(name.charAt(start + 1));
    readings.push(readingAt(name, start, 1, alone || PAIRED_PART.test(text.slice(1))));
  }
  // Any other capital, or a last letter: `VLKN`, `ASISL`, `handl`, `ArmL:Marker1`.
  for (const { index } of name.matchAll(/[LR]|[lr](?![a-z])/g))
    readings.push(readingAt(name, index, 1, false));
  return readings;
}

export interface SideMatch {
  readonly side: Side;
  /** The index of the same name on the other side, or -1. Repeated names pair in order. */
  readonly counterpart: number;
}

const SERIAL = /_(\d+)$/;

/** Sketchfab ends each joint's name in a number of its own, so that twins such as `Arm.L_07` and `Arm.R_012` differ. */
function withoutSerials(names: readonly string[]): readonly string[] {
  const serials = names.flatMap((name) => SERIAL.exec(name)?.[1] ?? []);
  const isNumbered = serials.length > names.length / 2 && new Set(serials).size === serials.length;
  return isNumbered ? names.map((name) => name.replace(SERIAL, '')) : names;
}

/** The side and the counterpart of each name, taking the presence of a mirrored name as evidence. */
export function matchSides(given: readonly string[]): SideMatch[] {
  const names = withoutSerials(given);
  const indices = new Map<string, number[]>();
  const repeats = names.map((name, index) => {
    const key = name.toLowerCase();
    const same = indices.get(key) ?? [];
    indices.set(key, same);
    return same.push(index) - 1;
  });
  return names.map((name, index) => {
    const readings = readingsOf(name);
    const reading = readings.find(({ certain, mirrored }) => certain || indices.has(mirrored.toLowerCase()));
    if (!reading) return { side: 'centre', counterpart: -1 };
    return {
      side: reading.side,
      counterpart: indices.get(reading.mirrored.toLowerCase())?.[repeats[index]] ?? -1,
    };
  });
}

/** The name with its side swapped, for each way to read a side in it, the likeliest first. */
export function mirroredNames(name: string): string[] {
  return readingsOf(name).map(({ mirrored }) => mirrored);
}
