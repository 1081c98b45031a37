import { type BusyHosts, type Context, MINUTE_MS, PrescaleError } from '@prescale/core';
import { readBusy } from '../shared/busy-hosts.js';
import { mayHaveLanded } from '../shared/failures.js';
import { standingWarning } from '../shared/standing-warning.js';
import { type Cause, FOLLOWED, type Host, namesOf, type Provider, type State } from './provider.js';

/** Removes idle machines by name, as a smaller size would take any. One removal runs at a time, or both would count. */
export interface Remover {
  isUnderWay(state: State, now: number): boolean;
  /** Those of `candidates` that are idle and empty. */
  choose(candidates: readonly Host[], cause: Cause, state: State, context: Context): Promise<Host[]>;
  remove(hosts: readonly Host[], state: State, context: Context): Promise<void>;
  /** Takes the group towards `count`, and warns while it cannot. Resolves to how many it has removed. */
  trim(count: number, state: State, context: Context): Promise<number>;
}

// How long a removal is given to show in the group.
const IN_DOUBT_MS = 2 * MINUTE_MS;
export const PHASES = ['stuck', 'overdue', 'failed', 'starting', 'ready'];

export const stillBusy = ({ title = 'group' }: Pick<Provider, 'title'>): PrescaleError =>
  new PrescaleError('busy', `The last change to the ${title} may still be under way`);

// A drain that has begun is finished before another is.
const rankOf = ({ rank, phase, isClosed }: Host) => (rank ?? PHASES.indexOf(phase)) - (isClosed ? 0.5 : 0);

/** The cheapest to lose first, and among equals from the largest zone. `sizes` may change between two of them. */
function* inTurn(hosts: readonly Host[], sizes: ReadonlyMap<unknown, number>): Generator<Host> {
  const isBefore = (a: Host, b: Host) => (rankOf(a) - rankOf(b) || sizes.get(b.zone)! - sizes.get(a.zone)!) < 0;
  for (const left = new Set(hosts); left.size > 0;) {
    const next = [...left].reduce((best, host) => (isBefore(host, best) ? host : best));
    left.delete(next);
    yield next;
  }
}

export function createRemover(cloud: Provider, busyHosts: BusyHosts | undefined): Remover {
  const { title = 'group', mostAtOnce = Infinity } = cloud;
  const warnWaiting = standingWarning(`${cloud.name}-waiting-for-idle`);
  let doubt: { ids: readonly string[]; until: number } | undefined;

  function isUnderWay({ isChanging, holdsRemovals, machines }: State, now: number): boolean {
    const doubtful = doubt && now < doubt.until ? doubt.ids : [];
    return (
      isChanging || holdsRemovals || machines.some(({ id, phase }) => phase === 'leaving' || doubtful.includes(id))
    );
  }

  async function idleAmong(candidates: readonly Host[], cause: Cause, state: State, context: Context) {
    const open = candidates.filter(({ protectedBy }) => protectedBy !== 'operator');
    const allowed = (await cloud.vet?.(open, cause, state, context)) ?? open;
    if (allowed.length > 0 && isUnderWay(state, context.now)) throw stillBusy(cloud);
    // What was never created has no work, so it is cancelled even while the source is down.
    if (allowed.every(({ phase }) => cause === 'shortfall' && phase === 'stuck')) return allowed;
    const isBusy = await readBusy(busyHosts, context);
    return allowed.filter((host) => !isBusy(...namesOf(host)));
  }

  async function take(candidates: readonly Host[], most: number, cause: Cause, state: State, context: Context) {
    const sizes = new Map<unknown, number>();
    for (const { zone } of state.machines) sizes.set(zone, (sizes.get(zone) ?? 0) + 1);
    const [taken, going] = [new Set<string>(), [] as Host[]];
    for (const host of inTurn(await idleAmong(candidates, cause, state, context), sizes)) {
      const outcome = (await cloud.empty?.(host, cause, state, context)) ?? 'empty';
      if (outcome === 'kept') continue;
      if (outcome === 'empty') going.push(host);
      sizes.set(host.zone, sizes.get(host.zone)! - 1);
      if (taken.add(host.id).size >= most) break;
    }
    // A removal for another cause leaves the drains of the surplus to go on.
    const others = cause === 'surplus' ? state.machines : candidates;
    const spared = others.filter(({ id, isClosed }) => isClosed && !taken.has(id));
    await cloud.reopen?.(spared, context);
    return { going, isEnough: taken.size >= most };
  }

  async function remove(hosts: readonly Host[], state: State, context: Context) {
    if (hosts.length === 0) return;
    if (!cloud.findsLostWrites) doubt = { ids: hosts.map(({ id }) => id), until: context.now + IN_DOUBT_MS };
    try {
      if ((await cloud.remove(hosts, state, context)) === FOLLOWED) doubt = undefined;
    } catch (error) {
      if (!mayHaveLanded(error)) doubt = undefined;
      throw error;
    }
  }

  return {
    isUnderWay,
    remove,
    choose: async (candidates, cause, state, context) =>
      (await take(candidates, mostAtOnce, cause, state, context)).going,

    async trim(count, state, context) {
      const { size, machines } = state;
      // Orders that have no machine cannot be named, and are not made up for by removing one that works.
      const most = Math.min(Math.min(size, machines.length) - count, mostAtOnce);
      const { going, isEnough } = await take(most > 0 ? machines : [], most, 'surplus', state, context);
      await remove(going, state, context);
      const why = cloud.whyHeld?.(state) ?? 'until more machines can go with no work lost';
      warnWaiting(isEnough ? undefined : `The ${title} stays above ${count} ${why}`, context);
      return going.length;
    },
  };
}
