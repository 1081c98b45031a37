import type { HpaSpec } from '@prescale/core/simulate';
import type { TodaysHpa } from './todays-hpa.js';
import { percent, quoted } from '../text/format.js';

/** An HPA acts only a tenth above its target, so from here a metric that stops at 100% hardly moves it. */
const SATURATING_TARGET = 0.9;
const SATURATION =
  'The HPA must scale on the demand itself: a metric that stops at 100%, such as GPU utilisation, would no longer scale it up.';
const DEFAULT_WINDOW_SECONDS = 300;

/** The way to prescale. `changes` are those to the HPA that it is to be the floor of, if there is one. */
export function stepsToPrescale(changes: readonly string[] | undefined): string[] {
  const trial = 'Run prescale with the configuration below. It is in shadow mode, so it changes nothing.';
  const active = 'When its decisions look right, set mode to active.';
  if (!changes) return [trial, `${active} Delete the HPA first, if there is one, or the two will fight.`];
  const why = 'Then change your HPA as follows, or prescale can only add replicas.';
  const shows = 'Under an HPA, its ledger then shows the misses that it would spare you, and no saving yet.';
  return [`${trial} ${shows}`, changes.length > 0 ? `${active} ${why}` : active, ...changes];
}

export const stepsToFixed = (replicas: number): string[] => [
  `Pin your HPA at ${replicas}: set spec.minReplicas and spec.maxReplicas to ${replicas}.`,
];

/** The highest target to advise, as a share of a replica's capacity: 100% of that, and of a metric that is a percentage. */
export function highestTarget({ spec, metric }: TodaysHpa, capacityPerReplica: number): number {
  const isPercentage = metric && (metric.field === 'averageUtilization' || /util|duty/i.test(metric.name));
  const atFull = isPercentage
    ? (spec.averageValue / capacityPerReplica) * ((metric.value > 1 ? 100 : 1) / metric.value)
    : 1;
  return Math.min(1, Math.floor(100 * atFull + 1e-9) / 100);
}

/** With prescale's floor to bring the headroom, the HPA keeps none of its own. `target` is a share of a replica's capacity. */
export function asSafetyNet(
  hpa: TodaysHpa,
  capacityPerReplica: number,
  least: number,
): { spec: HpaSpec; target: number } {
  const own = Number((hpa.spec.averageValue / capacityPerReplica).toPrecision(6));
  const target = Math.max(highestTarget(hpa, capacityPerReplica), own);
  const minReplicas = Math.min(hpa.spec.minReplicas ?? 1, Math.max(1, least));
  return { spec: { ...hpa.spec, averageValue: target * capacityPerReplica, minReplicas }, target };
}

/** What to change in today's HPA, by Kubernetes' names for its fields. */
export function changesTo(today: TodaysHpa, advised: HpaSpec, capacityPerReplica: number): string[] {
  const windowOf = ({ behavior }: HpaSpec): number =>
    behavior?.scaleDown?.stabilizationWindowSeconds ?? DEFAULT_WINDOW_SECONDS;
  const change = (what: string, field: string, from: number, to: number): string[] =>
    from === to ? [] : [`${to > from ? 'Raise' : 'Lower'} your HPA's ${what}: set ${field} from ${from} to ${to}.`];
  return [
    ...retargeting(today, advised.averageValue, capacityPerReplica),
    ...(today.isOverruled
      ? [`Set your HPA's spec.minReplicas to ${advised.minReplicas ?? 1}, and stop whatever else sets the count.`]
      : change('minimum', 'spec.minReplicas', today.spec.minReplicas ?? 1, advised.minReplicas ?? 1)),
    ...change(
      'wait before it scales down',
      'spec.behavior.scaleDown.stabilizationWindowSeconds',
      windowOf(today.spec),
      windowOf(advised),
    ),
  ];
}

function retargeting(
  { spec, metric, foreign, isAssumed }: TodaysHpa,
  averageValue: number,
  capacityPerReplica: number,
): string[] {
  const [from, to] = [spec.averageValue / capacityPerReplica, averageValue / capacityPerReplica];
  if (!isAssumed && Math.abs(to / from - 1) < 0.001) return [];
  const [share, inDemand] = [`${percent(to)} of a replica's capacity`, Number(averageValue.toPrecision(4))];
  if (foreign) {
    const found = `Your HPA scales on ${foreign.join(' and ')}, which cannot be put in the demand's unit`;
    return [
      `${found}. In spec.metrics, replace that with the demand itself, at a target.averageValue of ${inDemand}: ${share}.`,
    ];
  }
  const opening = isAssumed
    ? `Set your HPA's target to ${share}`
    : `${to > from ? 'Raise' : 'Lower'} your HPA's target from ${percent(from)} to ${share}`;
  const caution = to >= SATURATING_TARGET ? ` ${SATURATION}` : '';
  if (!metric)
    return [
      `${opening}: in spec.metrics, that is a target.averageValue of ${inDemand}, in the demand's unit.${caution}`,
    ];
  const { field, name, value } = metric;
  const next =
    field === 'averageUtilization' ? Math.round((value * to) / from) : Number(((value * to) / from).toPrecision(4));
  return [`${opening}: in spec.metrics, set target.${field} of ${quoted(name)} from ${value} to ${next}.${caution}`];
}
