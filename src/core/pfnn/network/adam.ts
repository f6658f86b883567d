export interface Parameters {
  readonly values: Float32Array;
  readonly gradients: Float32Array;
}

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.99;
const EPSILON = 1e-8;
/** A rollout that runs away gives a gradient that would undo much training. */
const LONGEST_GRADIENT = 1;

export class Adam {
  private readonly moments: readonly (readonly Float32Array[])[];
  private stepCount = 0;

  constructor(private readonly all: readonly Parameters[]) {
    this.moments = all.map(({ values }) => [0, 1].map(() => new Float32Array(values.length)));
  }

  step(learningRate: number): void {
    let sum = 0;
    for (const { gradients } of this.all)
      for (let i = 0; i < gradients.length; i++) sum += gradients[i] * gradients[i];
    const shrink = Math.min(1, LONGEST_GRADIENT / Math.sqrt(sum));
    this.stepCount++;
    const rate =
      (learningRate * Math.sqrt(1 - SQUARE_DECAY ** this.stepCount)) / (1 - MEAN_DECAY ** this.stepCount);
    this.all.forEach(({ values, gradients }, index) => {
      const [means, squares] = this.moments[index];
      for (let i = 0; i < values.length; i++) {
        // The tiny term keeps the moments of a dead unit out of the slow subnormal range.
        const gradient = gradients[i] * shrink + 1e-15;
        const mean = (means[i] = MEAN_DECAY * means[i] + (1 - MEAN_DECAY) * gradient);
        const square = (squares[i] = SQUARE_DECAY * squares[i] + (1 - SQUARE_DECAY) * gradient * gradient);
        values[i] -= (rate * mean) / (Math.sqrt(square) + EPSILON);
      }
    });
  }
}
