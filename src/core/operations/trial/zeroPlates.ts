// Operations that settle, from the whole trial, how its plates' channels are to be read.
import { baselineOf, type PlateSignals, plateSignals } from '../../analysis/plateSignals';
import { statedLengthUnits } from '../../analysis/plateUnits';
import { type ForcePlate, plateFault } from '../../model/forcePlate';
import type { MarkerTrial } from '../../model/markerTrial';
import { runAtOnce } from '../../model/slices';

/** Changes each plate whose loads can be computed. */
function mapPlates(
  trial: MarkerTrial,
  change: (plate: ForcePlate, signals: PlateSignals) => ForcePlate,
): ForcePlate[] {
  return trial.forcePlates.map((plate) =>
    plateFault(plate, trial.analog.channels.length)
      ? plate
      : change(plate, runAtOnce(plateSignals(trial, plate))),
  );
}

/** Takes each plate's baseline out of its channels, before a crop or a resampling loses the samples that give it. */
export function zeroPlates(trial: MarkerTrial): MarkerTrial {
  const { analog } = trial;
  const readers = new Map<number, () => Float32Array>();
  const forcePlates = mapPlates(trial, (plate, signals) => {
    const { source, zeroed } = baselineOf(trial, plate, signals);
    plate.channels.forEach((channel, at) => readers.set(channel, () => zeroed(at)));
    return { ...plate, zeroedBy: source };
  });
  const read = (channel: number): Float32Array => readers.get(channel)?.() ?? analog.read(channel);
  return { ...trial, forcePlates, analog: { ...analog, read } };
}

/** Puts the plates' moments and centres of pressure in the trial's length unit, so that they scale with it. */
export function platesInTrialUnit(trial: MarkerTrial): MarkerTrial {
  const { analog } = trial;
  const length = trial.unit?.value.name;
  const channels = [...analog.channels];
  const scaleByChannel = new Map<number, number>();
  const forcePlates = mapPlates(trial, (plate, { lengthScales }) => {
    const { type, calibration } = plate;
    if (type === 3) return plate;
    if (type === 4) {
      return {
        ...plate,
        calibration: calibration?.map((value, at) => value * (lengthScales[(at % 6) - 3] ?? 1)),
      };
    }
    statedLengthUnits(trial, plate).forEach((stated, at) => {
      if (!stated && lengthScales[at] === 1) return;
      const channel = plate.channels[3 + at];
      const force = type === 1 && at < 2 ? '' : 'N';
      channels[channel] = { ...channels[channel], unit: length ? force + length : '' };
      scaleByChannel.set(channel, lengthScales[at]);
    });
    return plate;
  });
  function read(channel: number): Float32Array {
    const scale = scaleByChannel.get(channel) ?? 1;
    return scale === 1 ? analog.read(channel) : analog.read(channel).map((value) => value * scale);
  }
  return { ...trial, forcePlates, analog: { ...analog, channels, read } };
}
