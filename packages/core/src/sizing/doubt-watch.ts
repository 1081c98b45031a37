import { type Doubt, LASTING_MS } from '../frame/doubt.js';
import type { Demand, Frame } from '../frame/frame.js';
import { keeping } from '../frame/plan.js';

/** The counts that there were before a demand came into doubt. */
export interface DoubtWatch {
  readonly value?: number;
  /** At the last sample that was believed. */
  readonly believed?: number;
  /** At the last such sample that was no rise, after which a counter may have been followed. */
  readonly settled?: number;
}

export function watchDoubt(watch: DoubtWatch, { value, doubt }: Demand, requested: number | undefined): DoubtWatch {
  if (doubt || value === undefined || requested === undefined)
    return { believed: requested, settled: requested, ...watch };
  return { value, believed: requested, settled: value > watch.value! ? watch.settled : requested };
}

/** Gives up capacity slowly in a collapse, and gives back what was ordered for a counter before it was known as one. */
export function heedDoubt(
  frame: Frame,
  doubt: Doubt | undefined,
  { believed = 0, settled = Infinity }: DoubtWatch,
): Frame {
  const { plan, limits } = frame;
  const lasted = (doubt?.forMs ?? 0) / LASTING_MS;
  // Next to nothing goes in the first hour, by which time most faults are over.
  if (doubt?.kind === 'collapse') return { ...frame, plan: keeping(plan, Math.ceil((1 - lasted ** 3) * believed)) };
  if (doubt?.kind !== 'counter' || lasted < 1) return frame;
  const max = Math.max(1, settled, ...plan.points.map(({ keep }) => keep));
  return { ...frame, limits: [...limits, { name: 'counter', max }] };
}
