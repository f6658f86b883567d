import type { Format } from '../format';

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
  load: async () => (await import('./codec')).fbxCodec,
};
