const FIRST_DECAY = 0.9;
const SECOND_DECAY = 0.99;
/** A batch with a surge in it has a huge gradient. None counts for more than this many usual ones. */
const LARGEST_GRADIENT = 2;

/** AdamW (Loshchilov and Hutter, 2019) on a flat array of weights. */
export class Adam {
  private readonly means: Float32Array;
  private readonly squares: Float32Array;
  private steps = 0;
  private usualNorm = Infinity;

  constructor(
    readonly weights: Float32Array,
    private readonly weightDecay: number,
  ) {
    this.means = new Float32Array(weights.length);
    this.squares = new Float32Array(weights.length);
  }

  step(gradient: Float32Array, rate: number): void {
    const { weights, means, squares } = this;
    const norm = Math.sqrt(gradient.reduce((sum, slope) => sum + slope * slope, 0));
    if (!(norm > 0 && norm < Infinity)) return;
    const counted = Math.min(norm, LARGEST_GRADIENT * this.usualNorm);
    this.usualNorm = ++this.steps === 1 ? norm : 0.98 * this.usualNorm + 0.02 * counted;

    const unbiased = (rate * Math.sqrt(1 - SECOND_DECAY ** this.steps)) / (1 - FIRST_DECAY ** this.steps);
    for (let i = 0; i < weights.length; i++) {
      const slope = (gradient[i]! * counted) / norm;
      means[i] = FIRST_DECAY * means[i]! + (1 - FIRST_DECAY) * slope;
      squares[i] = SECOND_DECAY * squares[i]! + (1 - SECOND_DECAY) * slope * slope;
      weights[i]! -= (unbiased * means[i]!) / (Math.sqrt(squares[i]!) + 1e-8) + rate * this.weightDecay * weights[i]!;
    }
  }
}

/** A learning rate that rises quickly to `peak` and then falls in a line to nothing. `progress` is from 0 to 1. */
export const scheduledRate = (peak: number, progress: number): number =>
  peak * Math.min(progress / 0.03, (1 - progress) / 0.97);
