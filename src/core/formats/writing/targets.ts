import { t } from '@vscode/l10n';
import { withGapsHeld } from '../../model/frameClock';
import { Refusal } from '../../model/refusal';
import { type Exporter, type ExportSource } from './exporter';

export interface Target {
  /** In lower case, with the dot. */
  readonly extension: string;
  readonly label: string;
  /** The extensions of the inputs that it may take, and what they have that others lack. Absent: all. */
  readonly from?: { readonly extensions: readonly string[]; readonly need: () => string };
  /** What it can hold. `angles` are a skeleton's own channels; `rate`, `unit` and `up` are stated, or converted from. */
  readonly holds: readonly ('rate' | 'unit' | 'up' | 'positions' | 'angles' | 'analog')[];
  /** The units that its lengths can have. Absent: any. */
  readonly units?: readonly string[];
  /** Every clip is turned so that +Y is up. */
  readonly isYUp?: boolean;
  /** A writer and its libraries are loaded when used. */
  readonly load: () => Promise<Exporter>;
}

/** For a format whose frames follow one another evenly, and would otherwise close the gaps in an AMC's numbers. */
function evenlySpaced(exporter: Exporter): Exporter {
  return async (source, options) => {
    if (source.clip.kind === 'markers') return exporter(source, options);
    const { clip, notes } = withGapsHeld(source.clip);
    const exported = await exporter({ ...source, clip }, options);
    return { ...exported, notes: [...exported.notes, ...notes] };
  };
}

export const TARGETS: readonly Target[] = [
  {
    extension: '.bvh',
    holds: ['rate', 'positions', 'angles'],
    label: 'BVH',
    from: { extensions: ['.bvh', '.asf', '.amc', '.txt'], need: () => t`a skeleton` },
    load: async () => evenlySpaced((await import('../bvh/exportBvh')).exportBvh),
  },
  {
    extension: '.amc',
    holds: ['rate', 'positions', 'angles'],
    label: 'AMC',
    from: { extensions: ['.amc'], need: () => t`an AMC input` },
    load: async () => (await import('../acclaim/exportAmc')).exportAmc,
  },
  {
    extension: '.txt',
    holds: ['positions', 'angles'],
    get label() {
      return t`Exponential maps`;
    },
    from: { extensions: ['.txt', '.bvh', '.amc'], need: () => t`motion on the exponential-map skeleton` },
    load: async () => evenlySpaced((await import('../expmap/exportExpmap')).exportExpmap),
  },
  {
    extension: '.glb',
    holds: ['rate', 'unit', 'up', 'positions'],
    units: ['m'],
    isYUp: true,
    label: 'glTF',
    load: async () => evenlySpaced((await import('../gltf/exportGlb')).exportGlb),
  },
  {
    extension: '.npz',
    holds: ['rate', 'unit', 'up', 'positions'],
    get label() {
      return t`NumPy archive`;
    },
    load: async () => evenlySpaced((await import('../arrays/exportNpz')).exportNpz),
  },
  {
    extension: '.npy',
    holds: ['positions'],
    get label() {
      return t`NumPy array`;
    },
    load: async () => evenlySpaced((await import('../arrays/exportNpy')).exportNpy),
  },
  {
    extension: '.csv',
    holds: ['rate', 'unit', 'positions'],
    label: 'CSV',
    load: async () => evenlySpaced((await import('../csv/exportCsv')).exportCsv),
  },
  {
    extension: '.c3d',
    holds: ['rate', 'unit', 'up', 'positions', 'analog'],
    units: ['mm', 'cm', 'dm', 'm', 'in', 'ft'],
    label: 'C3D',
    load: async () => evenlySpaced((await import('../c3d/write/exportC3d')).exportC3d),
  },
  {
    extension: '.trc',
    holds: ['rate', 'unit', 'up', 'positions'],
    units: ['mm', 'cm', 'm'],
    isYUp: true,
    get label() {
      return t`OpenSim markers`;
    },
    load: async () => evenlySpaced((await import('../trc/exportTrc')).exportTrc),
  },
  {
    extension: '.mot',
    holds: ['rate', 'unit', 'up', 'analog'],
    units: ['m'],
    isYUp: true,
    get label() {
      return t`OpenSim ground reactions`;
    },
    from: { extensions: ['.c3d'], need: () => t`a C3D with force plates` },
    load: async () => (await import('../mot/exportMot')).exportMot,
  },
  {
    extension: '.json',
    holds: ['rate', 'unit', 'up', 'positions', 'analog'],
    label: 'JSON',
    load: async () => (await import('../json/exportJson')).exportJson,
  },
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
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return offered;
}
