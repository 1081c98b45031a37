import type { Objective, SizingOptions } from '@prescale/core';
import { resolveSizing, sizingSchema } from '@prescale/core/internal';
import { Document, isMap, isScalar } from 'yaml';
import { asLiteral } from '../config/references.js';
import { configSchemaOf, type WorkloadConfig } from '../config/schema.js';
import { shareable } from '../config/shareable.js';
import type { TodaysHpa } from '../live/todays-hpa.js';
import { mapValues } from '../map-values.js';
import type { Choice } from '../plugins/choices.js';
import { wrap } from '../text/wrap.js';
import type { Written } from './input/input.js';
import type { Plugins } from './plugins/choose-plugins.js';
import type { Settings } from './settings.js';

/** All that goes into the configuration to paste. */
export interface Draft {
  readonly written: Written;
  readonly plugins: Plugins;
  readonly settings: Settings;
  readonly policy: SizingOptions;
  readonly sizedBy: { readonly capacityPerReplica: number } | { readonly objective: Objective };
  /** The side signals that were read. */
  readonly sides?: Readonly<Record<string, unknown>>;
  readonly hpa: Pick<TodaysHpa, 'id' | 'scaleTarget'>;
  /** What to change in that HPA, a sentence each. */
  readonly changes: readonly string[];
  /** The most replicas that the history needed. */
  readonly peak: number;
}

type Remark = (key: string, text: string) => void;

const UNKNOWN = 'replace-me';
const UNKNOWN_URL = `http://${UNKNOWN}.invalid:9090`;
const UNKNOWN_SOURCE = { prometheus: { url: UNKNOWN_URL, query: 'replace_me' } };
const UNKNOWN_SERVERS = { prometheus: { url: UNKNOWN_URL, preset: 'vllm', labels: { model_name: UNKNOWN } } };
/** Room for a peak that the history does not hold. */
const ROOM_ABOVE_PEAK = 1.25;
const COMMENT_WIDTH = 90;

/** A whole configuration file in shadow mode. Several drafts are of one file, with the same flags. */
export function configurationFor(...drafts: readonly Draft[]): string {
  const [{ written, plugins }, entries] = [drafts[0]!, drafts.map(workloadOf)];
  const linked = <Item>(listOf: (one: Written) => Item[] | undefined): Item[] | undefined => {
    const items = new Set(drafts.flatMap((draft) => listOf(draft.written) ?? []));
    return items.size > 0 ? [...items] : undefined;
  };
  const modules = [...(written.plugins ?? []), ...plugins.added];
  const { config, variables } = shareable(
    {
      plugins: modules.length > 0 ? modules : undefined,
      workloads: entries.map(({ workload }) => workload),
      pools: linked(({ pools }) => pools)?.map((pool) => ({ ...pool, mode: 'shadow' })),
      budgets: linked(({ budgets }) => budgets),
    },
    configSchemaOf(plugins.catalogs),
    ([list, key]) => plugins.folderOf(list === 'workloads' ? key : undefined),
  );

  const document = new Document(config, { aliasDuplicateObjects: false });
  for (const [i, { remarks }] of entries.entries()) {
    const node = document.getIn(['workloads', i]);
    for (const { key } of isMap(node) ? node.items : []) {
      if (isScalar(key)) key.commentBefore = comment(remarks.get(key.value as string));
    }
  }
  if (variables.length > 0) {
    document.commentBefore = comment(`Secrets are left out. Set ${variables.join(', ')} in the environment.`) ?? null;
  }
  return document.toString({ lineWidth: 0 });
}

