import { t } from '@vscode/l10n';
import { BLOCK_BYTES } from '../formats/c3d/c3dFile';
import { shortestFloat } from '../formats/c3d/numbers';
import { listed } from '../formats/text/phrases';
import type { Edited, EditSource } from './c3dEdit';
import { referenceLists } from './labelReferences';
import { assemble } from './patching/assemble';
import { Draft, type DraftRecord } from './patching/draft';
import { findSections } from './patching/sections';
import { joinBytes, rowsOf, withRows } from './patching/storedValue';
import { fromByteText, SubjectAliases, toByteText } from './subjectAliases';

export interface SubjectDetail {
  readonly key: string;
  readonly value: string;
}

/** Vicon keeps body measurements in PROCESSING. */
const PERSONAL_GROUPS = /^(SUBJECTS?|PATIENT|PARTICIPANT|ANTHROPOMETRY|PROCESSING)[^:]*:/;
const PERSONAL_NAMES =
  /:(.*[_ ])?(PATIENT|SUBJECT|BIRTH(DAY|DATE)?|DOB|DATE|DIAGNOSIS|OPERATOR|SEX|GENDER|AGE|BODY_?MASS)([_ ].*)?$/;
/** These describe the set-up, and other programs need them. */
const SET_UP = /^SUBJECTS?:(USED|IS_STATIC|USES_PREFIXES|MARKER_SETS|DISPLAY_SETS|MODELS|TARGET_RADIUS)$/;
const NAME_LISTS = /^SUBJECTS:NAMES$|:SUBJECTS\d*$/;
const LABEL_LISTS = /^(POINT|ANALOG|ROTATION):LABELS\d*$|^SUBJECTS:LABEL_PREFIXES$/;
/** Words with a meaning of their own, which a subject's name can equal by chance. */
const VOCABULARY = /UNITS\d*$|_SCREEN$|:FORMAT$|:TYPE_GROUPS$|:CONTEXTS\d*$|^EVENT_CONTEXT:LABELS$/;
const MAX_DESCRIPTION_BYTES = 255;

function isPersonal(key: string): boolean {
  return (PERSONAL_GROUPS.test(key) || PERSONAL_NAMES.test(key)) && !SET_UP.test(key);
}

function replacerFor(
  key: string,
  aliases: SubjectAliases,
  references: readonly string[],
): (text: string) => string {
  if (NAME_LISTS.test(key)) return (text) => aliases.ofName(text);
  if (LABEL_LISTS.test(key) || references.includes(key.replace(/\d+$/, '')))
    return (text) => aliases.inLabel(text);
  if (isPersonal(key)) return () => '';
  return VOCABULARY.test(key) ? (text) => text : (text) => aliases.inText(text);
}

/** Changes the record, and returns the values that went. */
function clearValue(
  draft: Draft,
  record: DraftRecord,
  replace: (text: string) => string,
): (string | number)[] {
  const { key, original } = record;
  if (original?.kind !== 'parameter') return [];
  if (original.type !== 'char') {
    if (!isPersonal(key) || original.data.every((byte) => byte === 0)) return [];
    record.value = { ...original, data: new Uint8Array(original.data.length) };
    return draft.before.numbersOf(original).map(shortestFloat);
  }
  const gone = new Set<string>();
  // Every row is written afresh, since an older name can linger behind a terminator.
  const rows = rowsOf(original).map((row) => {
    const text = toByteText(row);
    const replaced = replace(text);
    if (replaced !== text) gone.add(draft.decode(row));
    return fromByteText(replaced);
  });
  if (gone.size > 0 || isPersonal(key)) record.value = withRows(key, original, rows);
  return [...gone];
}

function clearDescription(record: DraftRecord, aliases: SubjectAliases): boolean {
  const end = 1 + (record.tail.at(0) ?? 0);
  const text = toByteText(record.tail.subarray(1, end));
  if (!aliases.isMentionedIn(text)) return false;
  const description = fromByteText(aliases.inText(text)).subarray(0, MAX_DESCRIPTION_BYTES);
  record.tail = joinBytes([[description.length], description, record.tail.subarray(end)]);
  return true;
}

function clearDetails(draft: Draft): SubjectDetail[] {
  const aliases = new SubjectAliases(draft);
  const references = referenceLists(draft);
  const details = new Map<string, SubjectDetail>();
  // Repeated groups repeat their details.
  const add = (key: string, value: string): unknown => details.set(`${key}\0${value}`, { key, value });
  for (const record of draft.records) {
    const gone = clearValue(draft, record, replacerFor(record.key, aliases, references));
    if (gone.length > 0) add(record.key, listed(gone.map(String)));
    if (clearDescription(record, aliases))
      add(t`${record.key} (description)`, record.original?.description ?? '');
  }
  return [...details.values()];
}

/** What `removeSubjectDetails` would take out, for the user to see first. */
export function listSubjectDetails(source: EditSource): SubjectDetail[] {
  return clearDetails(new Draft(source.file));
}

/** Names become Subject1, Subject2 and so on. Other details become blank or 0, so every record stays. */
export function removeSubjectDetails({ file }: EditSource): Edited {
  const draft = new Draft(file);
  const hasUnread =
    draft.isDamaged ||
    findSections(draft).some(({ after }) => after.subarray(BLOCK_BYTES).some((byte) => byte !== 0));
  const notes = hasUnread
    ? [t`Part of the file cannot be read, and was kept. It may hold subject details.`]
    : [];
  if (clearDetails(draft).length === 0) return { bytes: file.bytes, notes };
  return { bytes: assemble(draft, { clearsSpare: !draft.isDamaged }).bytes, notes };
}
