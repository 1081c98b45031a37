import type { SizingOptions } from '@prescale/core';
import { resolveSizing, sizingSchema } from '@prescale/core/internal';
import type { Simulation } from '@prescale/core/simulate';
import { Document, isMap, isScalar } from 'yaml';
import type { AdvisedSettings } from '../compare/ours.js';
import { asLiteral } from '../config/references.js';
import { configSchemaOf, type WorkloadConfig } from '../config/schema.js';
import { shareable } from '../config/shareable.js';
import type { TodaysHpa } from '../live/todays-hpa.js';
import { mapValues } from '../map-values.js';
import type { Choice } from '../plugins/choices.js';
import { percent, significant } from '../text/format.js';
import { wrap } from '../text/wrap.js';
import type { Written } from './input/input.js';
import type { Plugins } from './plugins/choose-plugins.js';
import type { Settings } from './settings.js';

/** All that goes into the configuration to paste, but for the advice. */
interface Draft {
  readonly written: Written;
  readonly plugins: Plugins;
  readonly settings: Settings;
  readonly policy: SizingOptions;
  readonly hpa: TodaysHpa;
  readonly simulation: Simulation;
}

type Remark = (key: string, text: string) => void;

const UNKNOWN = 'replace-me';
const UNKNOWN_SOURCE = { prometheus: { url: `http://${UNKNOWN}.invalid:9090`, query: 'replace_me' } };
/** Room for a peak that the history does not hold. */
const ROOM_ABOVE_PEAK = 1.25;
const COMMENT_WIDTH = 90;
/** An HPA acts only a tenth above its target, so from here a metric that stops at 100% hardly moves it. */
const SATURATING_TARGET = 0.9;
const SATURATION =
  'Do so only if the HPA scales on the demand itself: a metric that stops at 100%, such as GPU utilisation, would no ' +
  'longer scale it up.';

/** A whole configuration file in shadow mode, with the advised settings or else those that were given. */
export function configurationFor(draft: Draft, advised: AdvisedSettings | undefined): string {
  const { workload: own, pools, budgets } = draft.written;
  const { changed, added, catalogs, folderOf } = draft.plugins;
  const remarks = new Map([['mode', 'It decides, and changes nothing. When its decisions look right, set active.']]);
  const remark: Remark = (key, text) => void remarks.set(key, text);
  const { hpaTargetUtilization, ...sizing } = advised ?? {};
  const policy = { ...draft.policy, ...(advised && { goal: undefined }), ...sizing };
  const { targetUtilization, minReplicas } = resolveSizing(policy);

  const name = own.name ?? draft.hpa.id?.name ?? 'my-workload';
  const workload = {
    ...{ name, mode: undefined, ...own },
    ...demandOf(draft, remark),
    backend: backendOf(draft, hpaTargetUtilization, remark),
    ...{ predictor: own.predictor, ...changed },
    ...{ lead: sizingSchema.properties.lead.default, minReplicas, maxReplicas: maximumOf(draft, policy, remark) },
    ...{ ...(policy.goal === undefined && { goal: undefined, targetUtilization }), ...(asWritten(policy) as object) },
    ...((own.lead as string) === 'auto' && { lead: 'auto' }),
    mode: 'shadow',
  };
  const linked = { pools: pools?.map((pool) => ({ ...pool, mode: 'shadow' })), budgets };
  const modules = [...(draft.written.plugins ?? []), ...added];
  const { config, variables } = shareable(
    { plugins: modules.length > 0 ? modules : undefined, workloads: [workload], ...linked },
    configSchemaOf(catalogs),
    ([list, key]) => folderOf(list === 'workloads' ? key : undefined),
  );

  const document = new Document(config, { aliasDuplicateObjects: false });
  const node = document.getIn(['workloads', 0]);
  for (const { key } of isMap(node) ? node.items : []) {
    if (isScalar(key)) key.commentBefore = comment(remarks.get(key.value as string));
  }
  if (variables.length > 0) {
    document.commentBefore = comment(`Secrets are left out. Set ${variables.join(', ')} in the environment.`) ?? null;
  }
  return document.toString({ lineWidth: 0 });
}

