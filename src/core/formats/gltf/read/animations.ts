import { t } from '@vscode/l10n';
import { quat } from 'gl-matrix';
import type { ItemSummary } from '../../../model/clipBase';
import { requireSampleable } from '../../scene/problems';
import type { Tracks } from '../../scene/scene';
import { float32Text } from '../../writing/float32Text';
import type { Buffers } from './buffers';
import { damaged, entryOf, type Gltf, type GltfAnimation } from './schema';

export const DEFAULT_RATE = 30;
/** Keys further apart than this were set by hand, and are no frames. */
const MAX_FRAME_SECONDS = 0.11;
const GAP_TOLERANCE = 0.05;
/** Times are in single precision, so a key this far ahead counts as reached. */
const STEP_SECONDS = 1e-4;

/** How far single precision can put a key from the frame that it was made for. */
const timeNoise = (seconds: number): number => 1e-6 + 3e-7 * Math.abs(seconds);

const WIDTHS = { translation: 3, rotation: 4, scale: 3 } as const;

type Channel = GltfAnimation['samplers'][number] & { readonly node: number; readonly part: keyof Tracks };

/** An animation, with just its channels that move a node. */
export interface Take {
  readonly name: string;
  readonly channels: readonly Channel[];
}

export interface Timing extends ItemSummary {
  readonly startTime: number;
}

export function takesOf({ animations, nodes }: Gltf): Take[] {
  return animations.map(({ name, channels, samplers }, index) => ({
    name: name || `animation_${index}`,
    channels: channels.flatMap(({ sampler, target: { node, path } }) => {
      if (node === undefined || !Object.hasOwn(WIDTHS, path)) return [];
      entryOf(nodes, node, 'nodes');
      return {
        ...entryOf(samplers, sampler, `animations/${index}/samplers`),
        node,
        part: path as keyof Tracks,
      };
    }),
  }));
}

/** glTF has no frame rate: it is that of evenly spaced keys, with no more digits than their times bear out. */
function rateOf(times: Float32Array): number {
  const [first, last] = [times[0], times[times.length - 1]];
  const gap = (last - first) / (times.length - 1);
  const isEven = times.every(
    (time, i) => i === 0 || Math.abs(time - times[i - 1] - gap) <= gap * GAP_TOLERANCE,
  );
  if (!(gap > 0 && gap < MAX_FRAME_SECONDS && isEven)) return DEFAULT_RATE;
  const rate = 1 / gap;
  const noise = (rate * timeNoise(last)) / (last - first);
  const rounded = [0, 1, 2, 3, 4].map((digits) => Number(rate.toFixed(digits)));
  return rounded.find((value) => Math.abs(value - rate) <= noise) ?? rate;
}

export async function timingOf({ name, channels }: Take, buffers: Buffers): Promise<Timing> {
  let [first, last] = [Infinity, -Infinity];
  let densest: Float32Array = new Float32Array(0);
  for (const input of new Set(channels.map((channel) => channel.input))) {
    const { values: times } = await buffers.accessor(input, 1);
    if (times.length === 0) continue;
    first = Math.min(first, times[0]);
    last = Math.max(last, times[times.length - 1]);
    if (times.length > densest.length) densest = times;
  }
  if (densest.length === 0) return { name, frameRate: DEFAULT_RATE, frameCount: 0, startTime: 0 };
  if (!(Number.isFinite(last - first) && last >= first))
    throw damaged(t`The key times of an animation run backwards, or are not finite.`);
  // Many takes can share their times, and each looks through them.
  buffers.spend(densest.length);
  const frameRate = rateOf(densest);
  const startTime = Number(float32Text(first));
  return { name, frameRate, frameCount: Math.round((last - first) * frameRate) + 1, startTime };
}

function sample(channel: Channel, times: Float32Array, keys: Float32Array, timing: Timing): Float32Array {
  const width = WIDTHS[channel.part];
  const isCubic = channel.interpolation === 'CUBICSPLINE';
  const isStepped = channel.interpolation === 'STEP';
  // A cubic key is an in-tangent, a value and an out-tangent.
  const [stride, valueAt] = isCubic ? [3 * width, width] : [width, 0];
  if (keys.length < times.length * stride)
    throw damaged(t`Accessor ${channel.output} has fewer values than keys.`);
  const track = new Float32Array(timing.frameCount * width);
  const [value, next] = [new Float64Array(4), new Float64Array(4)];
  for (let frame = 0, key = 0; frame < timing.frameCount; frame++) {
    const time = timing.startTime + frame / timing.frameRate;
    const noise = timeNoise(time);
    while (times[key + 1] <= time + Math.max(noise, isStepped ? STEP_SECONDS : 0)) key++;
    const from = key * stride + valueAt;
    for (let i = 0; i < width; i++) value[i] = keys[from + i];
    const gap = times[key + 1] - times[key];
    const u = (time - times[key]) / gap;
    if (!isStepped && gap > 0 && time - times[key] > noise) {
      for (let i = 0; i < width; i++) next[i] = keys[from + stride + i];
      if (isCubic) {
        const eased = u * u * (3 - 2 * u);
        const [outShare, inShare] = [gap * u * (1 - u) ** 2, gap * u * u * (u - 1)];
        for (let i = 0; i < width; i++)
          value[i] +=
            eased * (next[i] - value[i]) +
            outShare * keys[from + width + i] +
            inShare * keys[from + 2 * width + i];
      } else if (width === 4) quat.slerp(value, normalized(value), normalized(next), u);
      else for (let i = 0; i < width; i++) value[i] += u * (next[i] - value[i]);
    }
    if (width === 4) normalized(value);
    for (let i = 0; i < width; i++) track[frame * width + i] = value[i];
  }
  return track;
}

/** In place. Four zeros are taken as no turn. */
export function normalized<Rotation extends quat>(rotation: Rotation): Rotation {
  if (quat.squaredLength(rotation) === 0) quat.identity(rotation);
  quat.normalize(rotation, rotation);
  return rotation;
}

/** By node index. */
export async function sampleTake(
  { channels }: Take,
  timing: Timing,
  buffers: Buffers,
): Promise<Map<number, Tracks>> {
  requireSampleable(
    timing.frameCount,
    channels.reduce((sum, { part }) => sum + WIDTHS[part], 0),
  );
  const tracks = new Map<number, Tracks>();
  for (const channel of channels) {
    const { values: times } = await buffers.accessor(channel.input, 1);
    const { values: keys } = await buffers.accessor(channel.output, WIDTHS[channel.part]);
    if (times.length === 0) continue;
    buffers.spend(times.length);
    tracks.set(channel.node, {
      ...tracks.get(channel.node),
      [channel.part]: sample(channel, times, keys, timing),
    });
  }
  return tracks;
}
