import type { ForcePlate } from './forcePlate';
import type { AnalogChannel, LengthUnit } from './clipBase';
import type { MarkerTrial } from './markerTrial';
import { mapPlates } from './plates/signals';
import { statedLengthUnits } from './plates/units';
import type { Vec3 } from './skeleton';

/** A plate's channels that hold a length or a moment. Type 3 has forces alone, and type 4 scales by its matrix. */
function lengthChannels({ type, channels }: ForcePlate): readonly number[] {
  return type === 1 || type === 2 ? channels.slice(3, 6) : [];
}

/** `Nmm` becomes `Nm`, or blank if the new unit is unknown. A unit that names no length, such as `V`, stays. */
function relabelled(channel: AnalogChannel, unit: LengthUnit | undefined): AnalogChannel {
  const length = /(mm|cm|dm|m|in|ft)\s*$/i;
  if (!length.test(channel.unit)) return channel;
  return { ...channel, unit: unit ? channel.unit.replace(length, unit.name) : '' };
}

/** Puts the plates' moments and centres of pressure in the trial's length unit, so that they scale with it. */
function platesInTrialUnit(trial: MarkerTrial): MarkerTrial {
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

/**
 * Multiplies every length: markers, segments, plates, and the plates' moments, so that centres of pressure follow.
 * `unit` is the result's, if it is known.
 */
export function scaleTrial(given: MarkerTrial, factor: number, unit?: LengthUnit): MarkerTrial {
  const trial = platesInTrialUnit(given);
  const { points, analog, rotations, readResiduals, body, c3dHead } = trial;
  const scaled = ([x, y, z]: Vec3): Vec3 => [x * factor, y * factor, z * factor];
  const withLength = new Set(trial.forcePlates.flatMap(lengthChannels));
  const ofMarkers = (values: Float32Array, width: number): Float32Array =>
    values.map((value, at) =>
      points[Math.floor(at / width) % points.length].kind === 'marker' ? value * factor : value,
    );
  return {
    ...trial,
    unit: unit && { value: unit, source: 'user' },
    points: points.map((point) => (point.kind === 'marker' ? { ...point, unit: unit?.name ?? '' } : point)),
    readPositions: (first, count) => ofMarkers(trial.readPositions(first, count), 3),
    readResiduals: readResiduals && ((first, count) => ofMarkers(readResiduals(first, count), 1)),
    analog: {
      ...analog,
      channels: analog.channels.map((each, index) => (withLength.has(index) ? relabelled(each, unit) : each)),
      read: (channel) =>
        withLength.has(channel) ? analog.read(channel).map((value) => value * factor) : analog.read(channel),
    },
    forcePlates: trial.forcePlates.map((plate) => ({
      ...plate,
      corners: plate.corners.map(scaled),
      origin: scaled(plate.origin),
      calibration: plate.calibration?.map((value, at) => (at % 6 >= 3 ? value * factor : value)),
    })),
    rotations: rotations && {
      ...rotations,
      read: (first, count) =>
        rotations
          .read(first, count)
          .map((value, at) => (at % 16 >= 12 && at % 16 < 15 ? value * factor : value)),
    },
    c3dHead: c3dHead && { ...c3dHead, scale: (c3dHead.scale ?? 1) * factor },
    body: body && { ...body, bones: body.bones.map((bone) => ({ ...bone, reach: bone.reach * factor })) },
  };
}
