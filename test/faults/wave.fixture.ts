import { PaperFleet } from '@prescale/core/internal';
import { createRandom } from '@prescale/core/simulate';
import { createVirtualClock } from '@prescale/core/testing';
import { auto } from '@prescale/predictors';

export const [HOUR, DAY] = [60, 1440];
export const LEAD = 10;
const MINUTE_MS = 60_000;
/** A Thursday. Times here are minutes since then. */
const START = Date.UTC(2026, 0, 15);
export const timeOf = (minute) => START + minute * MINUTE_MS;

const { normal } = createRandom(1);
const NOISE = Array.from({ length: 9973 }, () => 1 + 0.02 * normal());
export const noise = (minute) => NOISE.at(minute % NOISE.length);
/** From 25 at midnight to 95 at noon. */
export const wave = (minute) => (60 - 35 * Math.cos((2 * Math.PI * minute) / DAY)) * noise(minute);

/**
 * Plays `core`'s live loop with `auto` and the defaults, from the minute `from` up to `to`. Its source has `days` of
 * history, which it gives only once. `faultAt(minute)` says what is wrong then: the `factor` of the value, or that it is
 * `partial` or `late`, the `clock`'s error in minutes, that the store is `unreachable`, or that the loop `restarts`.
 */
export async function playWave(core, { from = 0, to, days = 10, demand = wave, faultAt = () => ({}), ...options }) {
  let [minute, fault, hasGivenHistory] = [from, {}, false];
  const measured = (then) => demand(then) * (faultAt(then).factor ?? 1);
  const source = {
    kind: 'arrivals',
    async read({ now }) {
      const { late = 0, partial } = fault;
      return { time: now - late * MINUTE_MS, value: measured(minute - late), partial };
    },
    async history() {
      const minutes = Array.from({ length: hasGivenHistory ? 0 : days * DAY }, (_, i) => from - days * DAY + i);
      hasGivenHistory = true;
      return minutes.map((then) => ({ time: timeOf(then), value: measured(then) }));
    },
  };

  const { bootMinutes = LEAD, replicas = Math.ceil(demand(from) / 2.8), ...policy } = options;
  const fleet = new PaperFleet(bootMinutes, replicas);
  const backend = {
    async observe() {
      const [{ requested }, ready] = [fleet, fleet.readyAt(minute)];
      return { requested, desired: requested, ready, starting: requested - ready };
    },
    scaleTo: async (accepted) => (fleet.scaleTo(accepted, minute), { accepted }),
  };

  const files = new Map();
  const reach = () => {
    if (fault.unreachable) throw new core.PrescaleError('unavailable', 'injected');
    return files;
  };
  const store = { load: async (key) => reach().get(key), save: async (key, bytes) => void reach().set(key, bytes) };

  const clock = createVirtualClock(timeOf(from));
  const [rows, events] = [[], []];
  const start = () => {
    const defaults = { name: 'llama', capacityPerReplica: 4, maxReplicas: 200, predictor: auto() };
    const loop = core.createAutoscaler({ ...defaults, demand: source, backend, store, clock, ...policy });
    loop.events$.subscribe((event) => events.push({ ...event, minute }));
    return loop;
  };
  for (let loop = start(); minute < to; minute++) {
    fault = faultAt(minute);
    clock.set(timeOf(minute + (fault.clock ?? 0)));
    if (fault.restarts) loop = start();
    const [ready, stored] = [fleet.readyAt(minute), files.get('llama')];
    const { decision, plan } = await loop.tick();
    rows.push({ minute, ready, requested: fleet.requested, stored, decision, isBurst: plan?.burst });
  }

  const between = (first, end = to) => rows.slice(first - from, end - from);
  return {
    between,
    files,
    at: (then) => rows[then - from],
    /** In GPU-hours. */
    cost: (first = from, end = to) => between(first, end).reduce((sum, { requested }) => sum + requested, 0) / HOUR,
    shortMinutes: (first) => between(first).filter((row) => 4 * row.ready < demand(row.minute)).length,
    said: (code) => events.filter((event) => event.code === code),
    warnings: events.filter(({ level }) => level !== 'info').map(({ code }) => code),
  };
}

/** A fault that lasts for `length` minutes. */
export const during = (from, length, fault) => (minute) => (minute >= from && minute < from + length ? fault : {});

/** The minutes that one snapshot held and a later one does not, or holds with another value. */
export function lostMinutes({ observedDemands }, earlier, later) {
  const [was, is] = [earlier, later].map((bytes) => observedDemands(bytes).demand);
  const shift = (was.start - is.start) / MINUTE_MS;
  return was.values.filter((value, i) => !Number.isNaN(value) && is.values[i + shift] !== value).length;
}
