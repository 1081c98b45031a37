import { PrescaleError } from '../errors.js';
import type { Limit } from '../frame/plan.js';

/** Throws for a limit that would not bind as its author meant. To ignore one would order what it was there to forbid. */
export function requireLimits(limits: unknown): void {
  if (!Array.isArray(limits)) throw mistake("The frame's limits are not a list");
  for (const limit of limits as readonly Limit[]) {
    if (typeof limit?.name !== 'string') throw mistake("One of the frame's limits has no name");
    for (const key in limit) {
      const value: unknown = limit[key as keyof Limit];
      if (key === 'name' || value === undefined) continue;
      if (key !== 'min' && key !== 'max') throw mistake(`The limit "${limit.name}" has the unknown key ${key}`);
      if (typeof value !== 'number' || Number.isNaN(value))
        throw mistake(`The ${key} of the limit "${limit.name}" is not a number`);
    }
  }
}

function mistake(problem: string): PrescaleError {
  const fix = 'Write limits: [...frame.limits, { name, min, max }], with a count for either bound or both';
  return new PrescaleError('invalid-response', `${problem}. ${fix}`);
}
