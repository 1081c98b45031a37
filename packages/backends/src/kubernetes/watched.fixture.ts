import { expect } from 'vitest';
import { eventually } from '../../../../test/programs/workload.fixture.js';
import { contextAt } from '../shared/context.fixture.js';

/** Waits for a round in which the backends observe what is `expected` and the proxy counts no read. */
export function untilQuiet(reads: () => number, backends, expected: object) {
  return eventually(async () => {
    const before = reads();
    for (const backend of backends) expect(await backend.observe(contextAt())).toMatchObject(expected);
    expect(reads()).toBe(before);
  });
}
