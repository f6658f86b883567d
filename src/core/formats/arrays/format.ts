import { t } from '@vscode/l10n';
import type { Format } from '../format';

const reading: Format['reading'] = { kinds: ['markers'], encoded: 'nothing', editor: 'text' };

export const npz: Format = {
  id: 'npz',
  get label() {
    return t`NumPy archive`;
  },
  extensions: ['.npz'],
  stores: { motion: true, positions: true, rate: true, unit: true, up: true, frameCount: true, items: true },
  reading,
  writing: {
    get purpose() {
      return t`positions, names, parents and rate`;
    },
    options: ['rotations'],
  },
  load: async () => (await import('./codec')).npzCodec,
};

export const npy: Format = {
  id: 'npy',
  get label() {
    return t`NumPy array`;
  },
  extensions: ['.npy'],
  stores: { motion: true, positions: true, frameCount: true, items: true },
  reading,
  writing: {
    get purpose() {
      return t`positions alone`;
    },
  },
  load: async () => (await import('./codec')).npyCodec,
};
