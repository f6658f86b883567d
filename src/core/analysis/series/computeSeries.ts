import { t } from '@vscode/l10n';
import { channelUnit, fileValue, isTurning } from '../../model/channels';
import type { Clip, SkeletonClip } from '../../model/clip';
import { type AnalogData, rowTimesOf } from '../../model/clipBase';
import { reliabilityOf } from '../../model/estimates';
import { setChannelRotation } from '../../model/euler';
import { frameClockOf } from '../../model/frameClock';
import { frameRuns } from '../../model/frames';
import { channelRotation, createPose, namedPosition, solvePose } from '../../model/kinematics';
import type { TrialPoint } from '../../model/markerTrial';
import type { Placement } from '../../model/placement';
import { plateLoads } from '../../model/plates/loads';
import { namesOf } from '../../model/positions';
import { ancestorsOf, AXES, type Joint } from '../../model/skeleton';
import { emgFaults, faultLabel } from '../emg/emgFaults';
import {
  type Curve,
  INDEX_COUNTS,
  isPlateQuantity,
  quantityName,
  type Series,
  type SeriesSource,
} from './series';
import { accelerations, anglesDegrees, distances, speeds } from './trackMeasures';

/** One point's `width` values in each frame, out of a reader of frames × points × width. */
export function pointColumn(
  read: (firstIndex: number, frameCount: number) => Float32Array,
  { frameCount, pointCount, width }: { frameCount: number; pointCount: number; width: number },
  pointIndex: number,
): Float32Array {
  const column = new Float32Array(frameCount * width);
  for (const [first, count] of frameRuns(frameCount, pointCount * width)) {
    const chunk = read(first, count);
    for (let frame = 0; frame < count; frame++) {
      const from = (frame * pointCount + pointIndex) * width;
      for (let i = 0; i < width; i++) column[(first + frame) * width + i] = chunk[from + i];
    }
  }
  return column;
}

/** Solves just the joints between the root and this one. */
function jointTrack({ skeleton, values, frameCount }: SkeletonClip, jointIndex: number): Float64Array {
  const joints = ancestorsOf(skeleton, jointIndex)
    .reverse()
    .map((joint, index) => ({ ...skeleton.joints[joint], parent: index - 1 }));
  const chain = { ...skeleton, joints };
  const pose = createPose(chain);
  const point = new Float64Array(3);
  const track = new Float64Array(frameCount * 3);
  for (let frame = 0; frame < frameCount; frame++) {
    solvePose(chain, values, frame * skeleton.columnCount, pose);
    track.set(namedPosition(chain, pose, joints.length - 1, point), frame * 3);
  }
  return track;
}

/** A joint's or point's world position as frames × 3, NaN in gaps. */
export function trackOf(clip: Clip, index: number): Float32Array | Float64Array {
  if (clip.kind === 'skeleton') return jointTrack(clip, index);
  const shape = { frameCount: clip.frameCount, pointCount: clip.points.length, width: 3 };
  return pointColumn((first, count) => clip.readPositions(first, count), shape, index);
}

export type SeriesScale = Pick<Placement, 'frameRate' | 'unit'>;

function noSeries(fault: string): Series {
  return { title: '', samplesPerFrame: 1, curves: [], fault };
}

/** A unit that rests on a guessed length unit or rate says so. */
function lengthUnit({ unit, frameRate }: SeriesScale, per = ''): string {
  const isAssumed = unit.source === 'assumed' || (per !== '' && frameRate.source === 'assumed');
  const text = unit.value.name + per;
  return isAssumed ? t`${text}, assumed` : text;
}

function components(triples: ArrayLike<number>, unit: string): Curve[] {
  return ['X', 'Y', 'Z'].map((name, axis) => {
    const values = new Float32Array(triples.length / 3);
    for (let i = 0; i < values.length; i++) values[i] = triples[i * 3 + axis];
    return { name, unit, axis, values };
  });
}

