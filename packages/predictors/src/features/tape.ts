import { PrescaleError } from '@prescale/core';

/** Goes through the numbers that something has learned, to write them down or to put them back. */
export interface Tape {
  /** Gives what the variable is to hold from now on. */
  number(value: number): number;
  /** Reads the array, or fills it. */
  array(values: Float32Array | Float64Array | number[]): void;
}

/** One method both saves and restores, so the two cannot disagree. A change of what it visits is a new `LAYOUT`. */
export interface Taped {
  visit(tape: Tape): void;
}

export const LAYOUT = 1;

export type Numbers = { singles: Float32Array; doubles: Float64Array };

export function writeDown(subject: Taped): Numbers {
  const [singles, doubles]: [number[], number[]] = [[], []];
  subject.visit({
    number: (value) => (doubles.push(value), value),
    array(values) {
      for (const value of values) (values instanceof Float32Array ? singles : doubles).push(value);
    },
  });
  return { singles: Float32Array.from(singles), doubles: Float64Array.from(doubles) };
}

export function putBack(subject: Taped, { singles, doubles }: Numbers): void {
  let [single, double] = [0, 0];
  subject.visit({
    number: () => doubles[double++]!,
    array(values) {
      for (let i = 0; i < values.length; i++)
        values[i] = values instanceof Float32Array ? singles[single++]! : doubles[double++]!;
    },
  });
  if (single !== singles.length || double !== doubles.length)
    throw new PrescaleError('unreadable-data', 'what it saved is of another shape');
}
