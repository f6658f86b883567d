import { t } from '@vscode/l10n';
import type { Format } from '../format';

export const trc: Format = {
  id: 'trc',
  get label() {
    return t`OpenSim markers`;
  },
  extensions: ['.trc'],
  stores: { motion: true, positions: true, names: true, rate: true, unit: true, up: true, frameCount: true },
  reading: { kinds: ['markers'], encoded: 'text', editor: 'text' },
  writing: {
    get purpose() {
      return t`for scaling and inverse kinematics`;
    },
    isSelective: true,
    units: ['mm', 'cm', 'm'],
    isYUp: true,
  },
  load: async () => (await import('./codec')).trcCodec,
};
