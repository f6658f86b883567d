import type { UpAxis } from './clipBase';
import { AXES } from './skeleton';

/** Such as `+Y`. */
export function upAxisName({ axis, sign }: UpAxis): string {
  return (sign > 0 ? '+' : '-') + 'XYZ'[axis];
}

/** From `Z`, `+y` or `- X`. */
export function axisSpelt(text: string): UpAxis | undefined {
  const [, sign, letter] = /^([+-]?)\s*([xyz])$/.exec(text.trim().toLowerCase()) ?? [];
  const axis = AXES.find((each) => 'xyz'[each] === letter);
  return axis === undefined ? undefined : { axis, sign: sign === '-' ? -1 : 1 };
}

export function directionOf({ axis, sign }: UpAxis): [number, number, number] {
  const direction: [number, number, number] = [0, 0, 0];
  direction[axis] = sign;
  return direction;
}

export function isSameUp(a: UpAxis, b: UpAxis | undefined): boolean {
  return a.axis === b?.axis && a.sign === b.sign;
}