/** One workload, with the comment for each key that has one. */
function workloadOf(draft: Draft): { workload: object; remarks: ReadonlyMap<string, string> } {
  const [{ workload: own }, { changed }] = [draft.written, draft.plugins];
  const remarks = new Map([['mode', 'It decides, and changes nothing. When its decisions look right, set active.']]);
  const remark: Remark = (key, text) => void remarks.set(key, text);
  const { policy } = draft;
  const { targetUtilization, minReplicas } = resolveSizing(policy);

  const name = own.name ?? draft.hpa.id?.name ?? 'my-workload';
  const workload = {
    ...{ name, mode: undefined, ...own },
    ...demandOf(draft, remark),
    backend: backendOf(draft, remark),
    ...{ predictor: own.predictor, ...changed },
    ...{ lead: sizingSchema.properties.lead.default, minReplicas, maxReplicas: maximumOf(draft, remark) },
    ...{ goal: undefined, quantile: undefined, releaseQuantile: undefined },
    ...{
      targetUtilization: policy.goal === undefined ? targetUtilization : undefined,
      ...(asWritten(policy) as object),
    },
    ...((own.lead as string) === 'auto' && { lead: 'auto' }),
    mode: 'shadow',
  };
  return { workload, remarks };
}

function demandOf(
  { written, settings, sizedBy: given, sides: read = {} }: Draft,
  remark: Remark,
): Partial<WorkloadConfig> {
  const { demand, demands, sides } = written.workload;
  const hasObjective = 'objective' in given;
  // Flags may have swapped one way of sizing for the other.
  const sizedBy = hasObjective
    ? { capacityPerReplica: undefined, ...given }
    : { objective: undefined, servers: undefined, ...given };
  if (!hasObjective && settings.capacityPerReplica === undefined) {
    remark('capacityPerReplica', 'Estimated from the recorded replicas. A load test would tell better.');
  }
  if (demands)
    return { demands: mapValues(demands, (one, key) => (key === written.demand ? { ...one, ...sizedBy } : one)) };
  if (demand) return { demand, sides, ...sizedBy };

  const source = hasObjective ? "your servers' metrics" : 'the source that gives this demand live, in the same unit';
  remark('demand', `PLACEHOLDER: ${source}.`);
  remark('sides', 'PLACEHOLDER: the source of each side signal.');
  return {
    demand: hasObjective ? UNKNOWN_SERVERS : UNKNOWN_SOURCE,
    sides: Object.keys(read).length > 0 ? mapValues(read, () => UNKNOWN_SOURCE) : undefined,
    ...sizedBy,
  };
}

function backendOf(draft: Draft, remark: Remark): Choice {
  const { id, scaleTarget } = draft.hpa;
  const { backend } = draft.written.workload;
  const unknown = { namespace: UNKNOWN, name: UNKNOWN };
  if (!draft.settings.alone) {
    const placeholder = id ? '' : 'PLACEHOLDER: your HPA. The flag --hpa NAMESPACE/NAME fills it in.';
    const changes = draft.changes.length > 0 ? ['Once mode is active:', ...draft.changes] : [];
    remark('backend', [placeholder, ...changes].join(' ').trim());
    return { hpa: { ...backend?.hpa, ...(id ?? unknown) } };
  }
  if (backend && !backend.hpa) return backend;
  const placeholder = scaleTarget ? '' : 'PLACEHOLDER: what to scale. ';
  remark('backend', `${placeholder}Delete its HPA before you set mode to active, or the two will fight.`);
  return { scale: { ...unknown, kind: 'Deployment', ...(scaleTarget && { ...id, ...scaleTarget }) } };
}

function maximumOf({ settings, policy, peak }: Draft, remark: Remark): number {
  if (policy.maxReplicas !== undefined) {
    if (settings.sizing.maxReplicas === undefined) remark('maxReplicas', "The HPA's own maximum.");
    return policy.maxReplicas;
  }
  const { minReplicas, maxReplicas: limit } = resolveSizing(policy);
  remark('maxReplicas', 'A quarter above the most that this history needed. Lower it to what you can get and pay for.');
  return Math.min(limit, Math.ceil(ROOM_ABOVE_PEAK * Math.max(1, minReplicas, peak)));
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
