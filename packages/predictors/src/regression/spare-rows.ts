import { ROW } from './fit-quantile.js';

export const MOST_ROWS = 5000;
/** Ten megabytes: enough for the few fits that a controller lets run at once. */
const MOST_SPARES = 16;

// A fit outlasts the collector's quick passes, so its arrays would otherwise pile up until a full one.
const spares: ArrayBufferLike[] = [];

/** Room for `MOST_ROWS` examples, all zero. */
export function borrowRows(): Float32Array {
  const spare = spares.pop();
  return spare ? new Float32Array(spare).fill(0) : new Float32Array(MOST_ROWS * ROW);
}

/** Takes back what `borrowRows` gave, or any part of it. A fit that is cut short need not call it. */
export function returnRows({ buffer }: Float32Array): void {
  if (spares.length < MOST_SPARES) spares.push(buffer);
}
