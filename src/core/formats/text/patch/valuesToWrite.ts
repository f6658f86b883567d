import type { MotionValues } from '../../../model/clip';
import type { RewriteJob } from './rewriteJob';

/** Relative rounding error that adding up steps and taking them apart again can leave. */
const NOISE = { single: 5e-7, double: 1e-14 };

/**
 * The numbers that the text must hold. Root steps do not survive the way to places and back exactly, so one
 * that comes out as the unrepaired clip's does is taken from the text.
 */
export function valuesToWrite({ model, clip, frameSources }: RewriteJob): MotionValues {
  if (!model.toWritten) return clip.values;
  const [written, unrepaired] = [model.toWritten(clip), model.toWritten(model.clip)];
  const { columnCount, joints } = clip.skeleton;
  const { channels } = joints[0];
  const noise = model.clip.values instanceof Float32Array ? NOISE.single : NOISE.double;
  const distance = (values: MotionValues, at: number): number =>
    Math.hypot(values[at], values[at + 1], values[at + 2]);
  for (let frame = 0; frame < clip.frameCount; frame++) {
    const [to, from] = [frame * columnCount, frameSources[frame] * columnCount];
    const reach = Math.max(distance(clip.values, to), distance(model.clip.values, from));
    channels.forEach(({ kind }, i) => {
      const slack = noise * (kind === 'translation' ? reach : Math.PI);
      if (Math.abs(written[to + i] - unrepaired[from + i]) <= slack)
        written[to + i] = model.writtenValues[from + i];
    });
  }
  return written;
}
