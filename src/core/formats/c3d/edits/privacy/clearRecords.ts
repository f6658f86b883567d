import { t } from '@vscode/l10n';
import { isSameBytes } from '../../../bytes';
import { HEADER_OFFSETS } from '../../header';
import { shortestFloat } from '../../numbers';
import { listed } from '../../../text/phrases';
import { groupBy } from '../../../../model/groupBy';
import { eventMeaning } from '../../../../model/eventNames';
import { groupOf } from '../../parameters';
import type { Draft, DraftParameter, DraftRecord } from '../bytes/draft';
import { rowsOf, withRows } from '../bytes/storedValue';
import { isAllowedGroup, type Treatment, treatmentOf } from './allowList';
import { fromByteText, namingTextsOf, SubjectAliases, toByteText } from './subjectAliases';
import { isTechnical, isTechnicalWord, isUnit } from './technicalText';

export interface SubjectDetail {
  readonly key: string;
  readonly value: string;
}

/** A model can leave hundreds of numbers in one group, which would bury the rest of the list. */
const MAX_LISTED_NUMBERS = 12;
const HEADER_LABEL_BYTES = 4;
const VERSION = /^v?(\d{1,2}|20\d\d)(\.\d{1,3}){0,2}(\.\d{1,6}[a-z]?)?$/i;

type Replace = (text: string) => string;

/** Events that cannot keep their names stay apart from each other. */
export function eventNamer(stem: string): Replace {
  const names = new Map<string, string>();
  const isKnown = (word: string): boolean =>
    isTechnicalWord(word) || word === stem || !!eventMeaning({ context: '', label: word }).kind;
  return (text) => {
    if (isTechnical(text, isKnown)) return text;
    names.set(text, names.get(text) ?? `${stem}${names.size + 1}`);
    return names.get(text) ?? '';
  };
}

function replacers(aliases: SubjectAliases): Record<Treatment, Replace> {
  const keptIf =
    (test: (text: string) => boolean): Replace =>
    (text) =>
      test(text) ? text : '';
  return {
    // Some writers store measurements as text.
    numbers: keptIf((text) => /^\s*-?\d{1,4}(\.\d+)?$/.test(text)),
    labels: (text) => aliases.inLabel(text),
    names: (text) => aliases.ofName(text),
    eventNames: eventNamer('Event'),
    units: keptIf(isUnit),
    version: keptIf((text) => VERSION.test(text)),
    text: keptIf((text) => isTechnical(text) && aliases.inLabel(text) === text),
  };
}

/** Strips a draft down to the allow-list, and notes what went. */
class Anonymizer {
  readonly details = new Map<string, SubjectDetail>();
  private readonly aliases: SubjectAliases;
  private readonly replacers: Record<Treatment, Replace>;
  private readonly hasKnownAnalysis: boolean;
  private readonly typedLists: Set<string>;

  constructor(private readonly draft: Draft) {
    this.aliases = new SubjectAliases(namingTextsOf(draft));
    this.replacers = replacers(this.aliases);
    // Under an unknown name, one of ANALYSIS:VALUES can be an age.
    this.hasKnownAnalysis = draft.before.stringList('ANALYSIS:NAMES').every((name) => isTechnical(name));
    const types = draft.before.strings('POINT:TYPE_GROUPS').filter((name) => isTechnical(name));
    this.typedLists = new Set(types.map((name) => `POINT:${name.toUpperCase()}`));
  }

  clearParameters(): void {
    const removed: DraftParameter[] = [];
    for (const parameter of this.draft.parameters()) {
      const treatment = this.treatmentOf(parameter);
      if (!treatment) removed.push(parameter);
      else if (parameter.value.type === 'char') this.replaceRows(parameter, this.replacers[treatment]);
    }
    this.listRemoved(removed);
    const gone = new Set<DraftRecord>(removed);
    this.draft.records = this.draft.records.filter((record) => !gone.has(record));
  }

  /** An unknown group's name can be the subject's. It stays, under an alias, if it has measurements. */
  clearGroups(): void {
    const filled = new Set(this.draft.parameters().map(({ groupId }) => groupId));
    this.draft.records = this.draft.records.flatMap((record) => {
      const name = record.original?.name ?? '';
      if (record.value || isAllowedGroup(record.key)) return [named(record, name)];
      const alias = filled.has(record.groupId)
        ? this.aliases.ofName(toByteText(record.head.subarray(2)))
        : '';
      if (alias !== name || alias === '') this.add(t`Group`, name);
      return alias === '' ? [] : [named(record, alias)];
    });
  }

