import { resolveSizing } from '@prescale/core/internal';
import type { Simulation } from '@prescale/core/simulate';
import type { AdvisedSettings } from '../compare/ours.js';
import type { TodaysHpa } from '../live/todays-hpa.js';
import { percent, significant } from '../text/format.js';
import { configurationFor, type Draft } from './configuration.js';

interface Tried extends Pick<Draft, 'written' | 'plugins' | 'settings' | 'policy'> {
  readonly hpa: TodaysHpa;
  readonly simulation: Simulation;
}

/** An HPA acts only a tenth above its target, so from here a metric that stops at 100% hardly moves it. */
const SATURATING_TARGET = 0.9;
const SATURATION =
  'Do so only if the HPA scales on the demand itself: a metric that stops at 100%, such as GPU utilisation, would no ' +
  'longer scale it up.';

/** The configuration for a capacity, with the advised settings or else those that were given. */
export function advisedConfiguration(tried: Tried, advised: AdvisedSettings | undefined): string {
  const { trace, capacityPerReplica } = tried.simulation.setup;
  const { hpaTargetUtilization, ...sizing } = advised ?? {};
  const policy = { ...tried.policy, ...(advised && { goal: undefined }), ...sizing };
  const { targetUtilization } = resolveSizing(policy);
  const peak = tried.simulation.prescale.desired.reduce(
    (most, count, t) => Math.max(most, count, (trace.values[t]! || 0) / capacityPerReplica / targetUtilization),
    0,
  );
  const change = retargeting(tried, hpaTargetUtilization);
  const caution = change && hpaTargetUtilization! >= SATURATING_TARGET ? SATURATION : '';
  const sized = { sizedBy: { capacityPerReplica }, sides: trace.sides, peak };
  return configurationFor({ ...tried, ...sized, policy, retargeting: `${change} ${caution}` });
}

function retargeting({ hpa: { spec, metric }, simulation: { setup } }: Tried, advised: number | undefined): string {
  const today = spec.averageValue / setup.capacityPerReplica;
  if (advised === undefined || Math.abs(advised / today - 1) < 0.01) return '';
  const shares = `from ${percent(today)} of a replica's capacity to ${percent(advised)}`;
  const opening = `When you set mode to active, change the HPA's target ${shares}:`;
  if (!metric) return `${opening} a demand of ${significant(advised * setup.capacityPerReplica)} for each replica.`;
  const exact = (metric.value * advised) / today;
  const value = metric.field === 'averageUtilization' ? Math.round(exact) : significant(exact);
  return `${opening} ${metric.field} of ${JSON.stringify(metric.name)} from ${metric.value} to ${value}.`;
}
