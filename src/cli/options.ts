import { InvalidArgumentError, Option } from 'commander';
import { encodingNamed } from '../core/formats/text/encoding';
import { POSITIVE_NUMBER, type Term } from '../core/language/repairTerms';

export interface ReadFlags {
  readonly skeleton?: string;
  readonly encoding?: string;
  readonly item?: number;
}

/** Frame indices from 0, end excluded; an absent end is the clip's. */
export interface FrameRange {
  readonly start: number;
  readonly end?: number;
}

export function skeletonOption(): Option {
  return termOption(
    '--skeleton <asf>',
    'the skeleton for AMC files (default: the matching ASF nearby)',
    ASF_PATH,
  );
}

export function encodingOption(): Option {
  return new Option('--encoding <name>', 'the encoding of text and of C3D labels (default: utf-8)').argParser(
    (label) => {
      try {
        return encodingNamed(label);
      } catch {
        throw new InvalidArgumentError(
          'Expected an encoding such as utf-8, utf-16le, windows-1252, gbk or shift_jis.',
        );
      }
    },
  );
}

export function itemOption(): Option {
  return termOption(
    '--item <n>',
    'which clip of an npy or npz that holds several, from 0 (default: 0)',
    ITEM,
  );
}

export function termOption<T>(flags: string, description: string, { expected, parse }: Term<T>): Option {
  return new Option(flags, description).argParser((text) => {
    const value = parse(text);
    if (value === undefined) throw new InvalidArgumentError(`Expected ${expected}.`);
    return value;
  });
}

/** An option that may be repeated. */
export function namesOption(flags: string, description: string): Option {
  return new Option(flags, description).argParser((name, earlier: string[] = []) => [...earlier, name]);
}

export function rateOption(): Option {
  return termOption(
    '--rate <n>',
    "the input's frames a second, where it states none or a wrong one",
    POSITIVE_NUMBER,
  );
}

export function framesOption(): Option {
  return new Option('--frames <a:b>', 'keep frames A to B, counted from 0, B excluded').argParser(
    (text): FrameRange => {
      const match = /^(\d*):(\d*)$/.exec(text);
      if (!match) throw new InvalidArgumentError('Expected A:B, such as 0:100, 50: or :200.');
      const [start, end] = [Number(match[1]), match[2] ? Number(match[2]) : undefined];
      if (end !== undefined && end <= start) throw new InvalidArgumentError('Expected B to be above A.');
      return { start, end };
    },
  );
}

export const ASF_PATH: Term<string> = {
  expected: 'an .asf file',
  parse: (path) => (/\.asf$/i.test(path) ? path : undefined),
};

export const ITEM: Term<number> = {
  expected: 'a whole number from 0',
  parse: (text) => (/^\d{1,15}$/.test(text) ? Number(text) : undefined),
};
