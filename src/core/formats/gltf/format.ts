import { t } from '@vscode/l10n';
import { type Codec, type Format, NEEDS_BONES } from '../format';

const stores: Format['stores'] = {
  motion: true,
  positions: true,
  skeleton: true,
  names: true,
  rate: true,
  unit: true,
  up: true,
  frameCount: true,
  skin: true,
  items: true,
};

async function readerAs(id: string): Promise<Codec> {
  const { readGltf } = await import('./read/readGltf');
  return { read: (input, context) => readGltf(id, input, context) };
}

export const glb: Format = {
  id: 'glb',
  label: 'glTF',
  extensions: ['.glb'],
  stores,
  reading: { kinds: ['skeleton', 'markers'], encoded: 'nothing', editor: 'viewer' },
  writing: {
    get purpose() {
      return t`for Blender, Unity and Unreal`;
    },
    units: ['m'],
    isYUp: true,
    options: ['keepPoints'],
  },
  load: async () => ({
    ...(await readerAs('glb')),
    // Imported apart: reading needs none of glTF-Transform.
    write: async (source, options) => (await import('./write/exportGlb')).exportGlb(source, options),
  }),
};

export const gltf: Format = {
  id: 'gltf',
  label: 'glTF',
  extensions: ['.gltf'],
  stores,
  reading: { kinds: ['skeleton', 'markers'], encoded: 'nothing', isText: true, editor: 'text' },
  load: () => readerAs('gltf'),
};

export const vrm: Format = {
  id: 'vrm',
  label: 'VRM',
  extensions: ['.vrm'],
  stores,
  reading: { kinds: ['skeleton'], encoded: 'nothing', editor: 'viewer' },
  writing: {
    get purpose() {
      return t`the avatar itself, with one take`;
    },
    needs: {
      get phrase() {
        return t`a VRM to retarget onto`;
      },
      isMetBy: (input) => input === vrm,
    },
    isSelective: true,
    units: ['m'],
    isYUp: true,
  },
  load: async () => ({
    ...(await readerAs('vrm')),
    write: async (source, options) => (await import('./write/replaceTakes')).exportVrm(source, options),
  }),
};

export const vrma: Format = {
  ...vrm,
  id: 'vrma',
  label: 'VRM animation',
  extensions: ['.vrma'],
  writing: {
    get purpose() {
      return t`for any VRM avatar`;
    },
    needs: NEEDS_BONES,
    isSelective: true,
    units: ['m'],
    isYUp: true,
  },
  load: async () => ({
    ...(await readerAs('vrma')),
    write: async (source, options) => (await import('./write/exportVrma')).exportVrma(source, options),
  }),
};
