import { systemClock } from '@prescale/core';
import { auto } from '@prescale/predictors';
import { DAY } from './demand.js';
import { createTicker } from './loop.js';
import { cpuMs } from './measure.js';

/** The longest block of the event loop, beside an idle one. Run it first, while the code is as cold as at a start. */
export async function benchBlocking(): Promise<string[][]> {
  const tick = createTicker(auto(), '30m');
  const catchingUp = await watch(tick);
  const running = await watch(async () => {
    for (let i = 0; i < 2 * DAY; i++) await tick().then(() => systemClock.pause());
  });
  const idle = await watch(() => new Promise((resolve) => setTimeout(resolve, 1000)));
  return [
    ['The longest block of the event loop', 'ms', 'on a core, ms', 'whole run, ms'],
    ['auto, lead 30m, catching up on 28 days', ...catchingUp],
    ['the next two days of ticks', ...running],
    ['an idle loop', ...idle],
  ];
}

/** The longest time between two turns of the event loop, the same without waits for a core, and the whole time. */
async function watch(work: () => Promise<unknown>): Promise<string[]> {
  const start = performance.now();
  let [wall, cpu, longest, longestWorking, isDone] = [start, cpuMs(), 0, 0, false];
  const done = work().finally(() => (isDone = true));
  const watching = (async () => {
    while (!isDone) {
      await systemClock.pause();
      const [wallNow, cpuNow] = [performance.now(), cpuMs()];
      longest = Math.max(longest, wallNow - wall);
      longestWorking = Math.max(longestWorking, Math.min(wallNow - wall, cpuNow - cpu));
      [wall, cpu] = [wallNow, cpuNow];
    }
  })();
  await Promise.all([done, watching]);
  return [longest.toFixed(1), longestWorking.toFixed(1), (wall - start).toFixed(0)];
}
