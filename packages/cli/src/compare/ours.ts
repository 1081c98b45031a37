import type { Policy } from '@prescale/core';
import type { Simulation } from '@prescale/core/simulate';

const FIXED = 'Its curve is of fixed settings, which a goal usually beats.';

/** Our two ways to run. */
export const OURS = {
  floor: {
    name: 'prescale under your HPA',
    note: `prescale raises the HPA's minimum, and the HPA stays as the safety net, at a target of 100%. ${FIXED}`,
  },
  prescale: { name: 'prescale alone', note: `prescale sets the count itself. ${FIXED}` },
} as const;

type Sizing = Required<Pick<Policy, 'quantile' | 'releaseQuantile' | 'targetUtilization'>>;

/** From cheap to careful. Only quantiles that were forecast, so that each replay is what a live loop would do. */
export function sizingsFor({ forecasts: { quantiles } }: Simulation): Sizing[] {
  const [median = 0.5, ...higher] = quantiles;
  const [quantile = median, highest = quantile] = [higher[0], higher.at(-1)];
  return [
    { quantile: median, releaseQuantile: median, targetUtilization: 1 },
    { quantile: median, releaseQuantile: quantile, targetUtilization: 0.9 },
    ...[1, 0.8, 0.55, 0.3].map((targetUtilization) => ({ quantile, releaseQuantile: highest, targetUtilization })),
  ];
}
