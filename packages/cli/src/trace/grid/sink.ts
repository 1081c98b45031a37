import type { Moment } from '../cells/parse-time.js';
import type { Decimal } from '../options.js';

/** Signals at an even step. NaN where there is no value. */
export interface Signals {
  readonly start: number;
  readonly stepMs: number;
  /** In a series, the usual time between two rows. */
  readonly rowMs?: number;
  /** One for each role. */
  readonly columns: readonly Float64Array[];
}

/** Takes rows in any order, and puts them on a grid. */
export interface Sink {
  /** `values` has two for each role, at `slotOf`: the decimal mark may not be known until the end. */
  add(moment: Moment, line: number | undefined, values: Float64Array): void;
  /** Refuses what has come so far, if it spans too long. */
  requireSpan(): void;
  finish(decimal: Decimal): Signals;
}

export const slotOf = (role: number, decimal: Decimal): number => 2 * role + (decimal === 'point' ? 0 : 1);
