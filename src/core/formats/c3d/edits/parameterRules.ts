import { t } from '@vscode/l10n';
import type { C3dFile } from '../c3dFile';
import { recordKeys } from '../parameters';

const FIXED: readonly (readonly [RegExp, (key: string) => string])[] = [
  [/^POINT:USED$/, (key) => t`${key} counts the points in each frame. Delete markers to change it.`],
  [/^(ANALOG|ROTATION):USED$|^ROTATION:RATIO$/, (key) => t`${key} sets the size of each stored frame.`],
  [
    /^POINT:(LONG_)?FRAMES$|^TRIAL:ACTUAL_(START|END)_FIELD$/,
    (key) => t`${key} says which frames the file holds. Crop to change it.`,
  ],
  [/:DATA_START$/, (key) => t`${key} says where samples start in the file, and follows them when they move.`],
  [
    /^POINT:SCALE$/,
    (key) => t`${key} sets the storage type and the meaning of every stored coordinate and residual.`,
  ],
  [
    /^(POINT|ANALOG|ROTATION):RATE$/,
    (key) => t`${key} must agree with the header's frame rate and samples a frame.`,
  ],
  [/^EVENT:USED$/, (key) => t`${key} counts the events. Add or delete events to change it.`],
];

/** A parameter tree asks about every record of a file. */
const keysByFile = new WeakMap<C3dFile, readonly string[]>();

/** Why a parameter's value cannot be edited, as a sentence; nothing if it can. */
export function whyFixed(file: C3dFile, record: number): string | undefined {
  const found = file.records[record];
  if (!found) return t`There is no record at index ${record}.`;
  if (found.kind === 'group') return t`${found.name} is a group, and has no value.`;
  const keys = keysByFile.get(file) ?? recordKeys(file.records);
  keysByFile.set(file, keys);
  const key = keys[record];
  const reason = FIXED.find(([pattern]) => pattern.test(key))?.[1];
  if (reason) return reason(key);
  const counts = found.type === 'char' ? found.dimensions.slice(1) : found.dimensions;
  return counts.includes(0) ? t`${key} is an array with no entries.` : undefined;
}
