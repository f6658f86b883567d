import { t } from '@vscode/l10n';
import type { Format } from '../format';

export const mot: Format = {
  id: 'mot',
  get label() {
    return t`OpenSim ground reactions`;
  },
  extensions: ['.mot'],
  stores: { motion: true, rate: true, unit: true, up: true, signals: true },
  writing: {
    get purpose() {
      return t`for inverse dynamics`;
    },
    needs: {
      get phrase() {
        return t`a C3D with force plates`;
      },
      isMetBy: ({ stores }) => Boolean(stores.forcePlates),
    },
    isSelective: true,
    units: ['m'],
    isYUp: true,
    options: ['removeBaseline'],
  },
  load: async () => ({ write: (await import('./exportMot')).exportMot }),
};
