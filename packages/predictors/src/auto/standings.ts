import { DAY_MS, HOUR_MS } from '@prescale/core';

const HALF_LIFE_MS = 3 * DAY_MS;
/** The log of the factor on the weight of a member that has always been right where it differed. */
const SHARPNESS = 12;
/** A record shorter than this moves the weights less. */
const FULL_RECORD_MS = 12 * HOUR_MS;
/** A member is judged by a move of this share of the way from the blend to its own forecast. */
const MOVE = 0.3;
const MOST_MERIT = 5;
/** Differing from the blend by this share of one's error is rounding, which earns nothing. */
const NO_DIFFERENCE = 0.001;
/** An error under this share of demand sizes nothing differently. */
const NEGLIGIBLE = 0.01;

// For each member, sums that fade with age.
const [GAIN, DISTANCE, ERROR, COUNT, SUMS] = [0, 1, 2, 3, 4];

export type SavedStandings = number[];

/**
 * The members' weights for one horizon and quantile. A weight grows with how much a move towards that member would
 * lately have lowered the blend's pinball loss (exponentiated gradient: Kivinen and Warmuth, 1997). So a member that
 * errs the other way from the rest earns a place, although it is not the best alone.
 *
 * Members' values are passed as a stretch of an array, with NaN for those that had none.
 */
export class Standings {
  private readonly sums: number[];
  /** Each member's share of the latest mean. */
  readonly shares: number[];
  private readonly fade: number;
  private readonly fullRecord: number;
  /** The mean pinball loss of an error of 1, up to a factor that is the same for all quantiles. */
  private readonly unit: number;

  constructor(
    stepMs: number,
    private readonly quantile: number,
    private readonly priors: readonly number[],
    saved?: SavedStandings,
  ) {
    this.sums = saved ?? Array<number>(SUMS * priors.length).fill(0);
    this.shares = [...priors];
    this.fade = 0.5 ** (stepMs / HALF_LIFE_MS);
    this.fullRecord = FULL_RECORD_MS / stepMs;
    this.unit = Math.sqrt(quantile * (1 - quantile));
  }

  /** A member's recent mean absolute error, or NaN before it has one. */
  error(member: number): number {
    return this.sums[SUMS * member + ERROR]! / this.sums[SUMS * member + COUNT]!;
  }

  mean(values: ArrayLike<number>, at: number): number {
    const { sums, priors, shares } = this;
    const telling = this.howTelling(values[at]!);
    let total = 0;
    let weighted = 0;
    for (let m = 0, i = 0; m < priors.length; m++, i += SUMS) {
      const value = values[at + m]!;
      shares[m] = 0;
      if (Number.isNaN(value)) continue;
      const distance = sums[i + DISTANCE]! + NO_DIFFERENCE * sums[i + ERROR]!;
      // At a far quantile a few misses outweigh all else, and unbounded they would overflow the weight.
      const merit = Math.max(-MOST_MERIT, Math.min(MOST_MERIT, sums[i + GAIN]! / distance || 0));
      const evidence = (telling * sums[i + COUNT]!) / (sums[i + COUNT]! + this.fullRecord);
      total += shares[m] = priors[m]! * Math.exp(SHARPNESS * merit * evidence);
      weighted += shares[m]! * value;
    }
    for (let m = 0; m < shares.length; m++) shares[m]! /= total;
    return weighted / total;
  }

  score(actual: number, mean: number, values: ArrayLike<number>, at: number, steps: number): void {
    const { sums } = this;
    const fade = steps === 1 ? this.fade : this.fade ** steps;
    const loss = this.pinball(actual - mean);
    for (let m = 0, i = 0; m < this.priors.length; m++, i += SUMS) {
      const value = values[at + m]!;
      if (Number.isNaN(value)) continue;
      const gain = (loss - this.pinball(actual - mean - MOVE * (value - mean))) / MOVE;
      sums[i + GAIN] = fade * sums[i + GAIN]! + steps * gain;
      sums[i + DISTANCE] = fade * sums[i + DISTANCE]! + steps * this.unit * Math.abs(value - mean);
      sums[i + ERROR] = fade * sums[i + ERROR]! + steps * Math.abs(value - actual);
      sums[i + COUNT] = fade * sums[i + COUNT]! + steps;
    }
  }

  save(): SavedStandings {
    return this.sums;
  }

  /** From 0 to 1. A flat weekend, in which all were all but right, says nothing of who will foresee Monday. */
  private howTelling(level: number): number {
    let worst = 0;
    for (let m = 0; m < this.priors.length; m++) worst = Math.max(worst, this.error(m) || 0);
    return worst < NEGLIGIBLE * level ? (worst / (NEGLIGIBLE * level)) ** 2 : 1;
  }

  private pinball(miss: number): number {
    return miss > 0 ? this.quantile * miss : (this.quantile - 1) * miss;
  }
}
