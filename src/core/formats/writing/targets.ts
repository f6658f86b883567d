// Being replaced by formats/index.ts and writeClip.ts.
import { whyNotFrom, WRITABLE, type WritableFormat } from '..';
import type { Exporter, ExportSource } from './exporter';
import { writeClip, writersFor } from './writeClip';

export { extensionOf } from '..';
export { whyNotFrom };

const PARTS = {
  rate: 'rate',
  unit: 'unit',
  up: 'up',
  positions: 'positions',
  angles: 'channels',
  analog: 'signals',
} as const;
type Part = keyof typeof PARTS;

export interface Target extends WritableFormat {
  readonly extension: string;
  readonly holds: readonly Part[];
  readonly units?: readonly string[];
  readonly isYUp?: boolean;
  readonly load: () => Promise<Exporter & Record<never, never> & { write?: undefined }>;
}

export const TARGETS: readonly Target[] = WRITABLE.map((format) =>
  Object.setPrototypeOf(
    {
      extension: format.extensions[0],
      holds: (Object.keys(PARTS) as Part[]).filter((part) => format.stores[PARTS[part]]),
      units: format.writing.units,
      isYUp: format.writing.isYUp,
      load: async (): Promise<Exporter> => (source, options) => writeClip(format, source, options),
    },
    format,
  ),
);

export function targetFor(extension: string): Target | undefined {
  return TARGETS.find((target) => target.extension === extension);
}

export async function targetsFor(source: ExportSource, inputExtension: string): Promise<Target[]> {
  const offered = await writersFor(source, inputExtension);
  return TARGETS.filter((target) => offered.some(({ id }) => id === target.id));
}
