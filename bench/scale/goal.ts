import { createAutoscaler, type Loop, MINUTE_MS, systemClock } from '@prescale/core';
import { DAY } from '../demand.js';
import { workload } from './workloads.js';

/** The kilobytes that a goal adds to each of `size` workloads after a day. It needs `--expose-gc`. */
export async function measureGoal(_: Uint8Array, size: number): Promise<number> {
  // Compiled code is memory too, so both kinds run once before anything is counted.
  await runFor(2, undefined);
  await runFor(2, '1%');
  const kept: Loop[][] = [];
  const growthWith = async (goal: string | undefined): Promise<number> => {
    const before = usedBytes();
    kept.push(await runFor(size, goal));
    return usedBytes() - before;
  };
  const [without, withGoal] = [await growthWith(undefined), await growthWith('1%')];
  return (withGoal - without) / kept[1]!.length / 1000;
}

async function runFor(size: number, goal: string | undefined): Promise<Loop[]> {
  let now = 0;
  const clock = { ...systemClock, now: () => now };
  const loops = Array.from({ length: size }, (_, i) => {
    const { demand, ...options } = workload(i);
    return createAutoscaler({
      ...options,
      demand: { ...demand, history: undefined },
      predictor: undefined,
      goal,
      clock,
    });
  });
  for (; now < DAY * MINUTE_MS; now += MINUTE_MS) for (const loop of loops) await loop.tick();
  return loops;
}

function usedBytes(): number {
  // The second collection frees the buffers that the first found to be dead.
  gc!();
  gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
