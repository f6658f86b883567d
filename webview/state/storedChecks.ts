/** The keys of some state that outlive a reload, each with the check that a stored value must pass. */
export type StoredChecks<State> = { readonly [Key in keyof State]?: (value: unknown) => boolean };

export const isBoolean = (value: unknown): boolean => typeof value === 'boolean';
export const isString = (value: unknown): boolean => typeof value === 'string';
export const isIndex = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0;
export const fieldsOf = (value: unknown): Record<string, unknown> =>
  typeof value === 'object' ? { ...value } : {};
