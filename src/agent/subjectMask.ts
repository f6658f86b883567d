// Keeps who was recorded out of an answer, by the rules that remove subject details from a C3D.
import { MEASUREMENT_NAMES } from '../core/analysis/cgm/measurements';
import { subjectsOf } from '../core/analysis/links/subjects';
import { readerFor } from '../core/formats';
import { isAllowedGroup } from '../core/formats/c3d/edits/privacy/allowList';
import { eventNamer } from '../core/formats/c3d/edits/privacy/clearRecords';
import {
  declaredNames,
  fromByteText,
  type NamingTexts,
  SubjectAliases,
  toByteText,
} from '../core/formats/c3d/edits/privacy/subjectAliases';
import { isTechnical, mayBeName } from '../core/formats/c3d/edits/privacy/technicalText';
import { Parameters, recordKeys } from '../core/formats/c3d/parameters';
import { readC3d } from '../core/formats/c3d/readC3d';
import { genderOfModel, isModelName } from '../core/formats/smpl/modelNames';
import type { Clip } from '../core/model/clip';
import { namesOf } from '../core/model/positions';
import type { LoadedFile } from '../platform/clipLoader';

const WITHHELD = '(withheld)';
const QUOTED = /"([^"]*)"/g;
const QUOTED_OR_WORD = /"([^"]*)"|[^\s",;()]*[^\s",;().]/g;
/** A shorter word of a message, such as `B`, equals a name by chance. */
const MIN_WORD_LENGTH = 3;
/** These start the joints of a common rig, and name nobody. */
const RIG_PREFIX =
  /^(mixamorig|bip|valvebiped|j_(bip|sec|adj)|cc_base|character|armature|avatar|rig)\d*[:_. |-]/i;

/** The gait model quotes a subject's measurement that it doubts, as in "LLegLength is 940". */
const STATED_MEASUREMENT = new RegExp(`((?:${MEASUREMENT_NAMES.join('|')})[^\\d=:,-]{1,5})-?\\d[\\d.]*`, 'g');

/** The search for a prefix is quadratic in a text's length, and no answer shows more characters than this. */
const MAX_SEARCHED = 1000;

const asBytes = (text: string): string => toByteText(new TextEncoder().encode(text.slice(0, MAX_SEARCHED)));
const asText = (bytes: string): string => new TextDecoder().decode(fromByteText(bytes));
const channelsOf = ({ analog }: Clip): string[] => analog?.channels.map(({ name }) => name) ?? [];

/** The text of a C3D's parameters, and its unknown groups, which older Vicon trials name after the subject. */
function parametersOf(clip: Clip): { textsAt: (keys: RegExp) => string[]; groups: string[] } {
  const head = clip.kind === 'markers' ? clip.c3dHead : undefined;
  const file = head && readC3d(head.bytes, head).file;
  if (!file) return { textsAt: () => [], groups: [] };
  const [parameters, keys] = [Parameters.of(file), recordKeys(file.records)];
  return {
    textsAt: (wanted) => keys.flatMap((key) => (wanted.test(key) ? parameters.strings(key) : [])),
    groups: file.records.flatMap(({ kind, name }, at) =>
      kind === 'group' && !isAllowedGroup(keys[at]) && !isTechnical(name) ? [name, keys[at]] : [],
    ),
  };
}

/** Joints are judged as channels are, by a prefix that most share: many of a rig start with `Hair_` or `Skirt_`. */
function labelsOf(clip: Clip): NamingTexts['labels'] {
  const names = namesOf(clip).map(asBytes);
  if (clip.kind === 'skeleton') return [[], [], names.filter((name) => !RIG_PREFIX.test(name))];
  return [names, clip.rotations?.names.map(asBytes) ?? [], channelsOf(clip).map(asBytes)];
}

/** Learns the names in the files that a call reads, and replaces them in whatever the call says. */
export class SubjectMask {
  private readonly replacements = new Map<string, string>();
  /** One for each clip. Each finds its subjects' names within any text. */
  private readonly searches: ((text: string) => string)[] = [];

  /** The masks for a folder's files share one `status`, which says whether any of them has hidden something. */
  constructor(readonly status = { hasHidden: false }) {}

  learn({ file, clip, problems }: Pick<LoadedFile<string>, 'file' | 'clip' | 'problems'>): void {
    if (clip) this.learnClip(clip);
    // A problem can quote any text of a trial, such as a description, or a label of one that could not be read.
    const { stores, reading } = readerFor(file) ?? {};
    if (!stores?.subjectDetails && (clip || !stores?.names || !reading?.kinds.includes('markers'))) return;
    const labels = new Set(clip ? [...namesOf(clip), ...channelsOf(clip)] : []);
    for (const { message } of problems)
      for (const [, text] of message.matchAll(QUOTED))
        if (!labels.has(text) && mayBeName(asBytes(text))) this.add(text, WITHHELD);
  }

  learnClip(clip: Clip): void {
    const { textsAt, groups } = parametersOf(clip);
    const texts = declaredNames((keys) => textsAt(keys).map(asBytes));
    const trial = clip.kind === 'markers' ? clip : undefined;
    const subjects = trial
      ? [...trial.subjects.map(({ name }) => name), ...trial.events.flatMap(({ subject }) => subject ?? [])]
      : [];
    const declared = [...texts.declared, ...subjects.map(asBytes)];
    const aliases = new SubjectAliases({ ...texts, declared, labels: labelsOf(clip) });
    const search = (text: string): string => asText(aliases.inLabel(asBytes(text)));
    for (const name of trial ? [...subjects, ...subjectsOf(trial).names] : [])
      this.add(name, aliases.ofName(asBytes(name)));
    const segments = trial?.rotations?.names ?? [];
    for (const label of [...namesOf(clip), ...channelsOf(clip), ...segments]) this.add(label, search(label));
    const nameEvent = eventNamer('Event');
    for (const { label, context } of clip.events ?? [])
      for (const text of [label, context]) this.add(text, asText(nameEvent(asBytes(text))));
    for (const group of groups) this.add(group, WITHHELD);
    this.searches.push(search);
    const { gender = 'neutral', model = '' } = (clip.kind === 'skeleton' && clip.smpl) || {};
    if (gender === 'neutral') return;
    for (const text of [gender, model]) this.add(text, WITHHELD);
    // A body model's file is named after its gender, and a problem names one that could not be used.
    this.searches.push((text) => (isModelName(text) && genderOfModel(text) ? WITHHELD : text));
  }

  /** For a name, or a message that may hold some. */
  hide(text: string): string {
    const hidden =
      this.replacements.get(text) ??
      this.withoutMeasurements(text).replace(QUOTED_OR_WORD, (word, quoted?: string) => {
        if (quoted !== undefined) return `"${this.replacements.get(quoted) ?? this.search(quoted)}"`;
        // A subject called New Subject leaves the word "new" in a sentence.
        const isProse = /^[a-z]+$/.test(word);
        const known = (part: string): string =>
          (part.length >= MIN_WORD_LENGTH && !isTechnical(asBytes(part)) && this.replacements.get(part)) ||
          part;
        if (known(word) !== word) return known(word);
        // The group of `GROUP:NAME` is looked up by itself.
        return isProse ? word : this.search(word).replace(/^[^:]+(?=:)/, known);
      });
    this.status.hasHidden ||= hidden !== text;
    return hidden;
  }

  /** The one of a clip's own `names` that a caller was shown as `given`. */
  unmask(given: string, names: readonly string[]): string {
    return names.find((name) => (this.replacements.get(name) ?? name) === given) ?? given;
  }

  /** A mask that has learnt no clip hides nothing. */
  private withoutMeasurements(text: string): string {
    return this.searches.length > 0 ? text.replace(STATED_MEASUREMENT, `$1${WITHHELD}`) : text;
  }

  private add(text: string, replacement: string): void {
    if (text !== '' && text !== replacement && !this.replacements.has(text))
      this.replacements.set(text, replacement);
  }

  private search(text: string): string {
    return this.searches.reduce((result, search) => search(result), text);
  }
}

/** Every name of a clip that an input can hold. */
export function namesIn(clip: Clip): string[] {
  return [...(clip.kind === 'markers' ? subjectsOf(clip).names : []), ...namesOf(clip), ...channelsOf(clip)];
}
