import { extensionOf, isSidecar, readerFor, stemOf } from '../core/formats';

/** Some file systems tell neither case nor Unicode forms apart. */
function folded(path: string): string {
  return path.normalize().toLowerCase();
}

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
 * extensions in it (`walk.amc.glb`), but for one that is in the target's format already. A sidecar gives way to a motion.
 */
export function outputNames(inputs: readonly string[], extension: string): string[] {
  const plainOf = (input: string): string => stemOf(input) + extension;
  const motions = new Map<string, number>();
  for (const input of inputs.filter((path) => !isSidecar(readerFor(path)))) {
    const key = folded(plainOf(input));
    motions.set(key, (motions.get(key) ?? 0) + 1);
  }
  const keepsName = (input: string): boolean =>
    extensionOf(input) === extension ||
    (motions.get(folded(plainOf(input))) ?? 0) === (isSidecar(readerFor(input)) ? 0 : 1);

  const claim = nameClaimer(extension);
  const plain = inputs.map((input) => (keepsName(input) ? claim(stemOf(input)) : undefined));
  return plain.map((name, index) => name ?? claim(inputs[index]));
}
