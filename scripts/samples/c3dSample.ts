/** The walk as a gait lab records it: millimetres, X along the walkway, Y to the left and Z up. */
import { type ChannelDescription, writeC3d } from './writeC3d';
import type { ForcePlate } from '../../src/core/model/forcePlate';
import type { TrialEvent } from '../../src/core/model/clipBase';
import type { Vec3 } from '../../src/core/model/skeleton';
import { HEIGHT, MASS_KG } from './body';
import { noise } from './curves';
import { sideOfStep } from './gait';
import { add, cross, scale, subtract, toWorld } from './geometry';
import { groundReaction } from './groundReaction';
import { footprint } from './legs';
import { MARKERS } from './markerSet';
import type { Walk } from './walk';

const MM_PER_METRE = 1000;
const SAMPLES_PER_FRAME = 10;
const SUBJECT = 'Sample';

/** The steps that land on a plate: a right one, then a left. */
const PLATE_STEPS = [3, 4];
const PLATE_WIDTH = 400;
const PLATE_LENGTH = 600;
/** From the sensor to the middle of the surface. */
const PLATE_ORIGIN: Vec3 = [0, 0, -40];
const PLATE_CHANNELS = ['Fx', 'Fy', 'Fz', 'Mx', 'My', 'Mz'];

/** Frame indices in which the cameras lose a marker, end excluded. */
const GAPS: Readonly<Record<string, readonly [from: number, to: number]>> = {
  LASI: [96, 104],
  RTHI: [178, 191],
  RWRB: [262, 267],
  STRN: [331, 349],
};

const toLabAxes = ([left, up, ahead]: Vec3): Vec3 => [ahead, left, up];
/** A plate's y runs along the walkway and its z points down. The same swap leads back. */
const toPlateAxes = ([x, y, z]: Vec3): Vec3 => [y, x, -z];

/** The lab's origin is on the walkway, between the plates. */
function toLab(walk: Walk, point: Vec3): Vec3 {
  return scale(toLabAxes(subtract(point, [0, 0, 2 * walk.gait.strideLength])), MM_PER_METRE);
}

/** Under the middle of the foot, to the nearest centimetre. */
function plateCentre(walk: Walk, step: number): Vec3 {
  const [x, y] = toLab(walk, toWorld(footprint(walk.gait, step), [0, 0, 0.13]));
  return [10 * Math.round(x / 10), 10 * Math.round(y / 10), 0];
}

function plate(walk: Walk, step: number, index: number): ForcePlate {
  const corner = (x: number, y: number): Vec3 =>
    add(plateCentre(walk, step), toPlateAxes([(x * PLATE_WIDTH) / 2, (y * PLATE_LENGTH) / 2, 0]));
  return {
    type: 2,
    corners: [corner(1, 1), corner(-1, 1), corner(-1, -1), corner(1, -1)],
    origin: PLATE_ORIGIN,
    channels: PLATE_CHANNELS.map((_, i) => index * PLATE_CHANNELS.length + i),
  };
}

/** Force, then moment about the sensor, in the plate's axes. */
function plateSignals(walk: Walk, step: number, seconds: number): number[] {
  const reaction = groundReaction(walk, step, seconds);
  if (!reaction) return PLATE_CHANNELS.map(() => 0);
  const force = toPlateAxes(toLabAxes(reaction.force));
  const fromCentre = toPlateAxes(subtract(toLab(walk, reaction.centreOfPressure), plateCentre(walk, step)));
  const free = toPlateAxes([0, 0, reaction.freeMoment * MM_PER_METRE]);
  return [...force, ...add(cross(add(PLATE_ORIGIN, fromCentre), force), free)];
}

function analogChannels(walk: Walk, sampleCount: number, rate: number): ChannelDescription[] {
  return PLATE_STEPS.flatMap((step, index) => {
    const samples = Array.from({ length: sampleCount }, (_, i) => plateSignals(walk, step, i / rate));
    return PLATE_CHANNELS.map((name, channel) => ({
      name: `${name}${index + 1}`,
      description: `Force plate ${index + 1}`,
      unit: name.startsWith('F') ? 'N' : 'Nmm',
      values: samples.map((signals) => signals[channel]),
    }));
  });
}

/** Every contact within the trial, each on its nearest frame. */
function footEvents(walk: Walk, frameCount: number, frameRate: number): TrialEvent[] {
  const events: TrialEvent[] = [];
  for (let step = -1; walk.strikeTime(step) < frameCount / frameRate; step++) {
    const strike = walk.strikeTime(step);
    const off = strike + walk.gait.stance * walk.gait.strideSeconds;
    for (const [label, seconds] of Object.entries({ 'Foot Strike': strike, 'Foot Off': off })) {
      const frameIndex = Math.round(seconds * frameRate);
      if (frameIndex < 0 || frameIndex >= frameCount) continue;
      events.push({ label, context: sideOfStep(step).name, subject: SUBJECT, time: frameIndex / frameRate });
    }
  }
  return events.sort((a, b) => a.time - b.time);
}

export function c3dBytes(walk: Walk, frameCount: number, frameRate: number): Uint8Array {
  const positions: number[] = [];
  const residuals: number[] = [];
  for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
    const pose = walk.poseAt(frameIndex / frameRate);
    MARKERS.forEach(({ name, joint, offset }, index) => {
      const [from, to] = GAPS[name] ?? [0, 0];
      const isLost = frameIndex >= from && frameIndex < to;
      positions.push(...(isLost ? [NaN, NaN, NaN] : toLab(walk, toWorld(pose[joint], offset))));
      // A residual of zero would say that the marker was computed rather than seen.
      residuals.push(0.7 + 0.3 * noise(index));
    });
  }
  const measures = { BODYMASS: MASS_KG, HEIGHT: HEIGHT * MM_PER_METRE, LLEGLENGTH: 930, RLEGLENGTH: 930 };
  return writeC3d({
    frameRate,
    frameCount,
    unit: 'mm',
    up: { axis: 2, sign: 1 },
    // Half the size of floats, in steps of a tenth of a millimetre.
    storage: 'integer',
    points: MARKERS.map(({ name, description }) => ({ name, description })),
    positions,
    residuals,
    subjects: [{ name: SUBJECT, labelPrefix: '' }],
    analog: {
      samplesPerFrame: SAMPLES_PER_FRAME,
      channels: analogChannels(walk, frameCount * SAMPLES_PER_FRAME, frameRate * SAMPLES_PER_FRAME),
    },
    forcePlates: PLATE_STEPS.map((step, index) => plate(walk, step, index)),
    events: footEvents(walk, frameCount, frameRate),
    parameters: [
      { key: 'MANUFACTURER:SOFTWARE', type: 'char', value: 'Mocap Workbench' },
      ...Object.entries(measures).map(([name, value]) => ({
        key: `PROCESSING:${name}`,
        type: 'float' as const,
        value,
      })),
    ],
  });
}
