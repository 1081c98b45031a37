import { type Context, type Labels, parseDuration } from '@prescale/core';
import { type Host, namesOf, type Provider, type Reading, unfilledIn } from '../cloud-policy/provider.js';
import type { Api } from '../kubernetes/client/api.js';
import { type Right, rightsTo } from '../kubernetes/client/rights.js';
import { cordonedFor, drain, uncordon } from '../kubernetes/nodes/drain.js';
import { isNode, listNodes, NODES, podsOn } from '../kubernetes/nodes/nodes.js';
import { checkOptionalCluster, type ClusterView, viewCluster } from '../kubernetes/nodes/optional-cluster.js';
import { isWork, PODS } from '../kubernetes/objects/pods.js';
import type { Node } from '../kubernetes/objects/types.js';
import { standingWarning } from '../shared/standing-warning.js';
import { type NodeHost, nodeMarker } from './node-marker.js';
import { isUp, troubleOf, watchPhases } from './node-phases.js';
import { type NodeGroupOptions, START_TIMEOUT } from './options.js';
import type { NoteRecord } from './record.js';

/** A cloud whose machines are nodes. */
export interface NodeProvider<R extends Reading> extends Provider<R> {
  readonly nodeLabels: Labels;
  /** A machine's `id` is the name of its node. */
  readonly namesNodes?: boolean;
  /** Keeps the note, for a cloud that has no place for one. */
  readonly record?: NoteRecord;
  /** For a check: whether the record may be needed. */
  mayBeAutoscaled?(context: Context): Promise<boolean>;
  /** Whether a machine with no node has yet to be switched on. */
  hasNeverRun?(host: R['machines'][number]): boolean;
}

/** A reading, with what the cluster adds. */
export type Joined<R extends Reading> = R & Reading<NodeHost> & { readonly cluster: ClusterView };

/** A node goes by its own name, and by the end of its `providerID`. */
const keysOf = ({ metadata, spec }: Node) => [metadata.name, spec?.providerID?.split('/').at(-1)];

