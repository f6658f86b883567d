import { t } from '@vscode/l10n';
import { Refusal } from '../../model/refusal';
import { listed, listedInFull, renaming } from '../text/phrases';
import type { Clip, LengthUnit } from '../../model/clip';
import { frameRuns } from '../../model/frames';
import { namesOf } from '../../model/positions';
import { LENGTH_UNITS } from '../../model/units';
import { readPositionsOffOrigin } from '../zeroGaps';
import { mapVector } from '../../model/axisMap';
import { type Exported, type ExportSource } from '../writing/exporter';
import { float32Text } from '../writing/float32Text';
import { besidesMarkers, recordingNotes } from '../writing/notes';
import { rowChunks } from '../writing/textChunks';
import {
  axesNote,
  firstFrameNumber,
  plainLabel,
  scaleNotes,
  timeText,
  turnToYUp,
} from '../mot/opensimConventions';

const OPENSIM_UNITS = [LENGTH_UNITS.mm, LENGTH_UNITS.cm, LENGTH_UNITS.m];

interface Marker {
  /** Among the clip's joints or points. */
  readonly index: number;
  readonly name: string;
  readonly label: string;
}

/** OpenSim finds markers by name, so each needs one of its own. A name that is fit already is never taken away. */
function markersOf(clip: Clip): Marker[] {
  const wanted = namesOf(clip)
    .map((name, index) => ({ index, name, label: plainLabel(name) || `marker_${index + 1}` }))
    .filter(({ index }) => clip.kind === 'skeleton' || clip.points[index].kind === 'marker');
  const owners = new Map<string, Marker>();
  for (const marker of [...wanted.filter(({ name, label }) => name === label), ...wanted])
    if (!owners.has(marker.label)) owners.set(marker.label, marker);
  const lastSuffixes = new Map<string, number>();
  return wanted.map((marker) => {
    if (owners.get(marker.label) === marker) return marker;
    let suffix = (lastSuffixes.get(marker.label) ?? 1) + 1;
    while (owners.has(`${marker.label}_${suffix}`)) suffix++;
    lastSuffixes.set(marker.label, suffix);
    return { ...marker, label: `${marker.label}_${suffix}` };
  });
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
  const turn = turnToYUp(placement.up.value);
  const scale = placement.unit.value.metres / unit.metres;
  const stride = namesOf(clip).length * 3;
  for (const [first, count] of frameRuns(clip.frameCount, stride)) {
    const positions = readPositionsOffOrigin(clip, first, count);

    for (let frame = 0; frame < count; frame++) {
      let text = `${firstFrameNumber(clip) + first + frame}\t${timeText(clip, placement, first + frame)}`;
      for (const { index } of markers) {
        const at = frame * stride + index * 3;
        const [x, y, z] = mapVector(turn, [positions[at], positions[at + 1], positions[at + 2]]);
        text += Number.isFinite(x + y + z)
          ? `\t${float32Text(x * scale)}\t${float32Text(y * scale)}\t${float32Text(z * scale)}`
          : '\tNaN\tNaN\tNaN';
      }
      yield `${text}\n`;
    }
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
