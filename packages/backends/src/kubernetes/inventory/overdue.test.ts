import { expect, it } from 'vitest';
import { trackOverdue } from './overdue.js';

// Each reading is five minutes after the last, as wanted/arrived, and ten minutes are too long.
it.each([
  ['orders that never arrive', '2/0 2/0 3/0 3/0 3/0', [0, 0, 2, 2, 3]],
  ['a ramp that is always one behind', '1/0 2/1 3/2 4/3', [0, 0, 0, 0]],
  ['a lower count', '1/0 3/0 1/0', [0, 0, 1]],
  ['a node that is lost', '2/2 2/2 2/1 2/1 2/1', [0, 0, 0, 0, 1]],
])('%s', (_, readings, counts) => {
  const overdue = trackOverdue(10);
  expect(readings.split(' ').map((one, at) => overdue(...one.split('/').map(Number), 5 * at))).toEqual(counts);
});
