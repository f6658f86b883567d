import type { UpAxis } from './clipBase';

/** Such as `+Y`. */
export function upAxisName({ axis, sign }: UpAxis): string {
  return (sign > 0 ? '+' : '-') + 'XYZ'[axis];
}

export function directionOf({ axis, sign }: UpAxis): [number, number, number] {
  const direction: [number, number, number] = [0, 0, 0];
  direction[axis] = sign;
  return direction;
}

export function isSameUp(a: UpAxis, b: UpAxis | undefined): boolean {
  return a.axis === b?.axis && a.sign === b.sign;
}
