import { PrescaleError } from '../errors.js';
import type { Trace } from '../simulate/trace.js';

/** Demand over time: a constant, a function of epoch milliseconds, or a scenario (or anything with a `trace`). `undefined` is a gap. */
export type Script = number | ((time: number) => number | undefined) | { readonly trace: Trace };

/** A script as a function. */
export function valuesOf(script: Script): (time: number) => number | undefined {
  if (typeof script === 'number') return () => script;
  if (typeof script === 'function') return script;
  if (!(script as Partial<typeof script> | undefined)?.trace) {
    throw new PrescaleError('invalid-options', 'A script must be a number, a function of time, or a scenario');
  }
  const { start, stepMs, values } = script.trace;
  return (time) => {
    const value = values[Math.floor((time - start) / stepMs)];
    return Number.isNaN(value) ? undefined : value;
  };
}
