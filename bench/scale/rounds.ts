import { MINUTE_MS, type Predictor } from '@prescale/core';
import { auto } from '@prescale/predictors';
import { cpuMs, peakMb } from '../measure.js';
import { SkippingClock } from './skipping-clock.js';
import { REFIT_AT, SNAPSHOT_AT } from './warm-snapshot.js';
import { start, storeOf, workload } from './workloads.js';

/** Six hours, in which each of a thousand models refits once. In the long run that is eleven times rarer. */
const ROUNDS = 360;

/** Restores copies of `snapshot` under `run()`, lets them all refit, and stops them. */
export async function measureRounds(snapshot: Uint8Array, size: number) {
  let refits = 0;
  const workloads = Array.from({ length: size }, (_, i) =>
    workload(
      i,
      watchingLongWork(auto(), () => refits++),
    ),
  );
  const clock = new SkippingClock(SNAPSHOT_AT);
  const running = start(workloads, clock, storeOf(snapshot, clock));
  while (running.warm.size < size && clock.now() < REFIT_AT) await clock.runUntil(clock.now() + 1000);
  const startS = (clock.now() - SNAPSHOT_AT) / 1000;
  await clock.runUntil(REFIT_AT);

  refits = 0;
  const times: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const before = cpuMs();
    await clock.runUntil(REFIT_AT + round * MINUTE_MS);
    times.push(cpuMs() - before);
    if (running.warm.size < size) throw new Error(`Only ${running.warm.size} of ${size} forecast in round ${round}`);
  }
  const runningMb = peakMb();
  await Promise.all([running.stop(), clock.runUntil(clock.now() + MINUTE_MS)]);
  const meanMs = times.reduce((sum, ms) => sum + ms) / ROUNDS;
  return { meanMs, worstMs: Math.max(...times), runningMb, stoppedMb: peakMb(), refits, startS };
}

/** Calls back whenever learning takes more than one slice, which once a model has caught up is a refit. */
function watchingLongWork(predictor: Predictor, onLongWork: () => void): Predictor {
  return {
    name: predictor.name,
    create(spec, saved) {
      const model = predictor.create(spec, saved);
      return {
        *learn(history) {
          let slices = 0;
          for (const slice of model.learn(history)) {
            if (slices++ === 0) onLongWork();
            yield slice;
          }
        },
        forecast: (history) => model.forecast(history),
        hasLittleToLearn: (history) => model.hasLittleToLearn?.(history) ?? false,
        save: (occasion) => model.save?.(occasion),
      };
    },
  };
}
