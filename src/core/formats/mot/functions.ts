// The functions by which a model's coordinates drive its axes, and one another.
import { t } from '@vscode/l10n';
import { cubicSpline, linearSpline, splineAt } from '../../signal/cubicSpline';
import { quoted } from '../text/phrases';
import { childOf, wordsOf, type XmlElement } from './modelXml';

/** Something that keeps a joint from being posed. The message is a clause, which follows a colon. */
export class Unsupported extends Error {}

/** Beyond this, a product of a model's numbers could overflow. */
const LARGEST = 1e9;

export function numbersOf(element: XmlElement | undefined, tag: string): number[] {
  return wordsOf(element, tag).map((word) => {
    if (Math.abs(Number(word)) <= LARGEST) return Number(word);
    throw new Unsupported(t`${quoted(word)} in <${tag}> is no usable number`);
  });
}

/** Plain data, as a model is posted to workers. All kinds have the same fields, which keeps `evaluate` quick. */
export interface ModelFunction {
  readonly kind: 'linear' | 'polynomial' | 'spline';
  /** Linear: a slope for each input, and then the intercept. Polynomial: the highest power first. Or a `Spline`. */
  readonly numbers: Float64Array;
  readonly scale: number;
  /** Indices into the model's coordinates. */
  readonly inputs: readonly number[];
}

type Shape = readonly [kind: ModelFunction['kind'], numbers: ArrayLike<number>];

function functionOf([kind, numbers]: Shape, inputs: readonly number[], scale = 1): ModelFunction {
  return { kind, numbers: Float64Array.from(numbers), scale, inputs };
}

export const ZERO = functionOf(['linear', [0]], []);

export function identityOf(coordinate: number): ModelFunction {
  return functionOf(['linear', [1, 0]], [coordinate]);
}

function shapeOf(element: XmlElement, inputCount: number): Shape | undefined {
  const coefficients = numbersOf(element, 'coefficients');
  switch (element.tag) {
    case 'Constant':
      return ['polynomial', numbersOf(element, 'value').slice(0, 1)];
    case 'LinearFunction':
      if (coefficients.length === 0 && inputCount === 1) return ['linear', [1, 0]];
      return coefficients.length > inputCount ? ['linear', coefficients] : undefined;
    case 'PolynomialFunction':
      return ['polynomial', coefficients];
    case 'SimmSpline':
    case 'NaturalCubicSpline':
    case 'natCubicSpline':
    case 'PiecewiseLinearFunction': {
      const [x, y] = [numbersOf(element, 'x'), numbersOf(element, 'y')];
      const rises = x.every((value, i) => i === 0 || value > x[i - 1]);
      if (x.length < 2 || x.length !== y.length || !rises) return undefined;
      const isStraight = element.tag === 'PiecewiseLinearFunction';
      return ['spline', isStraight ? linearSpline(x, y) : cubicSpline(x, y, 'fmm')];
    }
    default:
      throw new Unsupported(t`its function ${quoted(element.tag)} is unsupported`);
  }
}

/** An axis or a multiplier holds its function inside `<function>`, or else directly. */
export function functionIn(holder: XmlElement): XmlElement | undefined {
  return childOf(holder, 'function')?.children[0] ?? holder.children.find(({ tag }) => /^[A-Z]/.test(tag));
}

/** Throws `Unsupported`. */
export function readFunction(element: XmlElement, inputs: readonly number[], scale = 1): ModelFunction {
  const inner = element.tag === 'MultiplierFunction' && functionIn(element);
  if (inner) return readFunction(inner, inputs, scale * (numbersOf(element, 'scale').at(0) ?? 1));
  const shape = shapeOf(element, inputs.length);
  if (!shape) throw new Unsupported(t`the numbers of its ${element.tag} make no function`);
  return functionOf(shape, inputs, scale);
}

/** `coordinates` are all of the model's, in radians and metres. */
export function evaluate({ kind, numbers, scale, inputs }: ModelFunction, coordinates: Float64Array): number {
  let sum = 0;
  if (kind === 'linear') {
    for (let i = 0; i < inputs.length; i++) sum += numbers[i] * coordinates[inputs[i]];
    return scale * (sum + numbers[numbers.length - 1]);
  }
  const input = inputs.length > 0 ? coordinates[inputs[0]] : 0;
  if (kind === 'spline') return scale * splineAt(numbers, input);
  for (let i = 0; i < numbers.length; i++) sum = sum * input + numbers[i];
  return scale * sum;
}
