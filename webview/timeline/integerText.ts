/** An integer, for a DOM setter that takes text. The browser spells it, so the script makes no string. */
export function integerText(value: number): string {
  return value as unknown as string;
}
