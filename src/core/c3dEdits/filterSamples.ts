import { t } from '@vscode/l10n';
import { isUnsignedAnalog } from '../formats/c3d/analog';
import { Parameters } from '../formats/c3d/parameters';
import { counted } from '../formats/text/phrases';
import { butterworthLowPass, filterZeroLag, type LowPass, lowPassFault } from '../signal/butterworth';
import { type Edited, type EditOf, EditRefused, type EditSource } from './c3dEdit';
import { SamplePatch } from './samples/samplePatch';
import { checkedIndices, chosenPoints, nameIn } from './samples/targets';
import { Tracks } from './samples/tracks';

function filterPoints({ trial }: EditSource, points: number[], filter: LowPass, patch: SamplePatch): void {
  const tracks = new Tracks(trial);
  const values = new Float64Array(trial.frameCount);
  for (const point of points) {
    const name = t`point ${nameIn(trial.points, point)}`;
    for (let axis = 0; axis < 3; axis++) {
      for (let frame = 0; frame < values.length; frame++)
        values[frame] = tracks.coordinate(frame, point, axis);
      filterZeroLag(values, filter).forEach((value, frame) => {
        if (!Number.isNaN(value)) patch.setCoordinate(frame, point, axis, value, name);
      });
    }
  }
}

/** A channel's offset and scale pass through the filter unchanged, so the stored values are filtered. */
function filterChannels(source: EditSource, channels: number[], filter: LowPass, patch: SamplePatch): void {
  const { file, trial } = source;
  const isUnsigned = isUnsignedAnalog(Parameters.of(file), file.layout.channelCount);
  for (const channel of channels) {
    const values = filterZeroLag(patch.storedChannel(channel, isUnsigned), filter);
    patch.setStoredChannel(channel, values, isUnsigned, t`channel ${nameIn(trial.analog.channels, channel)}`);
  }
}

/** Gaps, residuals and camera masks keep their bytes. */
export function filterSamples(source: EditSource, edit: EditOf<'filter'>): Edited {
  const { file, trial } = source;
  const { cutoffHz, order = 2 } = edit;
  const points = chosenPoints(trial, edit.points);
  const channels = checkedIndices(edit.channels ?? [], trial.analog.channels.length, t`analog channel`);
  if (points.length + channels.length === 0)
    throw new EditRefused(t`There is no marker to filter, and no analog channel is chosen.`);
  const filterAt = (rateHz: number): LowPass => {
    const fault = lowPassFault(cutoffHz, rateHz, order);
    if (fault) throw new EditRefused(fault);
    return butterworthLowPass(cutoffHz, rateHz, order);
  };

  const patch = new SamplePatch(file);
  const parts: string[] = [];
  if (points.length > 0) {
    filterPoints(source, points, filterAt(trial.frameRate.value), patch);
    parts.push(counted(points.length, edit.points ? 'point' : 'marker'));
  }
  if (channels.length > 0) {
    filterChannels(source, channels, filterAt(trial.analog.rate), patch);
    parts.push(counted(channels.length, 'analog channel'));
  }
  const notes = [
    t`Filtered ${parts.join(t` and `)} at ${cutoffHz} Hz (Butterworth, order ${order} each way).`,
  ];
  if (trial.frameRate.source === 'assumed')
    notes.push(t`The cutoff rests on an assumed rate of ${trial.frameRate.value} fps.`);
  return { bytes: patch.bytes, notes };
}
