import type { Context } from '@prescale/core';
import type { Api } from '../client/api.js';
import type { Caches } from '../client/caches.js';
import { unlessAbsent } from '../client/unserved.js';
import { equalitiesOf, parseSelector } from '../objects/label-selector.js';
import { PODS, UNFINISHED } from '../objects/pods.js';
import type { ScaleTargetRef } from '../objects/scale-target.js';
import type { Pod } from '../objects/types.js';
import { costAnnotations } from './deletion-cost.js';
import { BUILT_IN_KINDS } from './kinds.js';

/** Gives a target's unfinished pods, or `undefined` if the server has no pods. */
export type PodFinder = (target: ScaleTargetRef, selector: string, context: Context) => Promise<Pod[] | undefined>;

const COUNTED = ['Ready', 'PodScheduled'];

export function podFinder(api: Api, caches: Caches, namespace: string): PodFinder {
  const collection = { ...PODS, namespace };
  const query = { fieldSelector: UNFINISHED };

  async function select(labelSelector: string, context: Context): Promise<Pod[] | undefined> {
    const cache = await caches({ collection, query, keep: keepPod, termsOf }, context);
    // Version 0 lets the API server answer from its own cache.
    if (!cache)
      return unlessAbsent(api.list<Pod>(collection, { ...query, labelSelector, resourceVersion: '0' }, context));
    const [fewest] = equalitiesOf(labelSelector)
      .map(cache.having)
      .sort((a, b) => a.size - b.size);
    const matches = parseSelector(labelSelector);
    return [...(fewest ?? cache.list())].filter(({ metadata }) => matches(metadata.labels ?? {}));
  }

  return async (target, selector, context) => {
    const pods = await select(selector, context);
    return pods && ownedBy(target, pods);
  };
}

/** What the counts need: about a twentieth of a pod. */
function keepPod(pod: Pod): Pod {
  const { metadata, spec, status } = pod;
  const { name, labels, deletionTimestamp, ownerReferences: owners } = metadata;
  const ownerReferences = owners?.map(({ kind, name }) => ({ kind, name }));
  const conditions = status?.conditions
    ?.filter(({ type, status }) => COUNTED.includes(type) && (type === 'Ready') === (status === 'True'))
    .map((condition) => (condition.type === 'Ready' ? { type: 'Ready', status: 'True' } : condition));
  return {
    metadata: { name, labels, annotations: costAnnotations(pod), deletionTimestamp, ownerReferences },
    spec: { nodeName: spec?.nodeName, containers: [] },
    status: { phase: status?.phase, conditions },
  };
}

const termsOf = ({ metadata: { labels = {} } }: Pod) => Object.entries(labels).map(([key, value]) => `${key}=${value}`);

/** A selector may also match the pods of a canary or a Job, which kubectl does not count. */
function ownedBy({ apiVersion, kind, name }: ScaleTargetRef, pods: Pod[]): Pod[] {
  const builtIn = BUILT_IN_KINDS.get(kind);
  if (!builtIn || (apiVersion && apiVersion !== builtIn.apiVersion)) return pods;
  const own = pods.filter(({ metadata: { labels, ownerReferences } }) => {
    const owner =
      kind === 'Deployment' ? { kind: 'ReplicaSet', name: `${name}-${labels?.['pod-template-hash']}` } : { kind, name };
    return ownerReferences?.some((one) => one.kind === owner.kind && one.name === owner.name);
  });
  // Pods with no owner are yet to be adopted.
  return own.length > 0 ? own : pods.filter(({ metadata }) => !metadata.ownerReferences?.length);
}
