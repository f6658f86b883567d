import {
  extensionOf,
  isSidecar,
  isTableName,
  needsSkeleton,
  readerFor,
  stemOf,
  writerFor,
} from '../core/formats';
import { groupBy } from '../core/model/groupBy';
import { folded } from '../core/model/wording';

/** Gives each stem the extension, and a number too if the name is among `reserved` or was given before. */
export function nameClaimer(extension: string, reserved: readonly string[] = []): (stem: string) => string {
  const taken = new Set(reserved.map(folded));
  return (stem) => {
    let name = stem + extension;
    for (let copy = 2; taken.has(folded(name)); copy++) name = `${stem}-${copy}${extension}`;
    taken.add(folded(name));
    return name;
  };
}

const MAX_PART_CHARACTERS = 48;

/** Text from a file as part of a file's name: letters, digits, and `_` or `-`. It may be empty. */
export function namePart(text: string): string {
  const safe = text.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_').replace(/^_|_$/g, '');
  return [...safe].slice(0, MAX_PART_CHARACTERS).join('');
}

/**
 * A distinct output path for each input path; folders are parted by `/`. Inputs that would share a name keep their
 * extensions in it (`walk.amc.glb`), but for one that is in the target's format already. A sidecar gives way to a motion,
 * and where the target needs a skeleton so do points, which may be skipped. A table, often an export, gives way to all.
 */
export function outputNames(inputs: readonly string[], extension: string): string[] {
  const plainOf = (input: string): string => stemOf(input) + extension;
  const writer = writerFor(extension);
  const rankOf = (input: string): number => {
    if (isTableName(input)) return 3;
    const reader = readerFor(input);
    if (writer && needsSkeleton(writer) && !reader?.reading.kinds.includes('skeleton')) return 2;
    return Number(isSidecar(reader));
  };
  const rivals = groupBy(inputs, (input) => folded(plainOf(input)));
  const keepsName = (input: string): boolean =>
    extensionOf(input) === extension ||
    rivals.get(folded(plainOf(input)))?.filter((rival) => rankOf(rival) <= rankOf(input)).length === 1;

  const claim = nameClaimer(extension);
  const plain = inputs.map((input) => (keepsName(input) ? claim(stemOf(input)) : undefined));
  return plain.map((name, index) => name ?? claim(inputs[index]));
}
