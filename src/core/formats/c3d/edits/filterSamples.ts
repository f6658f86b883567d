import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import { isUnsignedAnalog } from '../analog';
import { Parameters } from '../parameters';
import { counted } from '../../text/phrases';
import { fullTurnOf } from '../../../model/angles';
import type { FrameSpan } from '../../../model/frames';
import { butterworthLowPass, filterZeroLag, type LowPass, lowPassFault } from '../../../signal/butterworth';
import { type Edited, type EditOf, type EditSource } from './c3dEdit';
import { pointTurn, wholeTurns } from './samples/angles';
import { SamplePatch } from './samples/samplePatch';
import { checkedIndices, chosenFrames, chosenPoints, nameIn } from './samples/targets';
import { Tracks } from './samples/tracks';

interface Pass {
  readonly filter: LowPass;
  readonly frames: FrameSpan;
  readonly patch: SamplePatch;
}

/** An angle is filtered as one unbroken curve, and each sample goes back to the range that it was stored in. */
function filterUnwrapped(values: Float64Array, filter: LowPass, fullTurn: number | undefined): Float64Array {
  if (fullTurn === undefined) return filterZeroLag(values, filter);
  const turns = wholeTurns(values, fullTurn);
  return filterZeroLag(
    values.map((value, i) => value + turns[i]),
    filter,
  ).map((value, i) => value - turns[i]);
}

function filterPoints({ trial }: EditSource, points: number[], { filter, frames, patch }: Pass): void {
  const tracks = new Tracks(trial);
  const values = new Float64Array(trial.frameCount);
  for (const point of points) {
    const name = t`point ${nameIn(trial.points, point)}`;
    for (let axis = 0; axis < 3; axis++) {
      for (let frame = 0; frame < values.length; frame++)
        values[frame] = tracks.coordinate(frame, point, axis);
      const filtered = filterUnwrapped(values, filter, pointTurn(trial.points[point]));
      for (let frame = frames.start; frame < frames.end; frame++)
        if (!Number.isNaN(filtered[frame])) patch.setCoordinate(frame, point, axis, filtered[frame], name);
    }
  }
}

/** A channel's offset and scale pass through the filter unchanged, so the stored values are filtered. */
function filterChannels(source: EditSource, channels: number[], { filter, frames, patch }: Pass): void {
  const { file, trial } = source;
  const { channelCount, samplesPerFrame } = file.layout;
  const parameters = Parameters.of(file);
  const isUnsigned = isUnsignedAnalog(parameters, channelCount);
  const scales = parameters.numberList('ANALOG:SCALE');
  for (const channel of channels) {
    const turn = fullTurnOf(trial.analog.channels[channel]);
    const scale = Math.abs((scales[channel] ?? 1) * (parameters.number('ANALOG:GEN_SCALE') ?? 1)) || 1;
    const values = filterUnwrapped(patch.storedChannel(channel, isUnsigned), filter, turn && turn / scale);
    values.fill(NaN, 0, frames.start * samplesPerFrame).fill(NaN, frames.end * samplesPerFrame);
    patch.setStoredChannel(channel, values, isUnsigned, t`channel ${nameIn(trial.analog.channels, channel)}`);
  }
}

/**
 * Gaps, residuals and camera masks keep their bytes. The whole trial is filtered and `frames` are written, so the
 * range's ends get no edge effect.
 */
export function filterSamples(source: EditSource, edit: EditOf<'filter'>): Edited {
  const { file, trial } = source;
  const { cutoffHz, order = 2 } = edit;
  const points = chosenPoints(trial, edit.points);
  const frames = chosenFrames(trial, edit.frames);
  const channels = checkedIndices(edit.channels ?? [], trial.analog.channels.length, t`analog channel`);
  if (points.length + channels.length === 0)
    throw new Refusal('edit', t`There is no marker to filter, and no analog channel is chosen.`);
  const patch = new SamplePatch(file);
  const passAt = (rateHz: number): Pass => {
    const fault = lowPassFault(cutoffHz, rateHz, order);
    if (fault) throw new Refusal('edit', fault);
    return { filter: butterworthLowPass(cutoffHz, rateHz, order), frames, patch };
  };

  const parts: string[] = [];
  if (points.length > 0) {
    filterPoints(source, points, passAt(trial.frameRate.value));
    parts.push(counted(points.length, edit.points ? 'point' : 'marker'));
  }
  if (channels.length > 0) {
    filterChannels(source, channels, passAt(trial.analog.rate));
    parts.push(counted(channels.length, 'analog channel'));
  }
  const what = parts.join(t` and `);
  const [first, last] = [frames.start, frames.end - 1].map((index) => trial.firstFrame + index);
  const notes = [
    edit.frames
      ? t`Filtered ${what} in frames ${first}-${last} at ${cutoffHz} Hz (Butterworth, order ${order} each way).`
      : t`Filtered ${what} at ${cutoffHz} Hz (Butterworth, order ${order} each way).`,
  ];
  if (trial.frameRate.source === 'assumed')
    notes.push(t`The cutoff rests on an assumed rate of ${trial.frameRate.value} fps.`);
  return { bytes: patch.bytes, notes };
}
