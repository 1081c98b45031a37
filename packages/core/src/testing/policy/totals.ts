import { HOUR_MS } from '../../time/duration.js';
import type { Played, Step } from './step.js';

const sum = (steps: readonly Step[], of: (step: Step) => number): number =>
  steps.reduce((total, step) => total + of(step), 0);

/** Booting replicas are billed too. */
export const gpuHoursOf = ({ gpusPerReplica, stepMs }: Played, billedSteps: number): number =>
  (billedSteps * gpusPerReplica * stepMs) / HOUR_MS;

export const costOf = ({ stepMs }: Played, steps: readonly Step[]): number =>
  (sum(steps, ({ hourlyCost = 0 }) => hourlyCost) * stepMs) / HOUR_MS;

export const billedIn = (steps: readonly Step[]): number => sum(steps, ({ billed }) => billed);

export const unservedAt = ({ capacityAt }: Played, { time, demand, ready, missed }: Step): number => {
  if (!demand) return 0;
  return missed === undefined ? Math.max(0, demand - ready * capacityAt(time)) : demand * missed;
};

export function servedPercentOf(played: Played, steps: readonly Step[]): number {
  const total = sum(steps, ({ demand = 0 }) => demand);
  return total === 0 ? 100 : 100 * (1 - sum(steps, (step) => unservedAt(played, step)) / total);
}
