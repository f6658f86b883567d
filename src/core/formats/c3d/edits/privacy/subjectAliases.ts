import type { Draft } from '../bytes/draft';
import { readList } from '../bytes/lists';
import { rowsOf, withoutPadding } from '../bytes/storedValue';
import { isTechnical, isTechnicalWord, WORDS } from './technicalText';

/** A shorter word, such as an initial, turns up in labels by chance. */
const MIN_WORD_LENGTH = 3;
/** So many labels with one unknown start are a person's: a cluster on one segment has fewer. */
const SHARED_PREFIX_LABELS = 8;
/** A word in this share of the labels is taken for a name. It leaves room for unlabelled markers. */
const MIN_SHARE_OF_LABELS = 0.75;
const MIN_COMPARED_LABELS = 4;
const SEPARATED_WORDS = new RegExp(`([_. -]?)(${WORDS.source})`, 'g');
const DECLARED_NAMES = /^SUBJECTS?:NAMES?$|:SUBJECTS\d*$/;
const IDENTIFIERS =
  /^(SUBJECTS?|PATIENT|PARTICIPANT)\w*:((FIRST|LAST|FULL|SUR)_?)?(NAME|ID|CODE)S?$|:(PATIENT|SUBJECT|PLAYER)_?(NAME|ID)?$/;

/** One character a byte, so that a name is found whether or not it decodes. */
export function toByteText(row: Uint8Array): string {
  return Array.from(withoutPadding(row), (byte) => String.fromCharCode(byte)).join('');
}

export function fromByteText(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

function textsOf(draft: Draft, keys: RegExp): string[] {
  return draft
    .parameters()
    .filter(({ key, value }) => value.type === 'char' && keys.test(key))
    .flatMap(({ value }) => rowsOf(value).map(toByteText));
}

function unknownWords(text: string): string[] {
  return (text.match(WORDS) ?? [])
    .filter((word) => word.length >= MIN_WORD_LENGTH && !isTechnicalWord(word))
    .map((word) => word.toLowerCase());
}

/** In how many of the labels each of their `parts` occurs. */
function countParts(labels: readonly string[], parts: (label: string) => string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const label of labels)
    for (const part of new Set(parts(label))) counts.set(part, (counts.get(part) ?? 0) + 1);
  return [...counts].filter(([, count]) => count > 1);
}

/** Each start of a label that ends in an unknown word and a separator: `Jane_` and `Jane_Doe_` of `Jane_Doe_L_ASIS`. */
function unknownStarts(label: string): string[] {
  return [...label.matchAll(/([^_. -]+)[_. -]+(?=[^_. -])/g)].flatMap(({ 0: part, 1: word, index }) =>
    isTechnical(word) ? [] : [label.slice(0, index + part.length)],
  );
}

/** Where a file can name its subjects, as byte text. */
export interface NamingTexts {
  /** The list of subjects, and each one's prefix. */
  readonly names: readonly string[];
  readonly prefixes: readonly string[];
  /** Other fields that hold a subject's name, and those that hold an id or a part of a name. */
  readonly declared: readonly string[];
  readonly identifiers: readonly string[];
  readonly labels: readonly [
    points: readonly string[],
    rotations: readonly string[],
    channels: readonly string[],
  ];
}

/** From `textsAt`, which gives the rows of the parameters whose keys match. */
export function declaredNames(textsAt: (keys: RegExp) => string[]): Omit<NamingTexts, 'labels'> {
  return {
    names: textsAt(/^SUBJECTS:NAMES$/),
    prefixes: textsAt(/^SUBJECTS:LABEL_PREFIXES$/),
    declared: textsAt(DECLARED_NAMES),
    identifiers: textsAt(IDENTIFIERS),
  };
}

export function namingTextsOf(draft: Draft): NamingTexts {
  const labelsOf = (group: string): string[] => readList(draft, `${group}:LABELS`).map(toByteText);
  return {
    ...declaredNames((keys) => textsOf(draft, keys)),
    labels: [labelsOf('POINT'), labelsOf('ROTATION'), labelsOf('ANALOG')],
  };
}

/** Gives each subject that a file names a neutral name: Subject1, Subject2 and so on. Works on byte text. */
export class SubjectAliases {
  private readonly byName = new Map<string, string>();
  private readonly byPrefix = new Map<string, string>();
  /** The words of names, for labels that mention one anywhere. */
  private readonly byWord = new Map<string, string>();
  private count = 0;

