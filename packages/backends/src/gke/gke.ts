import { type Backend, type Context, parseDuration } from '@prescale/core';
import { rememberRefusal } from '../google/last-refusal.js';
import { createApi } from '../kubernetes/client/api.js';
import { keepOriginal } from '../kubernetes/nodes/original-minimum.js';
import { createShield, type Host } from '../kubernetes/nodes/shield.js';
import { among } from '../shared/busy-hosts.js';
import { checkCount } from '../shared/check-count.js';
import { standingWarning } from '../shared/standing-warning.js';
import { capacityOf } from './capacity.js';
import { checkGke } from './check.js';
import { createContainer } from './container.js';
import { createGrow } from './grow.js';
import { isMissing, isUp, type Machine } from './machines.js';
import { createOperations } from './operations.js';
import { checkGkeOptions, DEFAULTS, type GkeOptions, schema } from './options.js';
import { stillBusy } from './refusals.js';
import { createRemover, isSurplus } from './remover.js';
import { createStateReader, type State } from './state.js';
import { createSteering, isSteered } from './steering.js';

/** What `gke` returns: a backend that has these optional abilities for certain. */
export type GkeBackend = Backend &
  Required<Pick<Backend, 'nodeLabels' | 'release' | 'cancelShortfall' | 'removeHosts' | 'check'>>;

/**
 * Scales a node pool of Google Kubernetes Engine, in nodes over all of its zones.
 *
 * With the Cluster Autoscaler on, it grows by raising the minimum and then the size, and shrinks only by lowering the
 * minimum. Without it, it grows by the size, and shrinks by draining and deleting named idle nodes.
 *
 * @example
 * gke({ project: 'my-project', location: 'us-central1', cluster: 'prod', nodePool: 'l4' });
 */
export function gke(options: GkeOptions): GkeBackend {
  checkGkeOptions(options);
  const nodeLabels = { 'cloud.google.com/gke-nodepool': options.nodePool };
  const api = createApi(options.kubeConfig);
  const container = createContainer(options);
  const operations = createOperations(container);
  const original = keepOriginal(api, recordNameOf(options), options, standingWarning('gke-original-assumed'));
  const shield = createShield(api, options.busyHosts, standingWarning('gke-busy-hosts-at-risk'));
  const readState = createStateReader({ container, operations, api, original, nodeLabels }, options);
  const grow = createGrow(container, operations);
  const lastRefusal = rememberRefusal();
  const remover = createRemover(api, options.busyHosts);
  const waitMs = parseDuration(options.operationWait ?? DEFAULTS.operationWait);
  const steering = createSteering({ container, operations, original, grow, lastRefusal, read }, waitMs);
  const warnWaiting = standingWarning('gke-waiting-for-idle');

  async function read(context: Context): Promise<State> {
    const state = await readState(context);
    lastRefusal.note(state.failure, context.now);
    return state;
  }

  async function shrink(count: number, state: State, context: Context): Promise<number> {
    // Orders that have no instance yet cannot be named, and are not made up for by deleting a node that works.
    const most = Math.min(state.size, state.machines.length) - count;
    const { deleted, draining } = await remover.remove(
      { candidates: state.machines, most, reason: 'surplus' },
      state,
      context,
    );
    const waiting = `The node pool ${options.nodePool} stays above ${count} ${whyHeld(state, options)}`;
    warnWaiting(deleted + draining < most ? waiting : undefined, context);
    return state.size - deleted;
  }

  async function resize(count: number, state: State, context: Context): Promise<number> {
    const { size, zones } = state;
    const even = Math.ceil(count / zones.length) * zones.length;
    const total = count > size ? even : Math.min(even, size);
    if (total >= size) await remover.reopen(state.machines.filter(isSurplus), context);
    if (total !== size && state.isChanging) throw stillBusy();
    if (total < size) return shrink(total, state, context);
    warnWaiting(undefined, context);
    if (total === size) return size;
    lastRefusal.throwOnce(context.now);
    await grow(total, state, context);
    return total;
  }

  /** Deletes those that are idle, and with the Cluster Autoscaler takes the floor down with them. */
  async function withdraw(candidates: readonly Machine[], state: State, context: Context): Promise<number> {
    const { deleted } = await remover.remove({ candidates, most: Infinity, reason: 'faulty' }, state, context);
    if (deleted > 0 && isSteered(state)) await steering.fitTo(state.size - deleted, state, context);
    return deleted;
  }

  return {
    nodeLabels,

    async observe(context) {
      const state = await read(context);
      const requested = isSteered(state) ? steering.requested(state) : state.size;
      const unsettled =
        state.machines.some(isSurplus) ||
        (isSteered(state) &&
          (steering.isUnsettled(state, context.now) || (await shield.isStale(hostsOf(state), context))));
      return { ...capacityOf(state, requested, lastRefusal.at(context.now)), ...(unsettled && { unsettled }) };
    },

    async scaleTo(count, context) {
      checkCount(count);
      const state = await read(context);
      if (!isSteered(state)) return { accepted: await resize(count, state, context) };
      await remover.reopen(state.machines.filter(isSurplus), context);
      const least = (await shield.update(hostsOf(state), context)) ? 0 : steering.requested(state);
      return { accepted: await steering.scaleTo(Math.max(least, count), state, context) };
    },

    async release(context) {
      const state = await read(context);
      await remover.reopen(state.machines, context);
      const isRaised = isSteered(state) && state.floor.min > state.floor.original;
      if (!isRaised) await shield.lift(hostsOf(state), context);
      else if (!(await shield.update(hostsOf(state), context))) return;
      if (isSteered(state)) await steering.release(state, context);
    },

    async cancelShortfall(context) {
      const state = await read(context);
      // A Ready node may have devices that prescale cannot see.
      const missing = state.machines.filter((machine) => isMissing(machine) && !isUp(machine));
      if (missing.length > 0 && state.isChanging) throw stillBusy();
      const deleted = missing.length > 0 ? await withdraw(missing, state, context) : 0;
      // What was refused outright has no instance, and exists only in the floor.
      if (deleted === 0 && isSteered(state) && lastRefusal.at(context.now))
        await steering.fitTo(state.size, state, context);
    },

    async removeHosts(names, context) {
      const state = await read(context);
      const isNamed = among(names);
      const named = state.machines.filter(({ name }) => isNamed(name));
      if (named.length > 0 && !state.isChanging) await withdraw(named, state, context);
    },

    check: (context) => checkGke(api, container, options, context),
  };
}

/** The JSON Schema of the options, without `credentials`, `kubeConfig` and `busyHosts`. */
gke.schema = schema;

function recordNameOf({ project, location, cluster, nodePool }: GkeOptions): string {
  return `prescale-gke.${project.replace(':', '.')}.${location}.${cluster}.${nodePool}`;
}

function hostsOf({ machines }: State): Host[] {
  return machines.map(({ name, node }) => ({ names: [name], node }));
}

function whyHeld({ isUpgrading, machines, cluster }: State, { busyHosts }: GkeOptions): string {
  if (isUpgrading) return 'while GKE is working on it';
  if (machines.some(({ node }) => node)) return 'until more nodes are idle and free to be drained';
  const unknown = 'until more nodes are known to be idle';
  if (cluster.nodes) return `${unknown}. The kubeconfig's cluster has none of them, and may be another one`;
  if (!cluster.isAbsent) return `${unknown}, for which the cluster must be read: ${cluster.problem}`;
  if (busyHosts) return 'until busyHosts names fewer of its nodes';
  return `${unknown}. That takes a kubeconfig for its own cluster, or else busyHosts`;
}
