import { t } from '@vscode/l10n';
import { vectorAt } from '../../model/arithmetic';
import { mapVector } from '../../model/axisMap';
import type { Clip } from '../../model/clip';
import type { LengthUnit } from '../../model/clipBase';
import { namesOf } from '../../model/positions';
import { Refusal } from '../../model/refusal';
import { LENGTH_UNITS } from '../../model/units';
import { axesNote, firstFrameNumber, plainLabel, scaleNotes, timeText } from '../mot/opensimConventions';
import { listed, listedInFull, renaming } from '../text/phrases';
import { eachFramePositions, rowChunks } from '../writing/chunks';
import type { Exported, ExportSource } from '../writing/exporter';
import { float32Text } from '../writing/float32Text';
import { uniqueNames } from '../writing/nodeNames';
import { besidesMarkers, recordingNotes } from '../writing/notes';
import { mapToYUp } from '../writing/rig/space';
import { readPositionsOffOrigin } from '../zeroGaps';

const OPENSIM_UNITS = [LENGTH_UNITS.mm, LENGTH_UNITS.cm, LENGTH_UNITS.m];

interface Marker {
  /** Among the clip's joints or points. */
  readonly index: number;
  readonly name: string;
  readonly label: string;
}

/** OpenSim finds markers by name, so each needs one of its own. One that needs no change keeps its name. */
function markersOf(clip: Clip): Marker[] {
  const wanted = namesOf(clip)
    .map((name, index) => ({ index, name, label: plainLabel(name) || `marker_${index + 1}` }))
    .filter(({ index }) => clip.kind === 'skeleton' || clip.points[index].kind === 'marker');
  const labels = uniqueNames(
    wanted.map(({ label }) => label),
    '_',
    (at) => wanted[at].name === wanted[at].label,
  );
  return wanted.map((marker, at) => ({ ...marker, label: labels[at] }));
}

function header(
  { clip, placement, name }: ExportSource,
  markers: readonly Marker[],
  unit: LengthUnit,
): string {
  const rate = float32Text(placement.frameRate.value);
  const fields = {
    DataRate: rate,
    CameraRate: rate,
    NumFrames: clip.frameCount,
    NumMarkers: markers.length,
    Units: unit.name,
    OrigDataRate: rate,
    OrigDataStartFrame: firstFrameNumber(clip),
    OrigNumFrames: clip.frameCount,
  };
  const lines = [
    ['PathFileType', 4, '(X/Y/Z)', `${plainLabel(name)}.trc`],
    Object.keys(fields),
    Object.values(fields),
    ['Frame#', 'Time', ...markers.flatMap(({ label }) => [label, '', ''])],
    ['', '', ...markers.flatMap((_, i) => [`X${i + 1}`, `Y${i + 1}`, `Z${i + 1}`])],
    [],
  ];
  return lines.map((cells) => `${cells.join('\t')}\n`).join('');
}

function* rows(source: ExportSource, markers: readonly Marker[], unit: LengthUnit): Generator<string> {
  yield header(source, markers, unit);
  const { clip, placement } = source;
  const turn = mapToYUp(placement.up.value);
  const scale = placement.unit.value.metres / unit.metres;
  for (const [frame, positions] of eachFramePositions(clip, readPositionsOffOrigin)) {
    let text = `${firstFrameNumber(clip) + frame}\t${timeText(clip, placement, frame)}`;
    for (const { index } of markers) {
      const [x, y, z] = mapVector(turn, vectorAt(positions, index));
      text += Number.isFinite(x + y + z)
        ? `\t${float32Text(x * scale)}\t${float32Text(y * scale)}\t${float32Text(z * scale)}`
        : '\tNaN\tNaN\tNaN';
    }
    yield `${text}\n`;
  }
}

function lossNotes(clip: Clip): string[] {
  if (clip.kind === 'skeleton')
    return [t`Joints are written as markers: a TRC holds no rotations or bones.`, ...recordingNotes(clip)];
  const lost = besidesMarkers(clip);
  return [
    ...(lost.length > 0 ? [t`A TRC holds marker positions alone. Left out: ${listedInFull(lost)}.`] : []),
    ...(clip.forcePlates.length > 0 ? [t`Export to .mot for the ground reactions.`] : []),
  ];
}

/** Marker trajectories as OpenSim reads them: tabs, Y up, NaN in gaps. */
export function exportTrc(source: ExportSource): Exported {
  const { clip, placement } = source;
  const markers = markersOf(clip);
  if (markers.length === 0)
    throw new Refusal('export', t`A TRC holds marker positions, and this file has no markers.`);
  if (clip.frameCount === 0)
    throw new Refusal('export', t`A TRC needs at least one frame, and this file has none.`);
  const kept = OPENSIM_UNITS.find(({ metres }) => metres === placement.unit.value.metres);
  const notes = [axesNote(placement), ...scaleNotes(clip, placement)];
  if (!kept) notes.push(t`Lengths are converted from ${placement.unit.value.name} to millimetres.`);
  const renamed = markers
    .filter(({ name, label }) => name !== label)
    .map(({ name, label }) => renaming(name, label));
  if (renamed.length > 0) notes.push(t`Renamed, so that each name is one distinct word: ${listed(renamed)}.`);
  return {
    chunks: rowChunks(rows(source, markers, kept ?? LENGTH_UNITS.mm)),
    notes: [...notes, ...lossNotes(clip)],
  };
}
