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

function applyLayer(
  { inputs, outputs, weights, biases }: Layer,
  input: Float32Array,
  out: Float32Array,
  rectify = true,
): Float32Array {
  out.set(biases);
  for (let i = 0; i < inputs; i++) {
    const value = input[i];
    if (value !== 0) for (let o = 0, at = i * outputs; o < outputs; o++) out[o] += value * weights[at + o];
  }
  if (rectify) for (let o = 0; o < outputs; o++) out[o] = Math.max(0, out[o]);
  return out;
}

const [hidden, decoded, joined] = [WIDTH, WIDTH, 2 * WIDTH].map((size) => new Float32Array(size));
const [ofHistory, ofCondition] = [joined.subarray(0, WIDTH), joined.subarray(WIDTH)];

/** The next frame from the past ones, oldest first. All three arrays are normalised. */
export function predict(
  { layers, predictsChange }: Network,
  past: Float32Array,
  condition: Float32Array,
  next: Float32Array,
): Float32Array {
  applyLayer(layers[1], applyLayer(layers[0], past, hidden), ofHistory);
  applyLayer(layers[3], applyLayer(layers[2], condition, hidden), ofCondition);
  applyLayer(layers[6], applyLayer(layers[5], applyLayer(layers[4], joined, hidden), decoded), next, false);
  if (predictsChange) for (let i = 0; i < next.length; i++) next[i] += past[past.length - next.length + i];
  return next;
}
