import { type BusyHosts, type Context, MINUTE_MS, toPrescaleError } from '@prescale/core';
import { readBusy } from '../../shared/busy-hosts.js';
import type { StandingWarning } from '../../shared/standing-warning.js';
import { unlessAborted } from '../../shared/unless-aborted.js';
import type { Api } from '../client/api.js';
import type { Node } from '../objects/types.js';
import { NODES } from './nodes.js';
import { withPatience } from './optional-cluster.js';

/** A machine of a pool, by all of its names, and its node if the cluster shows one. */
export interface Host {
  readonly names: readonly string[];
  readonly node?: Node;
}

/** Keeps a node autoscaler, which knows nothing of busy hosts, from removing them. No call keeps a pool from growing. */
export interface Shield {
  /** Whether `update` has anything to write. */
  isStale(hosts: readonly Host[], context: Context): Promise<boolean>;
  /** Marks the busy nodes, and clears the others. Resolves to `false`, and warns, if a busy one may be exposed. */
  update(hosts: readonly Host[], context: Context): Promise<boolean>;
  /** Clears the nodes that have become idle, and marks no more. */
  lift(hosts: readonly Host[], context: Context): Promise<void>;
}

const DISABLED = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';
// So that a later process can tell prescale's mark from an operator's.
const OURS = 'prescale/busy';
// A right that is missing would otherwise be tried on every tick.
const TRY_AGAIN_MS = 5 * MINUTE_MS;

const has = (node: Node | undefined, annotation: string) => node?.metadata.annotations?.[annotation] === 'true';

export const isProtectedByOperator = (node: Node): boolean => has(node, DISABLED) && !has(node, OURS);

export function createShield(api: Api, busyHosts: BusyHosts | undefined, warn: StandingWarning): Shield {
  let failedAt = -Infinity;

  async function compare(hosts: readonly Host[], context: Context) {
    const brief = withPatience(context);
    const isBusy = await unlessAborted(readBusy(busyHosts, brief), brief.signal);
    return {
      exposed: hosts.filter(({ names, node }) => isBusy(...names) && !has(node, DISABLED)),
      spent: hosts.filter(({ names, node }) => !isBusy(...names) && has(node, OURS)),
    };
  }

  async function annotate(hosts: readonly Host[], value: 'true' | null, context: Context) {
    const patch = { metadata: { annotations: { [DISABLED]: value, [OURS]: value } } };
    for (const { node } of hosts) if (node) await api.patch({ ...NODES, name: node.metadata.name }, patch, context);
  }

  /** Resolves to what `work` says is wrong, or to why it failed. */
  async function problemIn(work: () => Promise<string | undefined>, context: Context) {
    try {
      return await work();
    } catch (error) {
      if (context.signal.aborted) throw error;
      failedAt = context.now;
      return toPrescaleError(error).message;
    }
  }

  const isAnyMarked = (hosts: readonly Host[]) => hosts.some(({ node }) => has(node, OURS));
  const isOff = (hosts: readonly Host[]) => !busyHosts && !isAnyMarked(hosts);

  return {
    async isStale(hosts, context) {
      const seen = hosts.filter(({ node }) => node);
      if (isOff(hosts) || seen.length === 0 || Math.abs(context.now - failedAt) < TRY_AGAIN_MS) return false;
      // A source that fails is for `update` to report.
      return compare(seen, context).then(
        ({ exposed, spent }) => exposed.length + spent.length > 0,
        () => true,
      );
    },

    async update(hosts, context) {
      if (isOff(hosts)) return true;
      const problem = await problemIn(async () => {
        const { exposed, spent } = await compare(hosts, context);
        await annotate(exposed, 'true', context);
        await annotate(spent, null, context);
        return exposed.every(({ node }) => node) ? undefined : 'no cluster that can be read shows them all';
      }, context);
      warn(
        problem && `The floor does not fall, as the busy nodes cannot be marked for the autoscaler: ${problem}`,
        context,
      );
      return problem === undefined;
    },

    async lift(hosts, context) {
      if (isAnyMarked(hosts)) await annotate((await compare(hosts, context)).spent, null, context);
    },
  };
}