  constructor(texts: NamingTexts) {
    const names = texts.names.map((name) => this.ofName(name));
    texts.prefixes.forEach((prefix, index) => {
      const stem = prefix.replace(/[:_.-]$/, '');
      if (stem !== '')
        this.addPrefix(prefix, names[index] || this.ofName(stem), prefix.slice(stem.length) || ':');
    });
    const [points, rotations, channels] = texts.labels.map((labels) => labels.filter(Boolean));
    const prefixOf = (label: string): string => label.slice(0, label.lastIndexOf(':') + 1);
    // A channel's prefix is often its device.
    const devices = channels.map(prefixOf).filter((prefix) => !isTechnical(prefix));
    for (const prefix of [...points, ...rotations].map(prefixOf).concat(devices))
      if (prefix.length > 1 && !this.prefixed(prefix))
        this.addPrefix(prefix, this.ofName(prefix.slice(0, -1)), ':');
    for (const name of texts.declared) this.ofName(name);
    for (const text of texts.identifiers) this.addWords(text, 'Subject1');
    for (const labels of [points, rotations, channels]) this.findUndeclared(labels, labels !== channels);
  }

  /** For a field that holds a name and nothing else. */
  ofName(name: string): string {
    const key = name.trim().toLowerCase();
    if (key === '') return '';
    const alias = this.byName.get(key) ?? `Subject${++this.count}`;
    this.byName.set(key, alias);
    this.addWords(name, alias);
    return alias;
  }

  /** A name that is a technical word changes in a prefix alone: a subject called Head leaves the marker Head. */
  inLabel(label: string): string {
    const [prefix, rest] = this.prefixed(label) ?? ['', label];
    let previous: string | undefined;
    // Jane_Doe is one mention. A number after an alias is set apart from the alias's own.
    const replaced = rest.replace(SEPARATED_WORDS, (whole, separator: string, word: string) => {
      const [before, alias] = [previous, this.byWord.get(word.toLowerCase())];
      previous = alias;
      if (alias) return alias === before ? '' : separator + alias;
      return before && /^\d/.test(whole) ? `_${whole}` : whole;
    });
    return prefix + replaced;
  }

  /** The alias of a label's longest prefix that names a subject, and the rest. */
  private prefixed(label: string): [string, string] | undefined {
    for (let length = label.length; length > 0; length--) {
      const [start, rest] = [label.slice(0, length), label.slice(length)];
      const prefix = this.byPrefix.get(start);
      if (prefix) return [prefix, rest];
      const alias = this.byName.get(start.toLowerCase());
      if (alias && (rest[0] === ':' || (rest[0] === '_' && !isTechnical(start)))) return [alias, rest];
    }
    return undefined;
  }

  private addPrefix(prefix: string, alias: string, separator: string): void {
    this.byPrefix.set(prefix, alias + separator);
    this.addWords(prefix, alias);
  }

  private addWords(name: string, alias: string): void {
    // A label can run the words together, in any case.
    const whole = name.replace(/[^A-Za-z\x80-\xff]/g, '').toLowerCase();
    for (const word of unknownWords(`${name} ${whole}`))
      if (!this.byWord.has(word)) this.byWord.set(word, alias);
  }

  /** A name that no parameter declares shows as an unknown word that many labels share. */
  private findUndeclared(labels: readonly string[], arePoints: boolean): void {
    const bare = labels.filter((label) => !this.prefixed(label));
    const isInMost = (count: number): boolean => count >= bare.length * MIN_SHARE_OF_LABELS;
    const starts = countParts(bare, unknownStarts).flatMap(([start, count]) => {
      const isAbbreviation = /^([A-Z]{1,4}|[a-z]{1,3})\d?.$/.test(start);
      const isShared =
        isInMost(count) || (!isAbbreviation && count >= Math.min(SHARED_PREFIX_LABELS, bare.length / 2));
      // The name of a device or a muscle starts many channels.
      return (arePoints ? isShared : isInMost(count) && !isAbbreviation) ? [start] : [];
    });
    const shorter = new Set(starts.flatMap(unknownStarts));
    for (const start of starts)
      if (!shorter.has(start)) this.addPrefix(start, this.ofName(start.slice(0, -1)), start.slice(-1));
    if (!arePoints || bare.length < MIN_COMPARED_LABELS) return;
    const words = countParts(bare, unknownWords).filter(
      ([word, count]) => isInMost(count) && !this.byWord.has(word),
    );
    if (words.length > 0) this.ofName(words.map(([word]) => word).join(' '));
  }
}
