import type { FleetSetup } from '@prescale/core/simulate';

/** The steps from `from` up to but not including `to`. */
export interface Period {
  readonly from: number;
  readonly to: number;
}

/** One of something for each part of a trace that is scored. */
export interface ByPeriod<Value> {
  /** All that follows the warm-up. */
  readonly whole: Value;
  /** Where settings are chosen. */
  readonly earlier: Value;
  /** Where they are then judged. */
  readonly later: Value;
}

/** `isWarmupUsable` is false if the warm-up was dropped for being longer than the trace. */
export function periodsOf({ trace, warmupMs }: FleetSetup, isWarmupUsable = true): ByPeriod<Period> {
  const to = trace.values.length;
  const warmedUp = Math.round(warmupMs / trace.stepMs);
  // A trace that is little longer than its warm-up would leave too little to choose on.
  const from = isWarmupUsable && warmedUp <= to / 2 ? warmedUp : Math.floor(to / 3);
  const middle = Math.floor((from + to) / 2);
  return { whole: { from: warmedUp, to }, earlier: { from, to: middle }, later: { from: middle, to } };
}
