import type { Exporter } from './exporter';

export interface Target {
  /** In lower case, with the dot. */
  readonly extension: string;
  readonly label: string;
  /** A writer and its libraries are loaded when used. */
  readonly load: () => Promise<Exporter>;
}

export const TARGETS: readonly Target[] = [
  { extension: '.bvh', label: 'BVH', load: async () => (await import('./bvh/exportBvh')).exportBvh },
  { extension: '.amc', label: 'AMC', load: async () => (await import('./amc/exportAmc')).exportAmc },
  {
    extension: '.txt',
    label: 'Exponential maps',
    load: async () => (await import('./expmap/exportExpmap')).exportExpmap,
  },
  { extension: '.glb', label: 'glTF', load: async () => (await import('./glb/exportGlb')).exportGlb },
  {
    extension: '.npz',
    label: 'NumPy archive',
    load: async () => (await import('./arrays/exportNpz')).exportNpz,
  },
  {
    extension: '.npy',
    label: 'NumPy array',
    load: async () => (await import('./arrays/exportNpy')).exportNpy,
  },
  { extension: '.csv', label: 'CSV', load: async () => (await import('./csv/exportCsv')).exportCsv },
  { extension: '.c3d', label: 'C3D', load: async () => (await import('./c3d/exportC3D')).exportC3D },
  {
    extension: '.trc',
    label: 'OpenSim markers',
    load: async () => (await import('./opensim/exportTrc')).exportTrc,
  },
  {
    extension: '.mot',
    label: 'OpenSim ground reactions',
    load: async () => (await import('./opensim/exportMot')).exportMot,
  },
];
