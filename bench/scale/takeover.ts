import { MINUTE_MS, type Ownership, type OwnershipHost, SECOND_MS, type StateStore } from '@prescale/core';
import { createContext } from '@prescale/core/testing';
import { cpuMs, peakMb } from '../measure.js';
import { createConfigMaps } from './config-maps.js';
import { SkippingClock } from './skipping-clock.js';
import { SNAPSHOT_AT } from './warm-snapshot.js';
import { start, workload } from './workloads.js';

/** The other half has last saved this long before it is taken over, which is the most that it can be. */
const STALE_MS = 10 * MINUTE_MS;

/** Runs every other workload from a cluster store, and is then given the rest. */
export async function measureTakeover(snapshot: Uint8Array, size: number) {
  const clock = new SkippingClock(SNAPSHOT_AT);
  const workloads = Array.from({ length: size }, (_, i) => ({ ...workload(i), goal: '1%' }));
  const store = await storeWith(snapshot, workloads, clock);
  let host: OwnershipHost | undefined;
  const ownership: Ownership = { run: async (given) => void (host = given), owns: () => true };
  const running = start(workloads, clock, store, ownership);
  const take = (half: number): void => host!.groups().forEach((group, i) => i % 2 === half && host!.start(group));
  const decided = new Set<string>();
  running.controller.frames$.subscribe(({ loop, frame }) => frame.decision && decided.add(loop.name));
  take(0);
  await clock.runUntil(SNAPSHOT_AT + STALE_MS);

  const [from, before] = [clock.now(), cpuMs()];
  async function secondsUntilAll(names: ReadonlySet<string>): Promise<number> {
    while (names.size < size) {
      if (clock.now() > from + STALE_MS) throw new Error(`Only ${names.size} of ${size} started`);
      await clock.runUntil(clock.now() + 100);
    }
    return (clock.now() - from) / SECOND_MS;
  }
  take(1);
  const [decidedS, warmS] = [await secondsUntilAll(decided), await secondsUntilAll(running.warm)];
  return { eachMs: (cpuMs() - before) / (size / 2), decidedS, warmS, peakMb: peakMb() };
}

/** All share one string of data, so that the stand-in for etcd does not count as this process's memory. */
async function storeWith(snapshot: Uint8Array, workloads: readonly { name: string }[], clock: SkippingClock) {
  const { objects, open } = createConfigMaps();
  let binaryData;
  for (const { name } of workloads) {
    await open().save(name, snapshot, createContext());
    const [key, head] = [...objects].at(-1)!;
    objects.set(key, { ...head, binaryData: (binaryData ??= head.binaryData) });
  }
  const store = open();
  return {
    load: (key, context) => clock.during(store.load(key, context)),
    save: (key, bytes, context) => clock.during(store.save(key, bytes, context)),
  } satisfies StateStore;
}
