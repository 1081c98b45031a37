import { createRandom, type Random } from '@prescale/core/simulate';

/** The distributions that generated demand is drawn from. */
export class Dice implements Random {
  readonly uniform: () => number;
  readonly normal: () => number;

  constructor(seed: number) {
    const random = createRandom(seed);
    this.uniform = () => random.uniform();
    this.normal = () => random.normal();
  }

  chance(probability: number): boolean {
    return this.uniform() < probability;
  }

  between(least: number, most: number): number {
    return least + (most - least) * this.uniform();
  }

  /** Each order of magnitude is as likely as another. */
  logBetween(least: number, most: number): number {
    return least * (most / least) ** this.uniform();
  }

  /** From `least` to `most`, both included. */
  whole(least: number, most: number): number {
    return Math.floor(this.between(least, most + 1));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.whole(0, choices.length - 1)]!;
  }

  exponential(): number {
    return -Math.log(1 - this.uniform());
  }

  /** Log-normal with a mean of 1. */
  factor(spread: number): number {
    return Math.exp(spread * this.normal() - (spread * spread) / 2);
  }

  poisson(mean: number): number {
    if (mean > 30) return Math.max(0, Math.round(mean + Math.sqrt(mean) * this.normal()));
    let count = 0;
    for (let left = this.uniform(), least = Math.exp(-mean); left > least; left *= this.uniform()) count++;
    return count;
  }
}