/** Makes machines ready by the word of the cluster, and drains them before they go. It can grow without the cluster. */
export function inCluster<R extends Reading>(
  cloud: NodeProvider<R>,
  api: Api,
  options: NodeGroupOptions,
): Provider<Joined<R>> {
  const { busyHosts } = options;
  const { record } = cloud;
  const marker = nodeMarker(api);
  const withPhases = watchPhases(parseDuration(options.startTimeout ?? START_TIMEOUT));
  const warnUnread = standingWarning(`${cloud.name}-nodes-unread`);

  // No selector finds a `providerID`, so the whole cluster is listed, once for a reading.
  const everyKey = new WeakMap<ClusterView, unknown[]>();

  async function hasJoined(host: Host, cluster: ClusterView, context: Context): Promise<boolean> {
    if (cloud.namesNodes) return isNode(api, host.id, context);
    if (!everyKey.has(cluster)) everyKey.set(cluster, (await listNodes(api, '', context)).flatMap(keysOf));
    return namesOf(host).some((name) => everyKey.get(cluster)!.includes(name));
  }

  return {
    ...cloud,
    ...(record && { saveNote: record.save }),
    markers: [marker],

    async read(context) {
      const group = await cloud.read(context);
      const cluster = await viewCluster(api, cloud.nodeLabels, context);
      const unseen = "Ready nodes are counted by the cloud's word, which knows nothing of GPUs or pods";
      warnUnread(cluster.nodes ? undefined : `${unseen}: ${cluster.problem}`, context);

      const nodes = new Map(
        [...(cluster.nodes?.values() ?? [])].flatMap((node) => keysOf(node).map((key) => [key, node])),
      );
      const joined = group.machines.map((host): NodeHost => {
        const node = namesOf(host).flatMap((name) => nodes.get(name) ?? [])[0];
        if (!node) return host;
        return {
          ...host,
          node,
          names: [...(host.names ?? []), node.metadata.name],
          isClosed: cordonedFor(node) === 'surplus',
        };
      });
      const machines = withPhases(joined, cluster.nodes !== undefined, context.now);
      const overdue = machines.find(({ phase }) => phase === 'overdue');
      const unfilled = unfilledIn(group);
      const isLateOnly = overdue && unfilled === 0 && !machines.some(({ phase }) => phase === 'stuck');
      const shortage = isLateOnly ? { reason: 'unschedulable', message: troubleOf(overdue) } : group.shortage;
      const note = group.isAutoscaled && (await record?.load(cluster, context));
      return { ...group, ...note, machines, cluster, unfilled, shortage };
    },

    async vet(hosts, cause, group, context) {
      // A Ready node may have devices that prescale cannot see.
      const open = cause === 'shortfall' ? hosts.filter((host) => !isUp(host)) : hosts;
      return (await cloud.vet?.(open, cause, group, context)) ?? open;
    },

    async empty(host: NodeHost, cause, { cluster, machines }, context) {
      const isStuck = host.phase === 'stuck';
      if (host.node && marker.markOf(host) === 'operator' && !isStuck) return 'kept';
      if (host.node) return drain(api, host.node, cause === 'surplus' ? cause : 'faulty', context);
      if (isStuck || cloud.hasNeverRun?.(host)) return 'empty';
      if (!cluster.nodes) return cluster.isAbsent && busyHosts ? 'empty' : 'kept';
      // A cluster that knows none of the machines may be another one, and then says nothing of this machine's pods.
      if (!machines.some(({ node }: NodeHost) => node)) return 'kept';
      // The list is by a label, which a node may have lost, and the node may have joined since.
      return (await hasJoined(host, cluster, context)) ? 'kept' : 'empty';
    },

    async reopen(hosts: readonly NodeHost[], context) {
      for (const { node } of hosts) if (node) await uncordon(api, node, context);
    },

    async hasWork({ cluster, machines }, context) {
      if (!cluster.nodes) return !(cluster.isAbsent && busyHosts);
      for (const { node } of machines as readonly NodeHost[]) {
        if (!node || (await podsOn(api, node.metadata.name, context)).some(isWork)) return true;
      }
      return false;
    },

    whyHeld: (group) => cloud.whyHeld?.(group) ?? whyHeld(group, options),

    async check(context) {
      const rights = [
        ...rightsFor(options),
        ...(record && (await cloud.mayBeAutoscaled?.(context)) ? record.rights : []),
      ];
      return [...((await cloud.check?.(context)) ?? []), ...(await checkOptionalCluster(api, rights, context))];
    },
  };
}

function whyHeld({ machines, cluster }: Joined<Reading<NodeHost>>, { busyHosts }: NodeGroupOptions): string {
  if (machines.some(({ node }) => node)) return 'until more nodes are idle and free to be drained';
  const unknown = 'until more nodes are known to be idle';
  if (cluster.nodes) return `${unknown}. The kubeconfig's cluster has none of them, and may be another one`;
  if (!cluster.isAbsent) return `${unknown}, for which the cluster must be read: ${cluster.problem}`;
  if (busyHosts) return 'until busyHosts names fewer of its nodes';
  return `${unknown}. That takes a kubeconfig for its own cluster, or else busyHosts`;
}

function rightsFor({ busyHosts }: NodeGroupOptions): Right[] {
  const toDrain = 'drain and remove nodes';
  return [
    ...rightsTo(['list'], NODES, 'see which nodes have their GPUs, and to remove nodes'),
    ...rightsTo(['patch'], NODES, busyHosts ? `mark busy nodes, and to ${toDrain}` : toDrain),
    ...rightsTo(['list'], PODS, toDrain),
    ...rightsTo(['create'], { ...PODS, subresource: 'eviction' }, toDrain),
  ];
}
