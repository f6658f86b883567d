import { extensionOf, isSidecar, readerFor, stemOf } from '../core/formats';

/** Some file systems tell neither case nor Unicode forms apart. */
function folded(path: string): string {
  return path.normalize().toLowerCase();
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

  const taken = new Set<string>();
  const claim = (stem: string): string => {
    let name = stem + extension;
    for (let copy = 2; taken.has(folded(name)); copy++) name = `${stem}-${copy}${extension}`;
    taken.add(folded(name));
    return name;
  };
  const plain = inputs.map((input) => (keepsName(input) ? claim(stemOf(input)) : undefined));
  return plain.map((name, index) => name ?? claim(inputs[index]));
}