/** A quaternion's components are hard to read, so it is shown as angles about X, then Y, then Z. */
function angleCurves({ skeleton, values, frameCount }: SkeletonClip, joint: Joint): Curve[] {
  const channels = AXES.map((axis) => ({ name: `r${'xyz'[axis]}`, kind: 'rotation' as const, axis }));
  const euler = { ...skeleton, eulerConvention: 'extrinsic', angleUnit: 'degrees' } as const;
  const hinges = { ...joint, channels, firstColumn: 0 };
  const [angles, rotation] = [new Float64Array(frameCount * 3), new Float64Array(4)];
  for (let frame = 0; frame < frameCount; frame++) {
    channelRotation(skeleton, joint, values, frame * skeleton.columnCount, rotation);
    setChannelRotation(euler, hinges, rotation, angles, frame * 3, angles, Math.max(0, frame - 1) * 3);
  }
  return components(angles, 'deg').map((curve, axis) => ({ ...curve, name: channels[axis].name }));
}

/** A value that the file lacks is a gap, although playback holds the one before it. */
function channelCurves(clip: SkeletonClip, scale: SeriesScale, jointIndex: number): Curve[] {
  const { skeleton, frameCount, held } = clip;
  const { channels, firstColumn } = skeleton.joints[jointIndex];
  const curves = channels.map((channel, channelIndex) => {
    const { name, axis } = channel;
    const values = new Float32Array(frameCount);
    for (let frame = 0; frame < frameCount; frame++) {
      const at = frame * skeleton.columnCount + firstColumn + channelIndex;
      values[frame] = held?.[at] ? NaN : fileValue(channel, clip.values[at]);
    }
    return { name, unit: channelUnit(skeleton, channel, lengthUnit(scale)), axis, channelIndex, values };
  });
  const at = channels.findIndex(({ kind }) => kind === 'quaternion');
  const others: Curve[] = curves.filter((_, i) => !isTurning(channels[i]));
  return at < 0 ? curves : others.toSpliced(at, 0, ...angleCurves(clip, skeleton.joints[jointIndex]));
}

/** The coordinates that a joint's channels follow from, which say more than those do. */
function coordinateCurves({ analog, skeleton }: SkeletonClip, jointIndex: number): Curve[] | undefined {
  if (!analog) return undefined;
  const curves = analog.channels
    .flatMap(({ name, unit, joint }, index) =>
      joint === skeleton.joints[jointIndex].name ? [{ name, unit, values: analog.read(index) }] : [],
    )
    .map((curve, channelIndex) => ({ ...curve, channelIndex }));
  return curves.length > 0 ? curves : undefined;
}

/** Stretched over a chart, a dead EMG channel looks like a live one. */
function faultLabels(clip: Clip, index: number): string[] {
  return clip.kind === 'markers' ? (emgFaults(clip).get(index) ?? []).map(faultLabel) : [];
}

/** An estimate says so in its unit, which also keeps it off the chart of measured angles. */
function outputCurves(point: TrialPoint, track: ArrayLike<number>): Curve[] {
  const { unit } = point;
  const units = { measured: unit, estimated: t`${unit}, estimated`, unreliable: t`${unit}, unreliable` };
  return components(track, unit).map((curve, axis) => ({
    ...curve,
    unit: units[reliabilityOf(point)[axis]],
  }));
}

function analogSeries(analog: AnalogData, index: number, faults: readonly string[]): Series {
  const channel = analog.channels[index];
  if (!channel) return noSeries(t`There is no analog channel ${index + 1}.`);
  return {
    title: [channel.name || t`Channel ${index + 1}`, ...faults].join(' · '),
    samplesPerFrame: analog.samplesPerFrame,
    curves: [{ name: '', unit: channel.unit, values: analog.read(index) }],
  };
}

