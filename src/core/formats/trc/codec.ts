import type { Codec } from '../format';
import { feedText, textProbe } from '../text/textCodec';
import { exportTrc } from './exportTrc';
import { looksLikeTrc, TrcReader } from './trcReader';

export const trcCodec: Codec = {
  probe: textProbe(looksLikeTrc),
  async read(input, context) {
    const { trial, problems } = (await feedText(input, context, () => new TrcReader())).finish();
    return { clip: trial, problems };
  },
  write: exportTrc,
  openToPatch: async (bytes, context) => (await import('./patchTrc')).openTrcToPatch(bytes, context),
};
