import { mean } from '../../model/arithmetic';
import type { MarkerTrial } from '../../model/markerTrial';

/** Takes each plate's baseline out of its channels, for when a crop is about to lose the frames that give it. */
export function zeroPlates(trial: MarkerTrial): MarkerTrial {
  const { analog, forcePlates } = trial;
  function read(channel: number): Float32Array {
    const samples = analog.read(channel);
    // A type 1 plate's fourth and fifth channels are its centre of pressure, which has no baseline.
    const baseline = forcePlates.find(({ type, channels }) =>
      channels.some((index, place) => index === channel && !(type === 1 && (place === 3 || place === 4))),
    )?.baseline;
    if (!baseline) return samples;
    const start = baseline.firstIndex * analog.samplesPerFrame;
    const quiet = samples.subarray(start, start + baseline.frameCount * analog.samplesPerFrame);
    const level = mean(quiet);
    return samples.map((value) => value - level);
  }
  return { ...trial, analog: { ...analog, read } };
}
