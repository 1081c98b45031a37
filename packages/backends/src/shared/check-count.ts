import { PrescaleError } from '@prescale/core';

/** For `scaleTo`. NaN is `null` in JSON, which in a patch deletes the field and so scales the target down. */
export function checkCount(count: number): void {
  if (Number.isInteger(count) && count >= 0) return;
  throw new PrescaleError('invalid-input', `A count must be a whole number of 0 or more, not ${count}`);
}
