import { t } from '@vscode/l10n';
import { amc, asf } from './acclaim/format';
import { npy, npz, pickle, smplArchive } from './arrays/format';
import { bvh } from './bvh/format';
import { c3d } from './c3d/format';
import { csv } from './csv/format';
import { expmap } from './expmap/format';
import { fbx } from './fbx/format';
import type { Format, Reading, Stores, Writing } from './format';
import { glb, gltf, vrm, vrma } from './gltf/format';
import { json } from './json/format';
import { groundReactions, mot, osim, sto } from './mot/format';
import { motive, qualisys, vicon } from './tables/format';
import { trc } from './trc/format';
import type { ExportOptions } from './writing/exporter';

/** Every format, in the order in which they are offered, and probed where they share an extension. */
export const FORMATS: readonly Format[] = [
  bvh,
  asf,
  amc,
  expmap,
  fbx,
  glb,
  gltf,
  vrm,
  vrma,
  npz,
  npy,
  smplArchive,
  pickle,
  csv,
  vicon,
  motive,
  qualisys,
  c3d,
  trc,
  osim,
  mot,
  sto,
  groundReactions,
  json,
];

export type ReadableFormat = Format & { readonly reading: Reading };
export type WritableFormat = Format & { readonly writing: Writing };

export const READABLE = FORMATS.filter((format): format is ReadableFormat => format.reading !== undefined);
export const WRITABLE = FORMATS.filter((format): format is WritableFormat => format.writing !== undefined);
/** The formats that are languages in the editor. */
export const LANGUAGES = READABLE.filter(({ language }) => language);

export function extensionsOf(formats: readonly Format[]): string[] {
  return [...new Set(formats.flatMap(({ extensions }) => extensions))];
}

/** In lower case, with the dot; empty if there is none. */
export function extensionOf(path: string): string {
  return /\.[^./\\]*$/.exec(path)?.[0].toLowerCase() ?? '';
}

export function stemOf(fileName: string): string {
  return fileName.replace(/(?<=.)\.[^.]*$/, '');
}

export function formatById(id: string): Format | undefined {
  return FORMATS.find((format) => format.id === id);
}

/** What the format that a clip was read from can hold. */
export function storesOf({ format }: { readonly format: string }): Stores {
  return formatById(format)?.stores ?? {};
}

/** The formats that may read a file, going by its path or just its extension. */
export function readersFor(path: string): ReadableFormat[] {
  const extension = extensionOf(path);
  return READABLE.filter(({ extensions }) => extensions.includes(extension));
}

/** The likeliest of `readersFor`. */
export function readerFor(path: string): ReadableFormat | undefined {
  return readersFor(path)[0];
}

/** The format that writes a file, going by its path or just its extension. */
export function writerFor(path: string): WritableFormat | undefined {
  const extension = extensionOf(path);
  return WRITABLE.find(({ extensions }) => extensions.includes(extension));
}

/** Whether its files supply the skeleton for those of another format. */
export function isSidecar(format: Format | undefined): boolean {
  return FORMATS.some(({ sidecar }) => sidecar && sidecar.format === format);
}

/** Whether a file of this name is motion just if its content says so, and no language marks it: a CSV or TSV. */
export function isTableName(path: string): boolean {
  const format = readerFor(path);
  return format?.reading.hasCommonExtension === true && !format.language;
}

/** The extension that a file's skeleton has once it moves: an ASF's is an AMC's. */
export function extensionWithMotion(path: string): string {
  const format = readerFor(path);
  return (
    FORMATS.find(({ sidecar }) => format && sidecar?.format === format)?.extensions[0] ?? extensionOf(path)
  );
}

/** Whether its files give no clip without their sidecar. */
export function needsSidecar(format: Format | undefined): boolean {
  return format?.sidecar !== undefined && !format.sidecar.isOptional;
}

/** Whether its writer takes nothing but a skeleton, so that points need known bones. */
export function needsSkeleton({ stores, writing }: WritableFormat): boolean {
  return stores.skeleton === true && writing.needs !== undefined;
}

/** Whether points with known bones are written as the skeleton that is fitted to them. */
export function wantsSkeleton(format: WritableFormat, options: ExportOptions): boolean {
  if (format.writing.options?.includes('keepPoints')) return !options.keepPoints;
  const { rotations, smpl, table } = options;
  return needsSkeleton(format) || rotations !== undefined || smpl === true || table === 'channels';
}

/** Why a format is not for an input with this path or extension. Its writer may still refuse one that passes. */
export function whyNotFrom(
  { extensions, writing: { needs } }: WritableFormat,
  input: string,
): string | undefined {
  if (!needs || readersFor(input).some(needs.isMetBy)) return undefined;
  return t`${extensions[0]} needs ${needs.phrase}`;
}

/** The format in which motion that we make ourselves is saved. */
export const SKELETON_OUTPUT = bvh as WritableFormat;
