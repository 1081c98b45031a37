/** Paces the fall of a floor. */
export interface Descent {
  /** Takes every floor that is read or written. */
  saw(floor: number, now: number): void;
  /** How many replicas the floor last seen may lose now. */
  allowance(now: number): number;
}

/**
 * Allows one step of `percent`, rounded up, in every `everyMs`. The wait starts when the floor is seen to have fallen,
 * so a failed write starts none, and a write whose reply was lost still does.
 */
export function createDescent(percent: number, everyMs: number): Descent {
  let last = 0;
  let fellAt = -Infinity;
  return {
    saw(floor, now) {
      // The second case is a clock that was set back, which must not stretch the wait.
      if (floor < last || now < fellAt) fellAt = now;
      last = floor;
    },
    allowance: (now) => (now - fellAt >= everyMs ? Math.ceil((last * percent) / 100) : 0),
  };
}
