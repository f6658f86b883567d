import { applyC3dEdit } from '../../core/formats/c3d/edits/applyC3dEdit';
import { type C3dEdit, type EditSource } from '../../core/formats/c3d/edits/c3dEdit';
import { listSubjectDetails } from '../../core/formats/c3d/edits/subjectDetails';
import { readC3d } from '../../core/formats/c3d/readC3d';
import { listed, quoted } from '../../core/formats/text/phrases';
import type { FrameSpan } from '../../core/model/frames';
import type { MarkerTrial } from '../../core/model/markerTrial';
import { withOverrides } from '../../core/model/overrides';
import { isRefusal } from '../../core/model/refusal';
import { editSourceOf } from '../../platform/editSource';
import { nodeFiles } from '../../platform/nodeFiles';
import { CommandError, EXIT } from '../exit';
import type { ConvertFlags } from './output';
import { overridesOf } from './repairFlags';

function open(bytes: Uint8Array, flags: ConvertFlags): EditSource {
  const { file, trial, problems } = readC3d(bytes, { encoding: flags.encoding });
  if (!file || !trial) throw new CommandError(problems[0].message);
  return editSourceOf(file, withOverrides(trial, overridesOf(flags)));
}

/** Every channel that bears one of the names; without names, all. */
function channelsNamed({ analog }: MarkerTrial, wanted: readonly string[] | undefined): number[] {
  const names = analog.channels.map(({ name }) => name);
  if (names.length === 0)
    throw new CommandError('--filter-analog needs analog channels, and the input has none', EXIT.usage);
  const unknown = wanted?.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const message = `no analog channel is named ${quoted(unknown)}; the input has ${listed(names.map(quoted))}`;
    throw new CommandError(message, EXIT.usage);
  }
  return names.flatMap((name, index) => (!wanted || wanted.includes(name) ? [index] : []));
}

function editsOf(trial: MarkerTrial, frames: FrameSpan | undefined, flags: ConvertFlags): C3dEdit[] {
  const { filter, filterAnalog, filterOrder: order, longestGap: longestGapFrames } = flags;
  const edits = (flags.fill ?? []).map((method): C3dEdit => ({
    kind: 'fillGaps',
    method,
    frames,
    longestGapFrames,
  }));
  if (filter) edits.push({ kind: 'filter', cutoffHz: filter, order });
  if (filterAnalog) {
    const channels = channelsNamed(trial, flags.channel);
    edits.push({ kind: 'filter', cutoffHz: filterAnalog, order, points: [], channels });
  }
  if (flags.removeSubjectDetails) edits.push({ kind: 'removeSubjectDetails' });
  return edits;
}

/** Applies one edit, and passes on its notes. */
export function applyWithNotes(source: EditSource, edit: C3dEdit, flags: ConvertFlags): EditSource {
  try {
    const { bytes, notes = [] } = applyC3dEdit(source, edit);
    const removed = edit.kind === 'removeSubjectDetails' ? listSubjectDetails(source) : [];
    for (const { key, value } of removed) flags.note(`removing subject details from ${key}: ${value}`);
    for (const note of notes) flags.note(note);
    return bytes === source.file.bytes ? source : open(bytes, flags);
  } catch (error) {
    if (!isRefusal(error, 'needs-float') || source.file.storage === 'float') throw error;
    if (!flags.allowFloat)
      throw new CommandError(`${error.message} Add --allow-float to store floats instead.`);
    flags.note(`${error.message} Storage becomes float.`);
    return applyWithNotes(applyWithNotes(source, { kind: 'convertToFloat' }, flags), edit, flags);
  }
}

/** The file after all but the crop, which comes last so that fill and filter can lean on the frames around it. */
export async function editTrial(
  path: string,
  frames: FrameSpan | undefined,
  flags: ConvertFlags,
): Promise<EditSource> {
  let source = open(await nodeFiles.readBytes(path), flags);
  for (const edit of editsOf(source.trial, frames, flags)) source = applyWithNotes(source, edit, flags);
  return source;
}
