import { fileStore } from '@prescale/backends/file';
import { type Backend, createAutoscaler } from '@prescale/core';
import { auto } from '@prescale/predictors';
import { firstValueFrom } from 'rxjs';

let replicas = 1;
const backend: Backend = {
  observe: async () => ({ requested: replicas, desired: replicas, ready: replicas, starting: 0 }),
  scaleTo: async (count) => ({ accepted: (replicas = count) }),
};

const autoscaler = createAutoscaler({
  demand: { kind: 'arrivals', read: async ({ now }) => ({ time: now, value: 27 }) },
  predictor: auto(),
  backend,
  capacityPerReplica: 4,
  maxReplicas: 50,
  store: fileStore({ folder: 'state' }),
});

const stop = new AbortController();
const firstFrame = firstValueFrom(autoscaler.frames$);
const running = autoscaler.run({ signal: stop.signal });
await firstFrame;
stop.abort();
await running;
console.log(`${replicas} replicas`);

// @ts-expect-error If the types had not been found, this would compile.
export const mistake = () => createAutoscaler({ capacityPerReplica: 'four' });