  /** Programs show a record's description and need none. */
  clearDescriptions(): void {
    const descriptions = this.draft.records
      .map(({ original }) => original?.description ?? '')
      .filter(Boolean);
    if (descriptions.length > 0) this.add(t`Descriptions of parameters`, listed([...new Set(descriptions)]));
    for (const record of this.draft.records) record.tail = Uint8Array.of(0);
  }

  clearHeaderEvents(): void {
    const rename = eventNamer('E');
    this.draft.file.header.events.forEach(({ label }, slot) => {
      const at = HEADER_OFFSETS.eventLabels + slot * HEADER_LABEL_BYTES;
      const row = this.draft.header.bytes.subarray(at, at + HEADER_LABEL_BYTES);
      const [text, replaced] = [toByteText(row), rename(toByteText(row))];
      if (replaced !== text) this.add(t`Header event`, label);
      row.set(fromByteText(replaced.padEnd(HEADER_LABEL_BYTES)));
    });
  }

  private treatmentOf({ key, value }: DraftParameter): Treatment | undefined {
    if (key.startsWith(':') || (key.startsWith('ANALYSIS:') && !this.hasKnownAnalysis)) return undefined;
    const treatment = treatmentOf(key) ?? (this.typedLists.has(key) ? 'labels' : undefined);
    // Text can be stored as bytes or words too.
    const mayBeNumbers = treatment === 'numbers' || value.data.length <= (treatment === 'version' ? 12 : 0);
    return value.type === 'char' || mayBeNumbers ? treatment : undefined;
  }

  /** Every row is written afresh, since an older text can linger behind a terminator. */
  private replaceRows(parameter: DraftParameter, replace: Replace): void {
    const { key, value } = parameter;
    const gone = new Set<string>();
    const rows = rowsOf(value).map((row) => {
      const text = toByteText(row);
      const replaced = replace(text);
      if (replaced !== text) gone.add(this.draft.decode(row));
      return fromByteText(replaced);
    });
    const written = withRows(key, value, rows);
    if (!isSameBytes(written.data, value.data)) parameter.value = written;
    if (gone.size > 0) this.add(key, listed([...gone]));
  }

  private listRemoved(removed: readonly DraftParameter[]): void {
    const { before } = this.draft;
    const numeric: SubjectDetail[] = [];
    for (const { key, original } of removed) {
      if (original?.kind !== 'parameter') continue;
      const values = [...before.stringsOf(original), ...before.numbersOf(original).map(shortestFloat)];
      const value = listed(values.map(String).filter(Boolean));
      if (original.type === 'char') this.add(key, value);
      else numeric.push({ key, value });
    }
    for (const [group, numbers] of groupBy(numeric, ({ key }) => groupOf(key))) {
      for (const { key, value } of numbers.slice(0, MAX_LISTED_NUMBERS)) this.add(key, value);
      const rest = numbers.slice(MAX_LISTED_NUMBERS).map(({ key }) => key.slice(group.length + 1));
      if (rest.length > 0) this.add(t`Other numbers in ${group}`, listed(rest));
    }
  }

  /** Repeated groups repeat their details. */
  private add(key: string, value: string): void {
    this.details.set(`${key}\0${value}`, { key, value });
  }
}

/** The record under a name that is ASCII, and so without whatever followed a terminator in the stored one. */
function named(record: DraftRecord, name: string): DraftRecord {
  const length = record.original?.locked ? -name.length : name.length;
  return { ...record, head: Uint8Array.of(length, record.head[1], ...fromByteText(name)) };
}

/** Keeps just the parameters and the text that are known to be technical. Returns what went. */
export function clearRecords(draft: Draft): SubjectDetail[] {
  const anonymizer = new Anonymizer(draft);
  anonymizer.clearParameters();
  anonymizer.clearGroups();
  anonymizer.clearDescriptions();
  anonymizer.clearHeaderEvents();
  return [...anonymizer.details.values()];
}
