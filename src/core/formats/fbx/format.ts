import { t } from '@vscode/l10n';
import { type Format, NEEDS_BONES } from '../format';

export const fbx: Format = {
  id: 'fbx',
  label: 'FBX',
  extensions: ['.fbx'],
  stores: {
    motion: true,
    positions: true,
    skeleton: true,
    names: true,
    rate: true,
    unit: true,
    up: true,
    skin: true,
    items: true,
  },
  reading: { kinds: ['skeleton', 'markers'], encoded: 'strings', editor: 'viewer' },
  writing: {
    get purpose() {
      return t`for Unity, Unreal, Maya and Blender`;
    },
    needs: NEEDS_BONES,
    isYUp: true,
  },
  load: async () => (await import('./codec')).fbxCodec,
};
