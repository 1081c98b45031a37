import type { Context } from '@prescale/core';
import { among, tryBusyHosts } from '../shared/busy-hosts.js';
import { checkCount } from '../shared/check-count.js';
import { capacityOf } from './capacity.js';
import type { CloudBackend, CloudOptions } from './cloud.js';
import { rememberRefusal } from './last-refusal.js';
import { keepOriginal } from './original.js';
import { isMissing, namesOf, type Provider, type Reading, type State } from './provider.js';
import { createRemover } from './remover.js';
import { createShield } from './shield.js';
import { createSizing } from './sizing.js';
import { createSteering } from './steering.js';

/** The backend, and two of its steps for a cloud that has steps of its own between them. */
export interface Policy<R extends Reading> {
  readonly backend: CloudBackend;
  read(context: Context): Promise<State<R>>;
  scaleTo(count: number, state: State<R>, context: Context): Promise<number>;
}

/** How every cloud's group is scaled: by its size, or by the floor of its autoscaler, and never at a busy machine's cost. */
export function createPolicy<R extends Reading>(provider: Provider<R>, options: CloudOptions): Policy<R> {
  const { busyHosts } = options;
  const cloud: Provider = provider;
  const refusal = rememberRefusal();
  const original = keepOriginal(cloud, options.originalMinNodes);
  const shield = createShield(cloud, busyHosts);
  const remover = createRemover(cloud, busyHosts);
  const sizing = createSizing(cloud, remover, refusal, busyHosts);
  const steering = createSteering(cloud, { original, remover, refusal, read });
  const wayOf = ({ isAutoscaled }: State) => (isAutoscaled ? steering : sizing);
  // The autoscaler has gone while the floor was raised.
  const hasLeftover = ({ isAutoscaled, note }: State) => !isAutoscaled && note !== undefined;

  async function read(context: Context): Promise<State<R>> {
    const reading = await provider.read(context);
    refusal.note(reading.failure, context.now);
    return { ...reading, min: reading.min ?? 0, original: original.of(reading, context) };
  }

  async function scaleTo(count: number, state: State, context: Context): Promise<number> {
    const isShielded = await shield.update(state, context);
    if (hasLeftover(state)) await steering.release(state, context);
    if (!state.isAutoscaled) return sizing.scaleTo(count, state, context);
    const least = isShielded ? 0 : steering.orders(state, context.now).requested;
    return steering.scaleTo(Math.max(least, count), state, context);
  }

  const backend: CloudBackend = {
    ...(cloud.nodeLabels && { nodeLabels: cloud.nodeLabels }),

    async observe(context) {
      const state = await read(context);
      const unsettled =
        state.isUnsettled ||
        state.machines.some(({ isClosed }) => isClosed) ||
        wayOf(state).isUnsettled(state, context.now) ||
        (await shield.isStale(state, context));
      return { ...capacityOf(state, wayOf(state).orders(state, context.now)), ...(unsettled && { unsettled }) };
    },

    async scaleTo(count, context) {
      checkCount(count);
      return { accepted: await scaleTo(count, await read(context), context) };
    },

    async release(context) {
      const state = await read(context);
      await cloud.reopen?.(state.machines, context);
      if (state.min <= state.original) await shield.lift(state, context);
      else if (!(await shield.update(state, context))) return;
      if (state.isAutoscaled || hasLeftover(state)) return steering.release(state, context);
      // Orders that were given up must not be left to arrive and be billed.
      const { requested } = sizing.orders(state);
      if (requested < state.size && !remover.isUnderWay(state, context.now))
        await sizing.scaleTo(requested, state, context);
    },

    async cancelShortfall(context) {
      const state = await read(context);
      const { requested, unfilled } = wayOf(state).orders(state, context.now);
      const filled = unfilled > 0 ? Math.max(requested, state.isAutoscaled ? state.size : 0) - unfilled : state.size;
      if (unfilled > 0 && !state.isAutoscaled) return void (await sizing.scaleTo(filled, state, context));
      const going = await remover.choose(state.machines.filter(isMissing), 'shortfall', state, context);
      // One that could not be created leaves the floor, even if only the autoscaler may remove it.
      const lost = state.machines.filter(({ id, phase }) => phase === 'stuck' || going.some((one) => one.id === id));
      if (!state.isAutoscaled) return sizing.withdraw(going, state, context);
      if (unfilled + lost.length === 0) return;
      const after = await steering.withdraw(going, filled - lost.length, state, context);
      // A floor takes the size up with it, and not down.
      const size = Math.max(after.min, filled);
      if (going.length === 0 && size < state.size && (await sizing.mayLower(state, context)))
        await cloud.resize(size, after, context);
    },

    async removeHosts(names, context) {
      const state = await read(context);
      const isNamed = among(names);
      const named = state.machines.filter((host) => isNamed(...namesOf(host)));
      if (named.length === 0 || remover.isUnderWay(state, context.now)) return;
      const going = await remover.choose(named, 'faulty', state, context);
      if (!state.isAutoscaled) return sizing.withdraw(going, state, context);
      if (going.length > 0) await steering.withdraw(going, state.size - going.length, state, context);
    },

    async check(context) {
      return [...((await cloud.check?.(context)) ?? []), ...(await tryBusyHosts(busyHosts, context))];
    },
  };
  return { backend, read, scaleTo };
}
