import type { Indexed } from '../client/caches.js';
import type { Condition, Metadata } from '../objects/types.js';

// The parts of Karpenter's objects that prescale reads, and how they are cached.

export const POOL_LABEL = 'karpenter.sh/nodepool';

export interface NodePool {
  readonly metadata: Metadata;
  readonly spec: { readonly replicas?: number; readonly limits?: { readonly nodes?: string | number } };
  readonly status?: { readonly conditions?: readonly Condition[] };
}

export interface NodeClaim {
  readonly metadata: Metadata;
  readonly status?: { readonly providerID?: string; readonly conditions?: readonly Condition[] };
}

interface Event {
  readonly metadata: Metadata;
  readonly involvedObject: { readonly name?: string };
  readonly message?: string;
  readonly lastTimestamp?: string | null;
  readonly eventTime?: string | null;
}

/** A claim that Karpenter deleted, as the cloud had no machine for it. */
export interface Stockout {
  readonly claim: string;
  readonly time: number;
  readonly message: string;
}

const inGroup = (plural: string) => ({ apiVersion: 'karpenter.sh/v1', plural });

export const NODE_POOLS: Indexed<NodePool, NodePool> = {
  collection: inGroup('nodepools'),
  keep: ({ metadata, spec: { replicas, limits }, status }) => ({
    metadata: { ...metadata, managedFields: [] },
    spec: { replicas, limits },
    status: { conditions: status?.conditions },
  }),
};

export const NODE_CLAIMS: Indexed<NodeClaim, NodeClaim> = {
  collection: inGroup('nodeclaims'),
  keep: ({ metadata: { name, labels, deletionTimestamp }, status: { providerID, conditions } = {} }) => ({
    metadata: { name, labels: { [POOL_LABEL]: labels?.[POOL_LABEL] ?? '' }, deletionTimestamp },
    status: { providerID, conditions: conditions?.filter(({ status }) => status !== 'True') },
  }),
};

/** The Events about objects that have no namespace go there. */
export const EVENTS_NAMESPACE = 'default';

export const STOCKOUTS: Indexed<Event, Stockout> = {
  collection: { apiVersion: 'v1', plural: 'events', namespace: EVENTS_NAMESPACE },
  query: { fieldSelector: 'reason=InsufficientCapacityError,involvedObject.kind=NodeClaim' },
  keep: ({ metadata, involvedObject, message = '', lastTimestamp, eventTime }) => ({
    claim: involvedObject.name ?? '',
    time: Date.parse(lastTimestamp ?? eventTime ?? metadata.creationTimestamp ?? ''),
    // The claim's name would make each one news.
    message: message.replace(/^NodeClaim \S+ event: /, ''),
  }),
};
