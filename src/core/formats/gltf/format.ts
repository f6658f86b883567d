import { t } from '@vscode/l10n';
import type { Format } from '../format';

export const glb: Format = {
  id: 'glb',
  label: 'glTF',
  extensions: ['.glb'],
  stores: {
    motion: true,
    positions: true,
    skeleton: true,
    names: true,
    rate: true,
    unit: true,
    up: true,
    skin: true,
  },
  writing: {
    get purpose() {
      return t`for Blender, Unity and Unreal`;
    },
    units: ['m'],
    isYUp: true,
  },
  load: async () => ({ write: (await import('./write/exportGlb')).exportGlb }),
};
