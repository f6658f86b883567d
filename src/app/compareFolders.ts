// Comparing two folders: which files pair, and the errors of each pair and of them all.
import { compareClips } from '../core/analysis/compare/compareClips';
import { basisOf, type Comparison } from '../core/analysis/compare/comparison';
import { isSidecar, readerFor, stemOf } from '../core/formats';
import { counted } from '../core/formats/text/phrases';
import { sum } from '../core/model/arithmetic';
import { groupBy } from '../core/model/groupBy';
import { folded } from '../core/model/wording';
import { reasonOf } from '../platform/reasonOf';
import type { FoundFile } from '../platform/walkFolder';
import { type ComparedFile, type Report, standInText } from './compare';

type Input = FoundFile<string>;

interface Pair {
  readonly name: string;
  readonly a: string;
  readonly b: string;
}

export interface Pairing {
  readonly pairs: readonly Pair[];
  readonly unpaired: { readonly a: readonly string[]; readonly b: readonly string[] };
  /** Each list holds files of one name that could pair in more than one way. */
  readonly ambiguous: readonly (readonly string[])[];
}

const keyOf = ({ path }: Input): string => folded(stemOf(path));
const hasMotion = ({ path }: Input): boolean => !isSidecar(readerFor(path));

/** By the path below each folder, whatever its extension and letter case. Where that is not enough, they decide. */
export function pairFiles(inA: readonly Input[], inB: readonly Input[]): Pairing {
  const [byStemA, byStemB] = [inA, inB].map((inputs) => groupBy(inputs.filter(hasMotion), keyOf));
  const filesOf = (inputs: readonly Input[]): string[] => inputs.map(({ file }) => file);
  const pairs: Pair[] = [];
  const unpaired = { a: [] as string[], b: [] as string[] };
  const ambiguous: string[][] = [];
  for (const key of new Set([...byStemA.keys(), ...byStemB.keys()])) {
    const [a, b] = [byStemA, byStemB].map((byStem) => [...(byStem.get(key) ?? [])]);
    for (const input of a.length + b.length > 2 ? [...a] : []) {
      const twin = b.findIndex(({ path }) => path === input.path);
      if (twin < 0) continue;
      a.splice(a.indexOf(input), 1);
      pairs.push({ name: input.path, a: input.file, b: b.splice(twin, 1)[0].file });
    }
    if (a.length === 1 && b.length === 1) pairs.push({ name: stemOf(a[0].path), a: a[0].file, b: b[0].file });
    else if (a.length > 0 && b.length > 0) ambiguous.push(filesOf([...a, ...b]));
    else {
      unpaired.a.push(...filesOf(a));
      unpaired.b.push(...filesOf(b));
    }
  }
  return { pairs, unpaired, ambiguous };
}

export const ERRORS = [
  'meanError',
  'rootAlignedMeanError',
  'procrustesMeanError',
  'accelerationError',
] as const;

/** In metres and seconds, as the files of a folder need not share a unit. */
export type Errors = Pick<Comparison, (typeof ERRORS)[number]>;

export interface ClipErrors extends Errors {
  readonly name: string;
  readonly a: string;
  readonly b: string;
  readonly item: number;
  readonly basis: ReturnType<typeof basisOf>;
  readonly comparedSamples: number;
  readonly accelerationSamples: number;
  /** The facts of A that the figures rest on and that are guesses. */
  readonly assumed: readonly string[];
  readonly caveat: string | null;
  readonly notes: readonly string[];
}

function errorsFrom(valueOf: (key: keyof Errors) => number): Errors {
  return Object.fromEntries(ERRORS.map((key) => [key, valueOf(key)])) as Errors;
}

function clipErrors(name: string, report: Report): ClipErrors {
  const { a, b, comparison } = report;
  return {
    name,
    a: a.file,
    b: b.file,
    item: a.clip.item?.index ?? 0,
    ...errorsFrom((key) => comparison[key] * a.placement.unit.value.metres),
    basis: basisOf(comparison),
    comparedSamples: comparison.comparedSamples,
    accelerationSamples: comparison.accelerationSamples,
    assumed: (['unit', 'frameRate'] as const).filter((fact) => a.placement[fact].source === 'assumed'),
    caveat: standInText(report) ?? null,
    notes: comparison.notes,
  };
}

/** Each clip counts by its samples, so this is the mean over all joints and frames. */
export function overallOf(clips: readonly ClipErrors[]): Errors {
  return errorsFrom((key) => {
    const measured = clips.filter((clip) => !Number.isNaN(clip[key]));
    const weights = measured.map((clip) =>
      key === 'accelerationError' ? clip.accelerationSamples : clip.comparedSamples,
    );
    return sum(measured.map((clip, i) => clip[key] * weights[i])) / sum(weights);
  });
}

interface PairOptions {
  readonly offsetSeconds?: number;
  readonly scale?: number;
  /** Whether files of several clips pair item by item. */
  readonly takesAll: boolean;
  /** How the caller's user chooses an item, for a message. */
  readonly itemOption: string;
  open(side: 'a' | 'b', file: string, item?: number): Promise<ComparedFile>;
}

/** One item at a time, so that memory holds two clips. Never rejects. */
export async function comparePair(
  pair: Pair,
  options: PairOptions,
): Promise<{ clips: ClipErrors[]; failed: { name: string; message: string }[] }> {
  const { takesAll, itemOption, offsetSeconds, scale } = options;
  const clips: ClipErrors[] = [];
  const failed: { name: string; message: string }[] = [];
  for (let item = 0, count = 1; item < count; item++) {
    const name = (): string => (count > 1 ? `${pair.name}[${item}]` : pair.name);
    try {
      const a = await options.open('a', pair.a, item || undefined);
      const b = await options.open('b', pair.b, item || undefined);
      const [countA, countB] = [a, b].map(({ clip }) => (takesAll && clip.item?.count) || 1);
      if (countA !== countB)
        throw new Error(`A holds ${counted(countA, 'clip')} and B ${countB}; ${itemOption} chooses one`);
      count = countA;
      clips.push(clipErrors(name(), { a, b, comparison: compareClips(a, b, { offsetSeconds, scale }) }));
    } catch (error) {
      failed.push({ name: name(), message: reasonOf(error) });
    }
  }
  return { clips, failed };
}
