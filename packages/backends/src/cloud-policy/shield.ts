import { type BusyHosts, type Context, MINUTE_MS, toPrescaleError } from '@prescale/core';
import { readBusy } from '../shared/busy-hosts.js';
import { standingWarning } from '../shared/standing-warning.js';
import { unlessAborted, withPatience } from '../shared/unless-aborted.js';
import { type Marker, namesOf, type Provider, type State } from './provider.js';

/** Keeps an autoscaler, which knows nothing of busy hosts, from removing them. No call keeps a group from growing. */
export interface Shield {
  /** Whether `update` has anything to write. */
  isStale(state: State, context: Context): Promise<boolean>;
  /** Marks the busy machines, and clears the others. Resolves to `false`, and warns, if a busy one may be exposed. */
  update(state: State, context: Context): Promise<boolean>;
  /** Clears the machines that have become idle, and marks no more. */
  lift(state: State, context: Context): Promise<void>;
}

// A right that is missing would otherwise be tried on every tick.
const TRY_AGAIN_MS = 5 * MINUTE_MS;
const MARKS_NONE: Marker = { markOf: () => undefined, set: () => Promise.resolve() };

export function createShield(cloud: Provider, busyHosts: BusyHosts | undefined): Shield {
  const warn = standingWarning(cloud.atRiskCode ?? `${cloud.name}-busy-hosts-at-risk`);
  // The cloud's own protection is of use with no autoscaler too, as a group may even out its zones.
  const own: Marker[] = cloud.protect
    ? [{ markOf: ({ protectedBy }) => protectedBy ?? 'none', set: cloud.protect.bind(cloud) }]
    : [];
  const underAutoscaler = [...own, ...(cloud.markers ?? (cloud.protect ? [] : [MARKS_NONE]))];
  let failedAt = -Infinity;

  const markersFor = ({ isAutoscaled }: State) => (isAutoscaled ? underAutoscaler : own);
  const isAnyMarked = ({ machines }: State, markers: Marker[]) =>
    markers.some((marker) => machines.some((host) => marker.markOf(host) === 'prescale'));
  const isOn = (state: State) => markersFor(state).length > 0 && (busyHosts ?? isAnyMarked(state, markersFor(state)));

  async function compare({ machines }: State, markers: Marker[], context: Context) {
    const brief = withPatience(context);
    const isBusy = await unlessAborted(readBusy(busyHosts, brief), brief.signal);
    return markers.map((marker) => {
      const those = (busy: boolean, mark?: string) =>
        machines.filter((host) => isBusy(...namesOf(host)) === busy && marker.markOf(host) === mark);
      return { marker, exposed: those(true, 'none'), spent: those(false, 'prescale'), unseen: those(true, undefined) };
    });
  }

  /** Resolves to why a busy machine may be exposed, if one may. */
  async function mark(state: State, context: Context): Promise<string | undefined> {
    try {
      const gaps = await compare(state, markersFor(state), context);
      for (const { marker, exposed, spent } of gaps) {
        if (exposed.length > 0) await marker.set(exposed, true, state, context);
        if (spent.length > 0) await marker.set(spent, false, state, context);
      }
      const gap = gaps.find(({ unseen }) => unseen.length > 0);
      if (gap?.marker === MARKS_NONE) return 'the cloud has no way to';
      return gap && 'no cluster that can be read shows them all';
    } catch (error) {
      if (context.signal.aborted) throw error;
      failedAt = context.now;
      return toPrescaleError(error).message;
    }
  }

  return {
    async isStale(state, context) {
      const usable = markersFor(state).filter((marker) => state.machines.some((host) => marker.markOf(host)));
      if (!isOn(state) || usable.length === 0 || Math.abs(context.now - failedAt) < TRY_AGAIN_MS) return false;
      // A source that fails is for `update` to report.
      return compare(state, usable, context).then(
        (gaps) => gaps.some(({ exposed, spent }) => exposed.length + spent.length > 0),
        () => true,
      );
    },

    async update(state, context) {
      const problem = isOn(state) ? await mark(state, context) : undefined;
      const effect = state.isAutoscaled ? 'The floor does not fall' : 'The cloud may remove one of them';
      warn(problem && `The busy machines cannot be marked: ${problem}. ${effect}`, context);
      return problem === undefined;
    },

    async lift(state, context) {
      if (!isAnyMarked(state, underAutoscaler)) return;
      for (const { marker, spent } of await compare(state, underAutoscaler, context)) {
        if (spent.length > 0) await marker.set(spent, false, state, context);
      }
    },
  };
}
