import type { Policy } from '@prescale/core';
import { replaySizing, type Simulation } from '@prescale/core/simulate';
import { hpaCounts } from '@prescale/core/internal';
import { significant } from '../text/format.js';
import { layMinimums, minimumsOf } from './minimums.js';
import type { Attempt, ScalerSettings, Terms } from './scaler.js';

/** The settings that advice chooses. */
export type AdvisedSettings = {
  /** If one was given. It then finds the next three for itself. */
  readonly goal?: string;
  readonly quantile?: number;
  readonly releaseQuantile?: number;
  readonly targetUtilization?: number;
  readonly minReplicas: number;
  /** With prescale as its floor: the share of a replica's capacity that the HPA should aim at. */
  readonly hpaTargetUtilization?: number;
};

type Sizing = Required<Pick<AdvisedSettings, 'quantile' | 'releaseQuantile' | 'targetUtilization'>>;

/** Our two ways to run. */
export const OURS = {
  floor: {
    name: 'prescale under your HPA',
    note: "prescale raises the HPA's minimum, and the HPA stays as the safety net. Its quantile, both targets and the minimum are tuned.",
  },
  prescale: {
    name: 'prescale alone',
    note: 'prescale sets the count itself. Its quantile, target and minimum are tuned.',
  },
} as const;

interface OurAttempt extends Attempt {
  readonly id: keyof typeof OURS;
}

/** Headroom by the median alone has to reach further than headroom on top of a high quantile. */
const TARGETS = { median: [1, 0.9, 0.8, 0.7, 0.55, 0.4], higher: [1, 0.8, 0.65, 0.5, 0.3] };
/** Under a floor the HPA needs little headroom of its own. Above 1 it would be no safety net. */
const HPA_TARGETS = [1, 0.85];
const LEVELS = [0.1, 0.3, 0.5, 0.7, 0.9, 0.99];

/** Only quantiles that were forecast, so that each replay is what a live loop would do. */
export function sizingsFor({ forecasts: { quantiles } }: Simulation): Sizing[] {
  const [median = 0.5, ...higher] = quantiles;
  const [quantile = median, highest = quantile] = [higher[0], higher.at(-1)];
  return [
    { quantile: median, releaseQuantile: median, targetUtilization: 1 },
    ...TARGETS.median.map((targetUtilization) => ({ quantile: median, releaseQuantile: quantile, targetUtilization })),
    ...TARGETS.higher.map((targetUtilization) => ({ quantile, releaseQuantile: highest, targetUtilization })),
    { quantile: highest, releaseQuantile: highest, targetUtilization: 1 },
  ];
}

export const minimumsFor = (terms: Terms): number[] => minimumsOf(terms, terms.periods.earlier, LEVELS);

/**
 * One sizing, replayed once: alone and under the HPA at each of its targets, each with several minimums. The settings
 * that are advised are later replayed in full.
 */
export async function attemptsOf(
  sizing: Sizing,
  simulation: Simulation,
  policy: Policy,
  terms: Terms,
  minimums: readonly number[],
): Promise<Iterable<OurAttempt>> {
  const caps: { t: number; max: number }[] = [];
  const alone = await replaySizing(simulation, { ...policy, goal: undefined, ...sizing }, ({ limits }, t) => {
    for (const { max = NaN } of limits) if (Number.isFinite(max)) caps.push({ t, max });
  });
  // The HPA has a maximum of its own.
  const underMinimums = layMinimums({ ...terms, maxReplicas: Infinity }, 'minReplicas', () => minimums);

  function* attempts(id: OurAttempt['id'], counts: Int32Array, more?: ScalerSettings): Iterable<OurAttempt> {
    for (const { settings, desired } of underMinimums(sizing, counts)) {
      // A stage's maximum wins over any minimum.
      for (const { t, max } of caps) desired[t] = Math.max(counts[t]!, Math.min(desired[t]!, max));
      yield { id, settings: { ...settings, ...more }, desired };
    }
  }

  function* all(): Iterable<OurAttempt> {
    for (const { id, desired, settings } of waysToRun(alone, {}, terms)) yield* attempts(id, desired, settings);
  }
  return all();
}

/** Our counts alone, and as the floor of the HPA at each of its targets. */
export function* waysToRun(alone: Int32Array, settings: ScalerSettings, { setup, hpa }: Terms): Iterable<OurAttempt> {
  yield { id: 'prescale', settings, desired: alone };
  for (const target of new Set([...HPA_TARGETS, significant(hpa.averageValue / setup.capacityPerReplica)])) {
    const desired = hpaCounts(setup.trace, { ...hpa, averageValue: target * setup.capacityPerReplica }, alone);
    yield { id: 'floor', settings: { ...settings, hpaTargetUtilization: target }, desired };
  }
}
