// prescale as a scaler for a judge of LLM serving, which calls it once a minute. It only translates: the judge's
// figures become a source and a backend, and every option that the judge does not give keeps its default.
import { createAutoscaler } from '../packages/core/dist/index.js';
import { auto } from '../packages/predictors/dist/index.js';

const mean = (sum, count) => (count > 0 ? sum / count : undefined);

function latencies({ bounds, counts, sum, count }) {
  if (count === 0) return undefined;
  let below = 0;
  const within = bounds.map((seconds, i) => ({ ms: 1000 * seconds, share: (below += counts[i]) / count }));
  return { meanMs: (1000 * sum) / count, within };
}

const reportOf = (seen) => ({
  time: seen.time,
  replicas: seen.ready,
  arrived: seen.arrived / 60,
  finished: seen.finished / 60,
  aborted: seen.aborted / 60,
  inputTokens: mean(seen.inputTokens, seen.finished),
  outputTokens: mean(seen.outputTokens, seen.finished),
  running: seen.running,
  waiting: seen.waiting,
  cacheUse: seen.cacheUse,
  tokenGapMs: mean(1000 * seen.tokenGap.sum, seen.tokenGap.count),
  firstToken: latencies(seen.firstToken),
  perToken: latencies(seen.perToken),
});

export function createScaler({ objective: { firstTokenMs, perTokenMs, share }, leadMinutes, maxReplicas, startMs }) {
  let [seen, wanted] = [{ time: startMs }, undefined];
  const limit = (ms) => (Number.isFinite(ms) ? `${Math.round(ms)}ms` : undefined);
  const autoscaler = createAutoscaler({
    demand: {
      kind: 'arrivals',
      read: async () => ({ time: seen.time, value: seen.arrived / 60 }),
      readServers: async () => reportOf(seen),
    },
    backend: {
      observe: async () => {
        const { requested, ready } = seen;
        return { requested, desired: requested, ready, starting: requested - ready };
      },
      scaleTo: async (count) => ({ accepted: (wanted = count) }),
    },
    objective: { firstToken: limit(firstTokenMs), perToken: limit(perTokenMs) },
    goal: `${Number((100 * (1 - share)).toFixed(6))}%`,
    predictor: auto(),
    lead: `${leadMinutes}m`,
    maxReplicas,
    clock: { now: () => seen.time, after: () => () => {}, pause: async () => {} },
  });
  return async (next) => {
    [seen, wanted] = [next, next.requested];
    await autoscaler.tick();
    return wanted;
  };
}
