import { baselineOf, mapPlates } from '../../model/plates/signals';
import type { MarkerTrial } from '../../model/markerTrial';

/** Takes each plate's baseline out of its channels, before a crop or a resampling loses the samples that give it. */
export function zeroPlates(trial: MarkerTrial): MarkerTrial {
  const { analog } = trial;
  const offsetByChannel = new Map<number, number>();
  const forcePlates = mapPlates(trial, (plate, signals) => {
    const { source, offsets } = baselineOf(trial, plate, signals);
    plate.channels.forEach((channel, at) => offsetByChannel.set(channel, offsets[at]));
    return { ...plate, zeroedBy: source };
  });
  function read(channel: number): Float32Array {
    const offset = offsetByChannel.get(channel);
    return offset ? analog.read(channel).map((value) => value - offset) : analog.read(channel);
  }
  return { ...trial, forcePlates, analog: { ...analog, read } };
}
