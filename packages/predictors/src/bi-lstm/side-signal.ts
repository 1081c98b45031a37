import { MINUTE_MS, type Series } from '@prescale/core';
import { Recent, SLOW } from '../features/recent.js';
import { rootAt } from '../features/root-at.js';
import type { Tape } from '../features/tape.js';
import { PER_SIDE } from './shape.js';

const LAG_MINUTES = [5, 10, 15, 20, 30];
/** A side signal may report a little later than demand does. Beyond this many steps it is missing. */
const LATEST = 3;
const LEVEL_180_MINUTES = 4;

/** Follows one side signal, and tells how it has moved lately, in the unit of the root of demand. */
export class SideSignal {
  private readonly recent: Recent;
  private readonly lags: number[];

  constructor(
    readonly name: string,
    stepMs: number,
  ) {
    this.recent = new Recent(stepMs, []);
    this.lags = LAG_MINUTES.map((minutes, k) => Math.max(k + 1, Math.round((minutes * MINUTE_MS) / stepMs)));
  }

  visit(tape: Tape): void {
    this.recent.visit(tape);
  }

  /** Takes in the value at `step`, which is at `position` from the origin, unless it is yet to be reported. */
  push(position: number, series: Series | undefined, step: number): void {
    if (position >= LATEST) this.recent.push(position - LATEST, series ? rootAt(series, step - LATEST) : NaN);
  }

  /** Writes `PER_SIDE` terms. `volatility` is that of demand, in the unit wanted. All are 0 while it is missing. */
  describe(series: Series | undefined, step: number, volatility: number, out: Float32Array, at: number): void {
    const { recent, lags } = this;
    const now = series ? meanBefore(series, step, LATEST) : NaN;
    // After days at zero its volatility has faded to nothing, and the first value would be a move of millions.
    const usualMove = Math.max(recent.volatility(SLOW) + 0.002 * recent.level(LEVEL_180_MINUTES), 0.01 * now);
    const factor = volatility / usualMove;
    out.fill(0, at, at + PER_SIDE);
    if (!series || !Number.isFinite(now + factor)) return;
    out[at++] = 1;
    out[at++] = factor * (rootAt(series, step) - now) || 0;
    out[at++] = factor * (now - recent.level(LEVEL_180_MINUTES));
    for (const lag of lags) out[at++] = factor * (now - meanBefore(series, step - lag, LATEST)) || 0;
  }
}

function meanBefore(series: Series, step: number, steps: number): number {
  let sum = 0;
  let count = 0;
  for (let back = 0; back < steps; back++) {
    const root = rootAt(series, step - back);
    if (Number.isNaN(root)) continue;
    sum += root;
    count++;
  }
  return sum / count;
}
