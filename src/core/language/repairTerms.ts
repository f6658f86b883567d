import { t } from '@vscode/l10n';
import type { LengthUnit, UpAxis } from '../model/clip';
import { LENGTH_UNITS } from '../model/units';
import { upAxisName } from '../model/upAxis';
import { ROTATION_ORDERS, type RotationOrder } from '../operations/repairRequest';

/** A value that users spell out, the same way in a flag and in a keybinding. */
export interface Term<T> {
  /** Completes "Expected …". */
  readonly expected: string;
  readonly parse: (text: string) => T | undefined;
}

export const UP_AXES = ([1, -1] as const).flatMap((sign) =>
  ([1, 2, 0] as const).map((axis): UpAxis => ({ axis, sign })),
);

export const POSITIVE_NUMBER: Term<number> = {
  get expected() {
    return t`a number above zero`;
  },
  parse: (text) => [Number(text)].find((value) => value > 0 && Number.isFinite(value)),
};

export const UNIT: Term<LengthUnit> = {
  get expected() {
    return t`one of ${Object.keys(LENGTH_UNITS).join(', ')}`;
  },
  parse: (text) => Object.entries(LENGTH_UNITS).find(([key]) => key === text.toLowerCase())?.[1],
};

export const UP_AXIS: Term<UpAxis> = {
  get expected() {
    return t`one of ${'X, Y, Z, -X, -Y, -Z'}`;
  },
  parse: (text) => UP_AXES.find((up) => upAxisName(up) === text.toUpperCase().padStart(2, '+')),
};

export const ROTATION_ORDER: Term<RotationOrder> = {
  get expected() {
    return t`one of ${ROTATION_ORDERS.join(', ')}`;
  },
  parse: (text) => ROTATION_ORDERS.find((order) => order === text.toUpperCase()),
};
