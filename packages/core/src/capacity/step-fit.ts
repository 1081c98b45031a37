import type { Mix } from './mix.js';

/** A step of the engine takes `stepMs`, and this much more for each token that it computes or reads. */
export type StepCosts = {
  readonly stepMs: number;
  readonly promptTokenMs: number;
  readonly outputTokenMs: number;
  readonly contextTokenMs: number;
};

/** What one replica gets through in a millisecond: tokens of prompts, of answers and of context, and then steps. */
export type Throughput = readonly number[];

/**
 * Each token takes the place of some part of a step, so steps and tokens always add up to the same: the pace, which is
 * the steps of an idle replica. Those parts are found from how the throughputs move together, and stay near the usual
 * ones as far as that cannot tell them apart. A release changes the pace.
 */
export type StepFit = {
  readonly usualParts: readonly number[];
  readonly parts: readonly number[];
  /** The mean throughput of the last few minutes, and of the hours since any release. */
  readonly lately: Throughput;
  readonly level: Throughput;
  readonly levelMinutes: number;
  /** The mean product of each kind of token's distance from the level with each throughput's, row by row. */
  readonly moments: readonly number[];
  readonly minutes: number;
  /** The recent mean square of the errors in the pace, as shares of it, and their recent mean. */
  readonly noise: number;
  readonly drift: number;
};

const [KINDS, STEPS] = [3, 3];
/** Published fits of dense models on several GPUs are within a factor of two of these. */
const USUAL_PARTS = [4e-3, 4e-3, 6e-6];
/** How far a part may be from the usual one, and the formula from a real server, as shares. */
const [PART_DOUBT, FORMULA_DOUBT, LEAST_PART] = [0.7, 0.02, 0.02];
/** The formula's errors last, so this long counts as one measurement, and no record for more than so many. */
const [MEASUREMENT_MINUTES, MOST_MEASUREMENTS] = [15, 100];
const [LATELY_MINUTES, LEVEL_MINUTES, MOMENT_MINUTES, NOISE_MINUTES] = [5, 180, 3 * 1440, 60];
const [FIRST_NOISE, LEAST_NOISE] = [0.1 ** 2, 0.02 ** 2];
/** Errors that lean one way by this many deviations are a release. No single one counts for more than the second. */
const [RELEASE_DEVIATIONS, OUTLIER] = [1.6, 3];

/** The time that a request adds to the steps that it shares with others. */
export const workOf = (costs: StepCosts, { prompt, steps, context }: Mix): number =>
  costs.promptTokenMs * prompt + steps * (costs.outputTokenMs + costs.contextTokenMs * context);

export function costsOf({ parts, level }: Pick<StepFit, 'parts' | 'level'>): StepCosts {
  const stepMs = 1 / paceOf(parts, level);
  const [promptTokenMs, outputTokenMs, contextTokenMs] = parts.map((part) => part * stepMs) as [number, number, number];
  return { stepMs, promptTokenMs, outputTokenMs, contextTokenMs };
}

const paceOf = (parts: readonly number[], throughput: Throughput): number =>
  parts.reduce((sum, part, i) => sum + part * throughput[i]!, throughput[STEPS]!);

export function firstFit(seen: Throughput): StepFit {
  // Of a server that does not stream nothing is usual: it may take its requests one by one, or a hundred at a time.
  const parts = seen[2]! > 0 ? USUAL_PARTS : USUAL_PARTS.with(1, Math.min(1, (0.5 * seen[STEPS]!) / seen[1]!));
  const moments = new Array<number>(KINDS * seen.length).fill(0);
  const counts = { levelMinutes: 0, minutes: 0, noise: FIRST_NOISE, drift: 0 };
  return { usualParts: parts, parts, lately: seen, level: seen, moments, ...counts };
}

export function refit(fit: StepFit, seen: Throughput, more: number): StepFit {
  const bound = OUTLIER * Math.sqrt(fit.noise);
  const off = paceOf(fit.parts, seen) / paceOf(fit.parts, fit.level) - 1;
  const error = Math.max(-bound, Math.min(bound, off));
  const towards = (from: number, to: number, minutes: number): number =>
    from + Math.min(1, more / minutes) * (to - from);
  const drift = towards(fit.drift, error, LATELY_MINUTES);
  const noise = Math.max(LEAST_NOISE, towards(fit.noise, (error - drift) ** 2, NOISE_MINUTES));
  if (Math.abs(drift) > RELEASE_DEVIATIONS * Math.sqrt(fit.noise))
    return { ...fit, lately: seen, level: seen, levelMinutes: more, noise, drift: 0 };
  // It may be the start of a release, and says nothing of how the throughputs move together.
  if (Math.abs(off) > 2 * bound) return { ...fit, noise, drift };

  const [minutes, levelMinutes] = [fit.minutes + more, Math.min(LEVEL_MINUTES, fit.levelMinutes + more)];
  const lately = fit.lately.map((before, i) => towards(before, seen[i]!, Math.min(LATELY_MINUTES, levelMinutes)));
  const level = fit.level.map((before, i) => towards(before, seen[i]!, levelMinutes));
  const away = lately.map((one, i) => one - level[i]!);
  const moments = fit.moments.map((before, i) => {
    const product = away[Math.floor(i / seen.length)]! * away[i % seen.length]!;
    return towards(before, product, Math.min(MOMENT_MINUTES, minutes));
  });
  const next = { ...fit, lately, level, levelMinutes, moments, minutes, noise, drift };
  return { ...next, parts: nextParts(next) };
}

/** The same fit, at a share of its pace. */
export function slowedBy(fit: StepFit, share: number): StepFit {
  const [lately, level] = [fit.lately.map((one) => share * one), fit.level.map((one) => share * one)];
  return { ...fit, lately, level };
}

/** One round of least squares, a part at a time. The rounds of later reports finish the job. */
function nextParts({ usualParts, parts: before, level, moments, minutes }: StepFit): number[] {
  const parts = [...before];
  const measurements = Math.min(MOST_MEASUREMENTS, minutes / MEASUREMENT_MINUTES);
  const weight = measurements / (FORMULA_DOUBT * paceOf(parts, level)) ** 2;
  for (const [i, usual] of usualParts.entries()) {
    const row = moments.slice(i * level.length, (i + 1) * level.length);
    const pull = 1 / (PART_DOUBT * usual) ** 2;
    const slope = weight * paceOf(parts, row) + pull * (parts[i]! - usual);
    parts[i] = Math.max(LEAST_PART * usual, parts[i]! - slope / (weight * row[i]! + pull));
  }
  return parts;
}
