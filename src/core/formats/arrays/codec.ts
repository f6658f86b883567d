import type { Codec } from '../format';
import { exportNpy, exportNpz } from './write/exportArrays';

/** The readers are imported lazily, as any format's clips are written as arrays. */
function codecOf(format?: string): Codec {
  return {
    probe: async (...given) => (await import('./openArrays')).arrayReader(format).probe(...given),
    read: async (...given) => (await import('./openArrays')).arrayReader(format).read(...given),
  };
}

export const pickleCodec = codecOf('pickle');
export const smplCodec = codecOf('smpl');
export const npyCodec: Codec = { ...codecOf(), write: exportNpy };
export const npzCodec: Codec = {
  ...codecOf(),
  write: async (source, options) =>
    options.smpl
      ? (await import('../smpl/exportSmpl')).exportSmpl(source, options)
      : exportNpz(source, options),
};
