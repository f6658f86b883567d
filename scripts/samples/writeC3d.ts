// A whole C3D from values in memory, for the samples and the tests.
import type { C3dOutline, FrameRun } from '../../src/core/formats/c3d/write/standardParameters';
import { c3dChunks } from '../../src/core/formats/c3d/write/writeC3d';

export type ChannelDescription = NonNullable<C3dOutline['analog']>['channels'][number] & {
  /** frames × samples a frame, in the channel's unit. */
  readonly values: ArrayLike<number>;
};

export interface C3dDescription extends Omit<C3dOutline, 'analog'>, Omit<FrameRun, 'channels'> {
  readonly analog?: { readonly samplesPerFrame: number; readonly channels: readonly ChannelDescription[] };
}

/** The stored value of the largest coordinate or sample, a little inside a signed word. */
const FULL_SCALE = 32_000;

function checkSamples(description: C3dDescription): void {
  const { frameCount, points = [], positions = [], analog } = description;
  const requireLength = (what: string, values: ArrayLike<number> | undefined, perFrame: number): void => {
    if (!values || values.length === frameCount * perFrame) return;
    throw new RangeError(`${what} has ${values.length} values; expected ${frameCount * perFrame}.`);
  };
  requireLength('positions', positions, points.length * 3);
  requireLength('residuals', description.residuals, points.length);
  requireLength('cameraMasks', description.cameraMasks, points.length);
  for (const { name, values } of analog?.channels ?? [])
    requireLength(`Channel ${name}`, values, analog?.samplesPerFrame ?? 0);
}

function stepFor(values: ArrayLike<number>): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i])) largest = Math.max(largest, Math.abs(values[i]));
  }
  return Math.fround(largest / FULL_SCALE) || 1;
}

/** Integer storage spreads each channel, and all coordinates, over 16 bits. Throws a RangeError for what does not fit. */
export function writeC3d(description: C3dDescription): Uint8Array {
  const { storage, positions = [], analog } = description;
  const channels = (analog?.channels ?? []).map((channel) => ({ ...channel, step: storage === 'integer' ? stepFor(channel.values) : 1 }));
  const outline = { ...description, pointStep: stepFor(positions), analog: analog && { ...analog, channels } };
  const chunks = c3dChunks(outline, [{ ...description, channels: channels.map(({ values }) => values) }]);
  checkSamples(description);
  return new Uint8Array(Buffer.concat([...chunks]));
}
