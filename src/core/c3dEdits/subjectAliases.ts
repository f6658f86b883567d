import type { Draft } from './patching/draft';
import { rowsOf, withoutPadding } from './patching/storedValue';

/** A shorter name, such as an initial, turns up in other text by chance. */
const SHORTEST_SEARCHED_NAME = 3;
const NAME_KEYS = /^(SUBJECTS?|PATIENT):((FIRST|LAST|FULL|SUR)_?)?NAMES?$|:SUBJECTS\d*$/;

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

/** Gives each subject that a file names a neutral name: Subject1, Subject2 and so on. Works on byte text. */
export class SubjectAliases {
  private readonly byName = new Map<string, string>();
  private readonly byPrefix = new Map<string, string>();
  private readonly mentions: RegExp | undefined;

  constructor(draft: Draft) {
    const names = textsOf(draft, /^SUBJECTS:NAMES$/);
    let count = 0;
    const register = (name: string): string => {
      const key = name.trim().toLowerCase();
      const alias = this.byName.get(key) ?? `Subject${++count}`;
      if (key !== '') this.byName.set(key, alias);
      return alias;
    };
    const aliases = names.map(register);
    textsOf(draft, /^SUBJECTS:LABEL_PREFIXES$/).forEach((prefix, index) => {
      if (prefix === '') return;
      const stem = prefix.replace(/[:_.-]$/, '');
      const alias = aliases[index] ?? register(stem);
      this.byPrefix.set(prefix, alias + (prefix.slice(stem.length) || ':'));
    });
    for (const name of textsOf(draft, NAME_KEYS)) if (name !== '') register(name);

    const searched = [...this.byName.keys()]
      .filter((name) => name.length >= SHORTEST_SEARCHED_NAME)
      .sort((a, b) => b.length - a.length)
      .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    if (searched.length > 0)
      this.mentions = new RegExp(`(?<![a-z0-9])(${searched.join('|')})(?![a-z0-9])`, 'gi');
  }

  /** For a field that holds a name and nothing else. */
  ofName(name: string): string {
    return this.byName.get(name.trim().toLowerCase()) ?? name;
  }

  /** Only a label's prefix changes: a subject called Head leaves the marker Head alone. */
  inLabel(label: string): string {
    for (let length = label.length; length > 0; length--) {
      const start = label.slice(0, length);
      const rest = label.slice(length);
      const prefix = this.byPrefix.get(start);
      if (prefix) return prefix + rest;
      const alias = this.byName.get(start.toLowerCase());
      if (alias && (rest[0] === ':' || (rest[0] === '_' && length >= SHORTEST_SEARCHED_NAME)))
        return alias + rest;
    }
    return label;
  }

  inText(text: string): string {
    const relabelled = this.inLabel(text);
    if (relabelled !== text || !this.mentions) return relabelled;
    return text.replace(this.mentions, (name) => this.ofName(name));
  }

  isMentionedIn(text: string): boolean {
    return this.mentions !== undefined && text.replace(this.mentions, (name) => this.ofName(name)) !== text;
  }
}
