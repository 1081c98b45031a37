import type { Policy } from '@prescale/core';
import { replaySizing, type Simulation } from '@prescale/core/simulate';
import { hpaCounts } from '@prescale/core/internal';
import { significant } from '../text/format.js';
import { levelsOf } from './levels.js';
import type { Terms } from './scaler.js';

/** The settings that advice chooses. */
export type AdvisedSettings = {
  readonly quantile: number;
  readonly releaseQuantile: number;
  readonly targetUtilization: number;
  readonly minReplicas: number;
  /** With prescale as its floor: the share of a replica's capacity that the HPA should aim at. */
  readonly hpaTargetUtilization?: number;
};

type Sizing = Pick<AdvisedSettings, 'quantile' | 'releaseQuantile' | 'targetUtilization'>;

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

interface OurAttempt {
  readonly id: keyof typeof OURS;
  readonly settings: AdvisedSettings;
  readonly desired: Int32Array;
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

export const minimumsFor = (terms: Terms): number[] => levelsOf(terms, terms.periods.earlier, LEVELS);

/**
 * One sizing, replayed once: alone and under the HPA at each of its targets, each with several minimums. A minimum is
 * laid over the counts, which is close. The settings that are advised are replayed in full.
 */
export async function attemptsOf(
  sizing: Sizing,
  simulation: Simulation,
  policy: Policy,
  { setup, hpa }: Terms,
  minimums: readonly number[],
): Promise<Iterable<OurAttempt>> {
  // A stage's maximum wins over any minimum.
  const ceilings = new Float64Array(setup.trace.values.length).fill(Infinity);
  const alone = await replaySizing(simulation, { ...policy, ...sizing }, ({ limits }, t) => {
    for (const { max = Infinity } of limits) if (max < ceilings[t]!) ceilings[t] = max;
  });
  const raised = new Int32Array(alone.length);

  function* withMinimums(id: OurAttempt['id'], counts: Int32Array, more?: object): Iterable<OurAttempt> {
    for (const minReplicas of minimums) {
      for (let t = 0; t < counts.length; t++) raised[t] = Math.max(counts[t]!, Math.min(minReplicas, ceilings[t]!));
      yield { id, settings: { ...sizing, minReplicas, ...more }, desired: raised };
    }
  }

  function* all(): Iterable<OurAttempt> {
    yield* withMinimums('prescale', alone);
    for (const target of new Set([...HPA_TARGETS, significant(hpa.averageValue / setup.capacityPerReplica)])) {
      const counts = hpaCounts(setup.trace, { ...hpa, averageValue: target * setup.capacityPerReplica }, alone);
      yield* withMinimums('floor', counts, { hpaTargetUtilization: target });
    }
  }
  return all();
}
