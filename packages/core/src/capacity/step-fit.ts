import type { Mix } from './mix.js';

/** A step of the engine takes `stepMs`, and this much more for each token that it computes or reads. */
export type StepCosts = {
  readonly stepMs: number;
  readonly promptTokenMs: number;
  readonly outputTokenMs: number;
  readonly contextTokenMs: number;
};

/**
 * A Kalman filter on the logarithms of those four and, last, of a pace that multiplies them all. One load cannot tell
 * the four apart, so they stay near the usual ratios until it can. Only the pace is expected to move, with a release.
 */
export type StepFit = {
  readonly logs: readonly number[];
  /** Row by row. */
  readonly covariance: readonly number[];
  readonly lately: readonly number[];
  /** The recent mean square of the errors, and their recent mean. */
  readonly noise: number;
  readonly drift: number;
};

/** One replica's gap between tokens, and the tokens of prompts, answers and context that it got through a millisecond. */
export type Stepping = { readonly gapMs: number; readonly tokens: readonly [number, number, number] };

const SIZE = 5;
const PACE = 4;
/** Of each cost to `stepMs`. Published fits of dense models on several GPUs are within a factor of two of these. */
const USUAL_RATIOS = [1, 4e-3, 4e-3, 6e-6];
const FIRST_VARIANCES = [1, 0.7, 0.7, 0.7, 0];
const VARIANCES_A_MINUTE = [1e-7, 1e-6, 1e-6, 1e-6, 2e-6];
/** What a release may change, as far as is known before it has been measured. */
const VARIANCES_OF_RELEASE = [0.001, 0.002, 0.002, 0.002, 0.05];
const [FIRST_NOISE, LEAST_NOISE, NOISE_GAIN] = [0.1 ** 2, 0.02 ** 2, 1 / 60];
/** Errors that lean one way by this many deviations over some ten minutes are a release. */
const [DRIFT_GAIN, RELEASE_DEVIATIONS] = [0.15, 1.3];
/** No single report counts for more deviations than this. */
const OUTLIER = 3;
const LATELY_GAIN = 0.2;

/** The time that a request adds to the steps that it shares with others. */
export const workOf = (costs: StepCosts, { prompt, steps, context }: Mix): number =>
  costs.promptTokenMs * prompt + steps * (costs.outputTokenMs + costs.contextTokenMs * context);

export function costsOf({ logs }: StepFit, logPace = logs[PACE]!): StepCosts {
  const at = (i: number): number => Math.exp(logs[i]! + logPace);
  return { stepMs: at(0), promptTokenMs: at(1), outputTokenMs: at(2), contextTokenMs: at(3) };
}

export const logPaceOf = ({ logs }: StepFit): number => logs[PACE]!;

export function firstFit({ gapMs, tokens }: Stepping): StepFit {
  // Of a server that does not stream nothing is usual: it may take its requests one by one, or a hundred at a time.
  const ratios = tokens[2] > 0 ? USUAL_RATIOS : USUAL_RATIOS.with(2, Math.min(1, 0.5 / (tokens[1] * gapMs)));
  const stepMs = 1 / (1 / gapMs + dot(ratios, tokens, 1));
  const covariance = withVariances(new Array<number>(SIZE * SIZE).fill(0), FIRST_VARIANCES, 1);
  const logs = [...ratios.map((ratio) => Math.log(ratio * stepMs)), 0];
  return { logs, covariance, lately: tokens, noise: FIRST_NOISE, drift: 0 };
}

/** Steps fill the time that the tokens leave, so `stepMs / gapMs` is 1 less the load. */
export function refit(fit: StepFit, { gapMs, tokens }: Stepping, minutes: number): StepFit {
  const { stepMs, promptTokenMs, outputTokenMs, contextTokenMs } = costsOf(fit);
  const tokenMs = [promptTokenMs, outputTokenMs, contextTokenMs];
  const free = 1 - dot(tokenMs, tokens);
  // From the reports before, or the costs would drift towards whichever tokens are counted with the least noise.
  const loads = tokenMs.map((ms, i) => ms * fit.lately[i]!);
  const slopes = [Math.max(0.05, 1 - dot(tokenMs, fit.lately)), ...loads, 1];
  const bound = OUTLIER * Math.sqrt(fit.noise + dot(slopes, times(fit.covariance, slopes)));
  const error = Math.max(-bound, Math.min(bound, free - stepMs / gapMs));

  const drift = fit.drift + DRIFT_GAIN * (error - fit.drift);
  const isRelease = Math.abs(drift) > RELEASE_DEVIATIONS * Math.sqrt(fit.noise);
  const aged = withVariances(fit.covariance, VARIANCES_A_MINUTE, minutes);
  const covariance = isRelease ? withVariances(aged, VARIANCES_OF_RELEASE, 1) : aged;
  const spreads = times(covariance, slopes);
  const variance = dot(slopes, spreads) + fit.noise;
  return {
    logs: fit.logs.map((log, i) => log + (spreads[i]! * error) / variance),
    covariance: covariance.map((value, i) => value - (spreads[Math.floor(i / SIZE)]! * spreads[i % SIZE]!) / variance),
    lately: fit.lately.map((before, i) => before + LATELY_GAIN * (tokens[i]! - before)),
    noise: Math.max(LEAST_NOISE, fit.noise + NOISE_GAIN * ((error - drift) ** 2 - fit.noise)),
    drift: isRelease ? 0 : drift,
  };
}

const dot = (a: readonly number[], b: readonly number[], from = 0): number =>
  b.reduce((sum, value, i) => sum + value * a[from + i]!, 0);

const times = (matrix: readonly number[], vector: readonly number[]): number[] =>
  vector.map((_, row) => dot(matrix, vector, row * SIZE));

const withVariances = (matrix: readonly number[], variances: readonly number[], factor: number): number[] =>
  matrix.map((value, i) => (i % (SIZE + 1) === 0 ? value + factor * variances[i / (SIZE + 1)]! : value));
