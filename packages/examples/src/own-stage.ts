// A pipeline wired by hand, with a stage that keeps half of the recent peak warm after demand has gone.
import { actuate, atLeast, createLoop, detectBursts, graduate, observe, predict, size, stage } from '@prescale/core';
import { MINUTE_MS } from '@prescale/core';
import { createVirtualClock, fakeBackend, scriptedSource } from '@prescale/core/testing';
import { pipe } from 'rxjs';

// The loop keeps a stage's state between ticks, and saves it with its own.
const keepWarm = stage('keep-warm', { peak: 0, until: 0 }, (previous, frame) => {
  const ready = frame.capacity?.ready ?? 0;
  const isNewPeak = ready >= previous.peak || frame.now >= previous.until;
  const state = isNewPeak ? { peak: ready, until: frame.now + 30 * MINUTE_MS } : previous;
  return { state, frame: { ...frame, plan: atLeast(frame.plan, Math.floor(state.peak / 2), 'keep-warm') } };
});

const demand = scriptedSource((time) => (time < 10 * MINUTE_MS ? 56 : 2), { kind: 'concurrency' });
const backend = fakeBackend({ replicas: 20, bootTime: '10m' });
const policy = { lead: '10m', maxReplicas: 50 };
const clock = createVirtualClock();

const loop = createLoop({
  clock,
  pipeline: pipe(
    observe({ demand, capacityPerReplica: 4, backend }),
    predict(policy),
    detectBursts(),
    size(policy),
    keepWarm,
    graduate(policy),
    actuate({ backend }),
  ),
});
loop.events$.subscribe(({ time, message }) => console.log(`minute ${time / MINUTE_MS}: ${message}`));

const stop = new AbortController();
const running = loop.run({ signal: stop.signal });
await clock.advance(60 * MINUTE_MS);
stop.abort();
await running;
