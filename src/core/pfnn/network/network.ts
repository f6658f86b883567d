export const WIDTH = 128;
/** Sine and cosine of the phase, target speed, turn rate. */
export const CONDITION_SIZE = 4;

export interface Layer {
  readonly inputs: number;
  readonly outputs: number;
  /** inputs × outputs. */
  readonly weights: Float32Array;
  readonly biases: Float32Array;
}

export interface Network {
  /** How many past frames it sees. */
  readonly history: number;
  /** Whether its output is added to the last frame, in place of being the next. */
  readonly predictsChange: boolean;
  /** In the order of `layerSizes`. All but the last end in a ReLU. */
  readonly layers: readonly Layer[];
}

/** Two layers encode the history and two the condition; three decode both encodings, side by side. */
export function layerSizes(
  frameSize: number,
  history: number,
  conditionSize = CONDITION_SIZE,
): (readonly [inputs: number, outputs: number])[] {
  return [
    [frameSize * history, WIDTH],
    [WIDTH, WIDTH],
    [conditionSize, WIDTH],
    [WIDTH, WIDTH],
    [2 * WIDTH, WIDTH],
    [WIDTH, WIDTH],
    [WIDTH, frameSize],
  ];
}

function applyLayer({ inputs, outputs, weights, biases }: Layer, input: Float32Array): Float32Array {
  const out = biases.slice();
  for (let i = 0; i < inputs; i++) {
    const value = input[i];
    if (value !== 0) for (let o = 0, at = i * outputs; o < outputs; o++) out[o] += value * weights[at + o];
  }
  return out;
}

/** The next frame from the past ones, oldest first. All three arrays are normalised. */
export function predict(
  { layers, predictsChange }: Network,
  past: Float32Array,
  condition: Float32Array,
): Float32Array {
  const rectified = (input: Float32Array, index: number): Float32Array =>
    applyLayer(layers[index], input).map((value) => Math.max(0, value));
  const joined = Float32Array.of(...[0, 1].reduce(rectified, past), ...[2, 3].reduce(rectified, condition));
  const next = applyLayer(layers[6], [4, 5].reduce(rectified, joined));
  return predictsChange ? next.map((change, i) => change + past[past.length - next.length + i]) : next;
}
