import { HOUR_MS } from '@prescale/core';
import { type Measure, type Range, type Fleet, FLEETS } from './series.js';
import type { Subject } from './subject.js';

/** Why a stretch is shown: a fleet left the most unserved in it, or the second most, or most more than the other fleet. */
interface Distinction {
  readonly fleet: Fleet;
  readonly kind: 'worst' | 'second' | 'behind';
}

interface Stretch extends Range {
  readonly distinctions: readonly Distinction[];
}

/** A stretch in which either fleet fell short. Both are measured over the same steps. */
export interface Incident extends Stretch {
  /** The step with the most unserved demand. */
  readonly worstStep: number;
  readonly demand: number;
  readonly unserved: Readonly<Record<Fleet, number>>;
  readonly shortSteps: Readonly<Record<Fleet, number>>;
}

/** The steps in which incidents are looked for: long enough for a late order to arrive, and at least an hour. */
export function windowOf({ leadSteps, timeline }: Subject): number {
  return Math.max(2 * leadSteps, Math.ceil(HOUR_MS / timeline.trace.stepMs));
}

/** The worst stretches after the warm-up, by the same rules for both fleets, in order of time. */
export function worstIncidents(subject: Subject): Incident[] {
  const stretches = FLEETS.flatMap((fleet) => stretchesOf(subject, fleet)).sort((a, b) => a.from - b.from);
  const merged: Stretch[] = [];
  for (const stretch of stretches) {
    const last = merged.at(-1);
    if (!last || last.to <= stretch.from) merged.push(stretch);
    else {
      const distinctions = [...last.distinctions, ...stretch.distinctions];
      merged[merged.length - 1] = { from: last.from, to: Math.max(last.to, stretch.to), distinctions };
    }
  }
  return merged.map((stretch) => measure(subject, stretch));
}

function stretchesOf(subject: Subject, fleet: Fleet): Stretch[] {
  const { timeline, unservedAt } = subject;
  const [scored, length] = [{ from: timeline.scoredFrom, to: timeline.trace.values.length }, windowOf(subject)];
  const own: Measure = (step) => unservedAt(fleet, step);
  const worst = heaviest(scored, length, own);
  // What is next to the worst is more of the same incident.
  const isApart = (step: number): boolean => !worst || step < worst.from - length || step >= worst.to + length;
  const found = {
    worst,
    second: heaviest(scored, length, (step) => (isApart(step) ? own(step) : 0)),
    behind: heaviest(scored, length, (step) => own(step) - unservedAt(fleet === 'ours' ? 'today' : 'ours', step)),
  };
  return (['worst', 'second', 'behind'] as const).flatMap((kind) =>
    found[kind] ? { ...found[kind], distinctions: [{ fleet, kind }] } : [],
  );
}

/** The `length` steps with the largest sum, less those at either end that add nothing. None, if no sum is above 0. */
function heaviest(within: Range, length: number, weightAt: Measure): Range | undefined {
  let [sum, most, to] = [0, 0, within.from];
  for (let step = within.from; step < within.to; step++) {
    const weight = weightAt(step);
    sum += weight - (step - length >= within.from ? weightAt(step - length) : 0);
    if (weight > 0 && sum > most) [most, to] = [sum, step + 1];
  }
  if (most === 0) return undefined;
  let from = Math.max(within.from, to - length);
  while (weightAt(from) === 0) from++;
  return { from, to };
}

function measure({ timeline, unservedAt }: Subject, stretch: Stretch): Incident {
  const [unserved, shortSteps] = [
    { ours: 0, today: 0 },
    { ours: 0, today: 0 },
  ];
  let [demand, largest, worstStep] = [0, 0, stretch.from];
  for (let step = stretch.from; step < stretch.to; step++) {
    demand += timeline.trace.values[step]! || 0;
    for (const fleet of FLEETS) {
      const short = unservedAt(fleet, step);
      unserved[fleet] += short;
      shortSteps[fleet] += Number(short > 0);
      if (short > largest) [largest, worstStep] = [short, step];
    }
  }
  return { ...stretch, worstStep, demand, unserved, shortSteps };
}