function demandOf({ written, settings, simulation: { setup } }: Draft, remark: Remark): Partial<WorkloadConfig> {
  const { demand, demands, sides } = written.workload;
  const { capacityPerReplica } = setup;
  if (settings.capacityPerReplica === undefined) {
    remark('capacityPerReplica', 'Estimated from the recorded replicas. A load test would tell better.');
  }
  if (demands) {
    return {
      demands: mapValues(demands, (one, key) => (key === written.demand ? { ...one, capacityPerReplica } : one)),
    };
  }
  if (demand) return { demand, sides, capacityPerReplica };

  remark('demand', 'PLACEHOLDER: the source that gives this demand live, in the same unit.');
  remark('sides', 'PLACEHOLDER: the source of each side signal.');
  const unknownSides = Object.keys(setup.trace.sides ?? {}).length > 0 ? setup.trace.sides : undefined;
  return {
    demand: UNKNOWN_SOURCE,
    sides: unknownSides && mapValues(unknownSides, () => UNKNOWN_SOURCE),
    capacityPerReplica,
  };
}

function backendOf(draft: Draft, advisedTarget: number | undefined, remark: Remark): Choice {
  const { id, scaleTarget } = draft.hpa;
  const { backend } = draft.written.workload;
  const unknown = { namespace: UNKNOWN, name: UNKNOWN };
  if (!draft.settings.alone) {
    const placeholder = id ? '' : 'PLACEHOLDER: your HPA. The flag --hpa NAMESPACE/NAME fills it in.';
    const change = retargeting(draft, advisedTarget);
    const caution = change && advisedTarget! >= SATURATING_TARGET ? SATURATION : '';
    remark('backend', `${placeholder} ${change} ${caution}`.trim());
    return { hpa: { ...backend?.hpa, ...(id ?? unknown) } };
  }
  if (backend && !backend.hpa) return backend;
  const placeholder = scaleTarget ? '' : 'PLACEHOLDER: what to scale. ';
  remark('backend', `${placeholder}Delete its HPA before you set mode to active, or the two will fight.`);
  return { scale: { ...unknown, kind: 'Deployment', ...(scaleTarget && { ...id, ...scaleTarget }) } };
}

function retargeting({ hpa: { spec, metric }, simulation: { setup } }: Draft, advised: number | undefined): string {
  const today = spec.averageValue / setup.capacityPerReplica;
  if (advised === undefined || Math.abs(advised / today - 1) < 0.01) return '';
  const shares = `from ${percent(today)} of a replica's capacity to ${percent(advised)}`;
  const opening = `When you set mode to active, change the HPA's target ${shares}:`;
  if (!metric) return `${opening} a demand of ${significant(advised * setup.capacityPerReplica)} for each replica.`;
  const exact = (metric.value * advised) / today;
  const value = metric.field === 'averageUtilization' ? Math.round(exact) : significant(exact);
  return `${opening} ${metric.field} of ${JSON.stringify(metric.name)} from ${metric.value} to ${value}.`;
}

function maximumOf({ settings, simulation }: Draft, policy: SizingOptions, remark: Remark): number {
  if (policy.maxReplicas !== undefined) {
    if (settings.sizing.maxReplicas === undefined) remark('maxReplicas', "The HPA's own maximum.");
    return policy.maxReplicas;
  }
  const { setup, prescale } = simulation;
  const { targetUtilization, minReplicas, maxReplicas: limit } = resolveSizing(policy);
  let peak = Math.max(1, minReplicas);
  prescale.desired.forEach((count, t) => {
    peak = Math.max(peak, count, (setup.trace.values[t]! || 0) / setup.capacityPerReplica / targetUtilization);
  });
  remark('maxReplicas', 'A quarter above the most that this history needed. Lower it to what you can get and pay for.');
  return Math.min(limit, Math.ceil(ROOM_ABOVE_PEAK * peak));
}

/** Options without those that are absent, and with their text safe from being filled in. */
function asWritten(value: unknown): unknown {
  if (typeof value === 'string') return asLiteral(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(asWritten);
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return mapValues(Object.fromEntries(entries), asWritten);
}

function comment(text: string | undefined): string | undefined {
  return text ? ` ${wrap(text, COMMENT_WIDTH).join('\n ')}` : undefined;
}
