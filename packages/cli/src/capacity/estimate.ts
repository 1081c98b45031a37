import { significant } from '../text/format.js';

/** `capacityPerReplica`, as the recorded replicas and their utilisation or latency show it. */
export interface CapacityEstimate {
  readonly value: number;
  /** A 90% interval. `high` is absent if the replicas were never pushed, so that only a lower bound is known. */
  readonly low: number;
  readonly high?: number;
  readonly from: 'utilization' | 'latency';
  /** How it was found and how far to trust it, in a sentence. */
  readonly note: string;
}

/** Why a signal tells nothing of the capacity, as a clause. */
export interface NoEstimate {
  readonly refused: string;
}

type Figures = Pick<CapacityEstimate, 'value' | 'low' | 'high'>;

/** The figures cut to three digits, with a note that opens with them and goes on to say `how` they were found. */
export function toEstimate(from: CapacityEstimate['from'], figures: Figures, how: string): CapacityEstimate {
  const [value, low] = [significant(figures.value), significant(figures.low)];
  const high = figures.high && significant(figures.high);
  const lowerBound = value > low ? `at least ${low}, and perhaps ${value}` : `at least ${low}`;
  const serves = high === undefined ? lowerBound : `about ${value} (90% interval: ${low} to ${high})`;
  return { value, low, high, from, note: `A replica serves ${serves}: ${how}.` };
}
