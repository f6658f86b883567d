import { statSync } from 'node:fs';
import { InvalidArgumentError, Option } from 'commander';
import type { Note } from '../app/notes';
import { extensionsOf, FORMATS, isSidecar, readerFor } from '../core/formats';
import { isModelName, MODEL_EXTENSIONS } from '../core/formats/smpl/modelNames';
import { ANY_ARRAY, NAMED_LAYOUTS, type NamedLayout } from '../core/formats/arrays/keys';
import { encodingNamed } from '../core/formats/text/encoding';
import type { FactName } from '../core/model/change';
import type { LengthUnit, Overrides, UpAxis } from '../core/model/clipBase';
import { POSITIVE_NUMBER, type Term, UNIT, UP_AXIS } from '../core/operations/parameters';

export interface ReadFlags {
  readonly skeleton?: string;
  readonly encoding?: string;
  readonly item?: number | string;
  readonly layout?: NamedLayout;
  readonly rate?: number;
  readonly fromUnits?: LengthUnit;
  readonly fromUp?: UpAxis;
}

export const FACT_FLAGS: Readonly<Record<FactName, string>> = {
  frameRate: '--rate',
  unit: '--from-units',
  up: '--from-up',
};

/** With the flag that acts on it. */
export function noteWithFlag(note: Note): string {
  if (note.code === 'font') return `${note.message} --font names a font that has them.`;
  return note.code === 'assumed'
    ? `${note.message} ${FACT_FLAGS[note.data.fact]} states another.`
    : note.message;
}

export function overridesOf({ rate, fromUnits, fromUp, layout }: ReadFlags): Overrides {
  return {
    frameRate: rate,
    unit: fromUnits,
    up: fromUp,
    arrayChoice: layout && { array: ANY_ARRAY, layout },
  };
}

export function termParser<T>(term: Term<T>): (text: string) => T {
  return (text) => {
    const value = term.parse(text);
    if (value === undefined) throw new InvalidArgumentError(`Expected ${term.expected}.`);
    return value;
  };
}

export function termOption<T>(flags: string, description: string, term: Term<T>): Option {
  return new Option(flags, description).argParser(termParser(term));
}

export const SIDECAR_PATH: Term<string> = {
  expected: `an ${extensionsOf(FORMATS.filter(isSidecar)).join(' or ')} file, a body model (${MODEL_EXTENSIONS.join(', ')}) or a folder of body models`,
  parse: (path) =>
    isSidecar(readerFor(path)) ||
    isModelName(path) ||
    statSync(path, { throwIfNoEntry: false })?.isDirectory()
      ? path
      : undefined,
};

export const SKELETON_HELP = `the skeleton for ${extensionsOf(FORMATS.filter(({ sidecar }) => sidecar)).join(' and ')} files, or an SMPL model or folder of them`;

export const ITEM_HELP = 'which clip of a file that holds several: its number from 0, or its name';

export const ITEM: Term<number | string> = {
  expected: 'a whole number from 0, or a name',
  // Takes are often named `001` or `1.2`, so just a plain number is taken for one here.
  parse: (text) =>
    /^(0|[1-9]\d{0,14})$/.test(text) ? Number(text) : /^(-[\d.]*)?$/.test(text) ? undefined : text,
};

export function numberWithin(least: number, greatest: number): Term<number> {
  return {
    expected: `a number from ${least} to ${greatest}`,
    parse: (text) =>
      [Number(text)].find((value) => text.trim() !== '' && value >= least && value <= greatest),
  };
}

export function wholeWithin(least: number, greatest: number): Term<number> {
  return {
    expected: `a whole number from ${least} to ${greatest}`,
    parse: (text) => [numberWithin(least, greatest).parse(text)].find(Number.isInteger),
  };
}

export function skeletonOption(): Option {
  return termOption(
    '--skeleton <file>',
    `${SKELETON_HELP} (default: the skeleton nearby, or a stand-in)`,
    SIDECAR_PATH,
  );
}

export function encodingOption(): Option {
  return new Option(
    '--encoding <name>',
    'the encoding of text, and of labels in binary files (default: utf-8)',
  ).argParser((label) => {
    try {
      return encodingNamed(label);
    } catch {
      throw new InvalidArgumentError(
        'Expected an encoding such as utf-8, utf-16le, windows-1252, gbk or shift_jis.',
      );
    }
  });
}

export function itemOption(): Option {
  return termOption('--item <item>', `${ITEM_HELP} (default: 0)`, ITEM);
}

export function layoutOption(): Option {
  return new Option(
    '--layout <name>',
    'what the arrays of a NumPy file or a pickle hold, in place of a guess',
  ).choices(NAMED_LAYOUTS);
}

/** How to read a file. */
export function readOptions(): Option[] {
  return [skeletonOption(), encodingOption(), itemOption(), layoutOption()];
}

export function rateOption(): Option {
  return termOption(
    '--rate <n>',
    "the input's frames a second, where it states none or a wrong one",
    POSITIVE_NUMBER,
  );
}

/** What a file leaves unsaid, or says wrongly. */
export function factOptions(): Option[] {
  return [
    rateOption(),
    termOption('--from-units <unit>', "the input's length unit, in place of a guess", UNIT),
    termOption('--from-up <axis>', "the input's up axis, in place of a guess", UP_AXIS),
  ].map((option) => option.helpGroup('Facts about the input:'));
}

/** The generator takes 32 bits of its seed. */
export function seedOption(description: string, byDefault: number): Option {
  return termOption('--seed <n>', description, wholeWithin(0, 2 ** 32 - 1)).default(byDefault);
}
