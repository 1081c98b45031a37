import { from } from 'rxjs';
import { describe, it } from 'vitest';
import { fromObservable, MINUTE_MS, spill } from '../../index.js';
import { backendContract, predictorContract, sourceContract, storeContract } from '../index.js';
import { fakeBackend, memoryStore, scriptedPredictor, scriptedSource } from '../index.js';

const timeout = '100s';

function traceOf(samples) {
  const start = samples[0]?.time ?? 0;
  const values = [];
  for (const { time, value } of samples) values[(time - start) / MINUTE_MS] = value;
  return { start, stepMs: MINUTE_MS, values };
}

describe.each(
  Object.entries({
    fakeBackend: backendContract(() => fakeBackend(), {
      // It boots by the time of each call.
      settle() {},
      loseNextAnswer: (backend) => backend.failNext('scaleTo', { afterApplying: true }),
      fail: { quota: (backend) => backend.failNext('scaleTo', { with: 'quota' }) },
    }),
    'a fakeBackend with little room': backendContract(() => fakeBackend({ replicas: 0, max: 2 })),
    spill: backendContract(() => spill({ backends: [fakeBackend({ max: 3 }), fakeBackend()] }), { settle() {} }),
    'spill over tiers': backendContract(
      () =>
        spill({
          tiers: [
            { name: 'reserved', price: 2, reserved: 2, backend: fakeBackend() },
            { name: 'large', price: 5, serves: 2.5, backend: fakeBackend({ replicas: 0 }) },
          ],
        }),
      { settle() {} },
    ),
    fromObservable: sourceContract((samples) => fromObservable(from(samples)), { keepsTimes: true }),
    scriptedSource: sourceContract((samples) => scriptedSource({ trace: traceOf(samples) }), {
      keepsTimes: true,
      hasHistory: true,
    }),
    scriptedPredictor: predictorContract(() => scriptedPredictor(100, { upperPercent: 20 }), { timeout }),
    memoryStore: storeContract(memoryStore, { timeout }),
  }),
)('%s keeps its contract', (_, checks) => {
  for (const { name, run } of checks) it(name, run);
});
