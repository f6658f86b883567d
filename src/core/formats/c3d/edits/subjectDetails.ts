import { t } from '@vscode/l10n';
import { isSameBytes, joinBytes } from '../../bytes';
import { listedInFull } from '../../text/phrases';
import { BLOCK_BYTES, paddingAfter } from '../c3dFile';
import { EVENT_LABEL_KEY, HEADER_OFFSETS } from '../header';
import { encodeSection } from '../write/writeRecords';
import { Draft } from './bytes/draft';
import { readList } from './bytes/lists';
import { findSections, type Section } from './bytes/sections';
import { checkReadsBack, stateLayout } from './bytes/statedLayout';
import type { Edited, EditSource } from './c3dEdit';
import { groupEventCount } from './editEvents';
import { clearRecords, type SubjectDetail } from './privacy/clearRecords';
import { toByteText } from './privacy/subjectAliases';
import { mayBeName } from './privacy/technicalText';

const FIXED_HEADER_BYTES = 24;

/** The header's fields and the event slots in use. Writers put names and paths in its reserved words. */
function knownHeader({ header, file }: Draft): Uint8Array {
  const count = file.header.events.length;
  const hasLabelKey = header.uint16(HEADER_OFFSETS.eventLabelKey) === EVENT_LABEL_KEY;
  const known = new Uint8Array(BLOCK_BYTES);
  for (const [offset, length] of [
    [0, FIXED_HEADER_BYTES],
    [HEADER_OFFSETS.eventLabelKey, hasLabelKey ? 2 : 0],
    [HEADER_OFFSETS.eventCount, count > 0 ? 2 : 0],
    [HEADER_OFFSETS.eventTimes, count * 4],
    [HEADER_OFFSETS.eventDisplayFlags, count],
    [HEADER_OFFSETS.eventLabels, count * 4],
  ])
    known.set(header.bytes.subarray(offset, offset + length), offset);
  return known;
}

/** Bytes other than zero that no field, record or sample accounts for. */
function unreadByteCount(draft: Draft, sections: readonly Section[]): number {
  const count = (bytes: Uint8Array): number => bytes.reduce((sum, byte) => sum + Number(byte !== 0), 0);
  const parts = [
    draft.file.bytes.subarray(BLOCK_BYTES, sections[0].offset),
    ...sections.map(({ after }) => after),
  ];
  return parts.reduce(
    (sum, part) => sum + count(part),
    count(draft.header.bytes) - count(knownHeader(draft)),
  );
}

/** The header, the records and the samples, with zeros between them. Nothing else of the file is copied. */
function rebuild(draft: Draft, sections: readonly Section[]): Uint8Array {
  const parameterBlocks = (): Uint8Array => encodeSection(draft.encodeRecords(), draft.file.processor);
  const samples = sections.filter(({ kind }) => kind === 'frames' || kind === 'rotations');
  let offset = BLOCK_BYTES + parameterBlocks().length;
  const parts = samples.flatMap(({ content, after, moveTo }, index) => {
    moveTo(offset / BLOCK_BYTES + 1);
    const padding = paddingAfter(content.length);
    offset += content.length + padding;
    // A file that ends unpadded still does, or the zeros could be read as frames that it lacks.
    return [
      content,
      new Uint8Array(index === samples.length - 1 ? Math.min(padding, after.length) : padding),
    ];
  });
  for (const { kind, moveTo } of sections) if (kind === 'unknown') moveTo(offset / BLOCK_BYTES + 1);
  stateLayout(draft, draft.file.layout);
  draft.header.bytes[HEADER_OFFSETS.parameterBlock] = 2;
  return joinBytes([knownHeader(draft), parameterBlocks(), ...parts]);
}

function clear({ file }: EditSource): { draft: Draft; sections: Section[]; details: SubjectDetail[] } {
  const draft = new Draft(file, { dropsUnreadRecords: true });
  const sections = findSections(draft);
  const unread = unreadByteCount(draft, sections);
  const details = clearRecords(draft);
  // Damaged records can have taken some events' times with them.
  draft.update('EVENT:USED', groupEventCount(draft));
  if (unread > 0) details.push({ key: t`Filler and unread data`, value: t`${unread} bytes` });
  return { draft, sections, details };
}

/** A label cannot go without making the trial useless, so those that could be a name or an id are all shown. */
function keptNotes(draft: Draft): string[] {
  const unknown = ['POINT', 'ANALOG', 'ROTATION']
    .flatMap((group) => readList(draft, `${group}:LABELS`))
    .filter((row) => mayBeName(toByteText(row)))
    .map(draft.decode);
  return [
    t`The samples and the names of markers and channels stay, and can still identify a person, as can the file's name.`,
    ...(unknown.length > 0
      ? [t`Kept labels with words that are not known to be technical: ${listedInFull(unknown)}.`]
      : []),
  ];
}

/** What `removeSubjectDetails` would take out, for the user to see first. */
export function listSubjectDetails(source: EditSource): SubjectDetail[] {
  return clear(source).details;
}

/** Keeps what is known to be technical. Subjects become Subject1, Subject2 and so on, and the rest goes. */
export function removeSubjectDetails(source: EditSource): Edited {
  const { file } = source;
  const { draft, sections, details } = clear(source);
  const bytes = rebuild(draft, sections);
  const kept = keptNotes(draft);
  if (isSameBytes(bytes, file.bytes)) return { bytes: file.bytes, notes: [t`Nothing was removed.`, ...kept] };
  checkReadsBack(bytes, file.encoding, file.layout);
  const done =
    details.length > 0
      ? t`Removed or replaced the text and parameters that are not known to be technical.`
      : t`Cleared the file's padding, and found no text to replace.`;
  return { bytes, notes: [done, ...kept] };
}
