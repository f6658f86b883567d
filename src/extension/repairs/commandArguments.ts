import * as vscode from 'vscode';
import {
  POSITIVE_NUMBER,
  ROTATION_ORDER,
  type Term,
  UNIT,
  UP_AXIS,
  UP_AXES,
} from '../../core/language/repairTerms';
import type { LengthUnit, UpAxis } from '../../core/model/clip';
import { Refusal } from '../../core/model/refusal';
import type { RotationOrder } from '../../core/operations/repairRequest';

export type Fields = Partial<Record<string, unknown>>;

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? { ...value } : {};
}

/** Reads one field of a command's argument. A keybinding's is JSON that nothing has checked. */
type FieldReader<T> = (fields: Fields, name: string) => T;

function field<T>(expected: string, parse: (value: unknown) => T | undefined): FieldReader<T> {
  return (fields, name) => {
    const value = parse(fields[name]);
    if (value === undefined)
      throw new Refusal('operation', vscode.l10n.t('Expected the argument "{0}" to be {1}.', name, expected));
    return value;
  };
}

/** A term by its name, or in the shape that the core gives it. */
function termField<T>(
  { expected, parse }: Term<T>,
  fromShape?: (shape: Fields) => T | undefined,
): FieldReader<T> {
  return field(expected, (value) =>
    typeof value === 'string' || typeof value === 'number'
      ? parse(String(value))
      : fromShape?.(fieldsOf(value)),
  );
}

export function optional<T>(read: FieldReader<T>, fields: Fields, name: string): T | undefined {
  return fields[name] === undefined ? undefined : read(fields, name);
}

const asInteger = (value: unknown): number | undefined =>
  Number.isInteger(value) ? Number(value) : undefined;

export const positiveField = termField(POSITIVE_NUMBER);
export const orderField: FieldReader<RotationOrder> = termField(ROTATION_ORDER);
export const frameField = field(vscode.l10n.t('a frame number'), asInteger);
export const switchField = field(vscode.l10n.t('true or false'), (value) =>
  typeof value === 'boolean' ? value : undefined,
);
export const jointField = field(vscode.l10n.t("a joint's name or index"), (value) =>
  typeof value === 'string' ? value : asInteger(value),
);
export const unitField = termField<LengthUnit>(UNIT, ({ name, metres }) =>
  typeof name === 'string' && typeof metres === 'number' && metres > 0 ? { name, metres } : undefined,
);
export const upField = termField<UpAxis>(UP_AXIS, ({ axis, sign }) =>
  UP_AXES.find((up) => up.axis === axis && up.sign === sign),
);
