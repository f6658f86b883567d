import { t } from '@vscode/l10n';
import { type Exporter, ExportRefused, type ExportSource } from './exporter';

export interface Target {
  /** In lower case, with the dot. */
  readonly extension: string;
  readonly label: string;
  /** The extensions of the inputs that it may take, and what they have that others lack. Absent: all. */
  readonly from?: { readonly extensions: readonly string[]; readonly need: () => string };
  /** A writer and its libraries are loaded when used. */
  readonly load: () => Promise<Exporter>;
}

export const TARGETS: readonly Target[] = [
  {
    extension: '.bvh',
    label: 'BVH',
    from: { extensions: ['.bvh', '.asf', '.amc', '.txt'], need: () => t`a skeleton` },
    load: async () => (await import('./bvh/exportBvh')).exportBvh,
  },
  {
    extension: '.amc',
    label: 'AMC',
    from: { extensions: ['.amc'], need: () => t`an AMC input` },
    load: async () => (await import('./amc/exportAmc')).exportAmc,
  },
  {
    extension: '.txt',
    get label() {
      return t`Exponential maps`;
    },
    from: { extensions: ['.txt', '.bvh', '.amc'], need: () => t`motion on the exponential-map skeleton` },
    load: async () => (await import('./expmap/exportExpmap')).exportExpmap,
  },
  { extension: '.glb', label: 'glTF', load: async () => (await import('./glb/exportGlb')).exportGlb },
  {
    extension: '.npz',
    get label() {
      return t`NumPy archive`;
    },
    load: async () => (await import('./arrays/exportNpz')).exportNpz,
  },
  {
    extension: '.npy',
    get label() {
      return t`NumPy array`;
    },
    load: async () => (await import('./arrays/exportNpy')).exportNpy,
  },
  { extension: '.csv', label: 'CSV', load: async () => (await import('./csv/exportCsv')).exportCsv },
  { extension: '.c3d', label: 'C3D', load: async () => (await import('./c3d/exportC3d')).exportC3d },
  {
    extension: '.trc',
    get label() {
      return t`OpenSim markers`;
    },
    load: async () => (await import('./opensim/exportTrc')).exportTrc,
  },
  {
    extension: '.mot',
    get label() {
      return t`OpenSim ground reactions`;
    },
    from: { extensions: ['.c3d'], need: () => t`a C3D with force plates` },
    load: async () => (await import('./opensim/exportMot')).exportMot,
  },
  { extension: '.json', label: 'JSON', load: async () => (await import('./exportJson')).exportJson },
];

/** In lower case, with the dot; empty if there is none. */
export function extensionOf(path: string): string {
  return /\.[^./\\]*$/.exec(path)?.[0].toLowerCase() ?? '';
}

export function targetFor(extension: string): Target | undefined {
  return TARGETS.find((target) => target.extension === extension);
}

/** Why a target is not for inputs with this extension. Its writer may still refuse one that passes. */
export function whyNotFrom({ extension, from }: Target, inputExtension: string): string | undefined {
  return from && !from.extensions.includes(inputExtension) ? t`${extension} needs ${from.need()}` : undefined;
}

/** The targets to offer for a clip. Those that take just some clips of a format are asked; no piece is made. */
export async function targetsFor(source: ExportSource, inputExtension: string): Promise<Target[]> {
  const offered: Target[] = [];
  for (const target of TARGETS.filter((each) => !whyNotFrom(each, inputExtension))) {
    try {
      if (['.txt', '.mot', '.trc'].includes(target.extension)) await (await target.load())(source, {});
      offered.push(target);
    } catch (error) {
      if (!(error instanceof ExportRefused)) throw error;
    }
  }
  return offered;
}
