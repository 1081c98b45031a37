import { type Context, MINUTE_MS, SECOND_MS } from '@prescale/core';
import type { WorkloadOptions } from '@prescale/core/controller';
import { cpuMs, peakMb } from '../measure.js';
import { SkippingClock } from './skipping-clock.js';
import { SNAPSHOT_AT } from './warm-snapshot.js';
import { start, storeOf, workload } from './workloads.js';

/** How long the source takes to answer for its history. */
const LOAD_MS = 200;
const LONGEST_START_MS = 60 * MINUTE_MS;

/** Starts workloads under `run()`, from `snapshot` or else from their sources' histories, until all of them forecast. */
export async function measureStart(snapshot: Uint8Array | undefined, size: number) {
  const clock = new SkippingClock(SNAPSHOT_AT);
  const [source, backend] = [new Rate(), new Rate()];
  let [loads, mostLoads] = [0, 0];

  const watched = ({ demand, ...options }: ReturnType<typeof workload>): WorkloadOptions => ({
    ...options,
    demand: {
      ...demand,
      read: (context) => (source.count(clock.now()), demand.read(context)),
      async history(range, context: Context) {
        source.count(clock.now());
        mostLoads = Math.max(mostLoads, ++loads);
        await new Promise<void>((resolve) => clock.after(LOAD_MS, resolve));
        loads--;
        return demand.history!(range, context);
      },
    },
    backend: {
      observe: (context) => (backend.count(clock.now()), options.backend.observe(context)),
      scaleTo: (count, context) => (backend.count(clock.now()), options.backend.scaleTo(count, context)),
    },
  });

  const before = cpuMs();
  const workloads = Array.from({ length: size }, (_, i) => watched(workload(i)));
  const running = start(workloads, clock, storeOf(snapshot, clock));
  const decided = new Set<string>();
  let decidedS = NaN;
  running.controller.frames$.subscribe(({ loop, frame }) => {
    if (frame.decision && decided.size < size && decided.add(loop.name).size === size) decidedS = elapsedS();
  });
  const elapsedS = (): number => (clock.now() - SNAPSHOT_AT) / SECOND_MS;
  while (running.warm.size < size) {
    if (clock.now() > SNAPSHOT_AT + LONGEST_START_MS) throw new Error(`Only ${running.warm.size} of ${size} started`);
    await clock.runUntil(clock.now() + 100);
  }
  const [eachMs, warmS] = [(cpuMs() - before) / size, elapsedS()];
  return { eachMs, decidedS, warmS, mostLoads, reads: source.most, calls: backend.most, peakMb: peakMb() };
}

/** The most calls that any one second has held. */
class Rate {
  most = 0;
  private readonly times: number[] = [];

  count(now: number): void {
    this.times.push(now);
    while (this.times[0]! <= now - SECOND_MS) this.times.shift();
    this.most = Math.max(this.most, this.times.length);
  }
}