/** Where a table's rows are uneven, or frame numbers skip: each frame's time in frame periods. */
function ticksOf(clip: Clip, { frameRate }: SeriesScale): Float64Array | undefined {
  const times = frameRate.source === 'assumed' ? rowTimesOf(clip) : undefined;
  return times?.map((time) => time * frameRate.value) ?? frameClockOf(clip)?.ticks;
}

function itemSeries(clip: Clip, scale: SeriesScale, { quantity, indices }: SeriesSource): Series {
  const all = namesOf(clip);
  const absent = indices.find((index) => all[index] === undefined);
  if (absent !== undefined)
    return noSeries(
      clip.kind === 'skeleton' ? t`There is no joint ${absent + 1}.` : t`There is no point ${absent + 1}.`,
    );
  const name = indices.map((index) => all[index] || t`(unnamed ${index + 1})`).join(' – ');
  const [index] = indices;
  const rate = scale.frameRate.value;
  const series = (curves: Curve[], title = name): Series => ({ title, samplesPerFrame: 1, curves });
  const scalar = (unit: string, values: Float32Array): Series =>
    series([{ name: '', unit, values }], `${name} ${quantityName(quantity)}`);

  if (quantity === 'position') {
    const point = clip.kind === 'markers' ? clip.points[index] : undefined;
    const track = trackOf(clip, index);
    return series(
      point && point.kind !== 'marker' ? outputCurves(point, track) : components(track, lengthUnit(scale)),
    );
  }
  if (quantity === 'speed')
    return scalar(lengthUnit(scale, '/s'), speeds(trackOf(clip, index), rate, ticksOf(clip, scale)));
  if (quantity === 'acceleration')
    return scalar(lengthUnit(scale, '/s²'), accelerations(trackOf(clip, index), rate, ticksOf(clip, scale)));
  const track = (at: number): ArrayLike<number> => trackOf(clip, indices[at]);
  if (quantity === 'distance') return scalar(lengthUnit(scale), distances(track(0), track(1)));
  if (quantity === 'angle') return scalar('deg', anglesDegrees(track(0), track(1), track(2)));
  if (quantity === 'channels' && clip.kind === 'skeleton' && clip.skeleton.joints[index].channels.length > 0)
    return series(coordinateCurves(clip, index) ?? channelCurves(clip, scale, index));
  if (quantity === 'residual' && clip.kind === 'markers' && clip.readResiduals) {
    const shape = { frameCount: clip.frameCount, pointCount: all.length, width: 1 };
    return scalar(lengthUnit(scale), pointColumn(clip.readResiduals.bind(clip), shape, index));
  }
  return noSeries(t`${name} has no ${quantityName(quantity)}.`);
}

/** Every sample of one quantity. A source that the clip lacks gives a fault and no curves. */
export function computeSeries(clip: Clip, scale: SeriesScale, source: SeriesSource): Series {
  const { quantity, indices, removeBaseline } = source;
  if (indices.length !== INDEX_COUNTS[quantity])
    return noSeries(`The ${quantity} takes ${INDEX_COUNTS[quantity]} indices; found ${indices.length}.`);
  if (quantity !== 'analog' && !isPlateQuantity(quantity)) return itemSeries(clip, scale, source);
  if (quantity === 'analog' && clip.analog)
    return analogSeries(clip.analog, indices[0], faultLabels(clip, indices[0]));
  if (quantity === 'analog' || clip.kind !== 'markers')
    return noSeries(t`A skeleton clip has no analog data.`);

  const loads = plateLoads(clip, indices[0], { removeBaseline });
  if (!loads.ok) return noSeries(loads.reason);
  const unit = { force: 'N', centreOfPressure: lengthUnit(scale), freeMoment: `N${lengthUnit(scale)}` };
  const title = t`Plate ${indices[0] + 1} ${quantityName(quantity)}`;
  return {
    title: loads.baselineRemoved ? t`${title}, baseline removed` : title,
    samplesPerFrame: clip.analog.samplesPerFrame,
    curves: components(loads[quantity], unit[quantity]),
  };
}
