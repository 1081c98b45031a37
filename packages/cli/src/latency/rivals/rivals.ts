import { PEERS } from '../../compare/peers/index.js';
import type { Scaler, Terms } from '../../compare/scaler.js';
import { significant } from '../../text/format.js';
import { CONCURRENCY } from '../hpa/signals.js';
import type { Arena } from '../world/arena.js';
import { answerTokenMs, type Mix, mixAt } from '../world/requests.js';
import { onConcurrency } from './on-concurrency.js';
import type { Candidate, Rival } from './rival.js';
import { type Metric, tunedHpaOn } from './tuned-hpa.js';

type Bounds = Pick<Terms, 'minReplicas' | 'maxReplicas' | 'timezone'>;

/** Today's HPA is played as it is, the tuned one on each metric by itself, and the oracle would see the future. */
const APART = ['hpa', 'tuned-hpa', 'oracle'];
/** Targets for running plus waiting requests, as a share of those at the limit: from twice down to a tenth. */
const TARGET_SHARES = Array.from({ length: 32 }, (_, i) => 2 * 0.91 ** i);
/** Tokens do not swell with a queue, so their targets stay nearer to the limit, and closer together. */
const TOKEN_SHARES = Array.from({ length: 32 }, (_, i) => 1.3 * 0.95 ** i);
const MOST_WEIGHT = 1000;

/** The peers, each on the tokens that arrive, and also on running plus waiting requests if it can scale on those. */
export function rivalsIn(arena: Arena, bounds: Bounds): Rival[] {
  const { terms, metric } = inTokens(arena, bounds);
  const { running, waiting } = arena.test.limit;
  const targets = TARGET_SHARES.map((share) => significant(share * (running + waiting)));

  function* onTokens(peer: Scaler): Iterable<Candidate> {
    for (const { settings, desired } of peer.attempts(terms)) {
      // The peer reuses its array.
      const counts = desired.slice();
      yield {
        settings: { ...(peer.id !== 'fixed' && { metric }), ...settings },
        create: () => (_, __, ___, t) => counts[t]!,
      };
    }
  }

  const { trace, capacityPerReplica } = terms.setup;
  const onHeld: Metric = { words: CONCURRENCY.words, targets, totalAt: (concurrency) => concurrency };
  const onWork: Metric = {
    words: metric,
    targets: TOKEN_SHARES.map((share) => significant(share * capacityPerReplica)),
    totalAt: (_, t) => trace.values[t]!,
  };
  const others = PEERS.filter(({ id }) => !APART.includes(id)).map((peer): Rival => ({
    ...{ id: peer.id, name: peer.name, isPlain: peer.id === 'fixed' },
    *candidates() {
      yield* onConcurrency(peer.id, terms, targets);
      yield* onTokens(peer);
    },
  }));
  return [
    { id: 'tuned-hpa', name: 'Tuned HPA on concurrency', isPlain: true, candidates: () => tunedHpaOn(onHeld, terms) },
    { id: 'tuned-hpa-tokens', name: 'Tuned HPA on tokens', isPlain: true, candidates: () => tunedHpaOn(onWork, terms) },
    ...others,
  ];
}

/** The arrivals as a metric that a person could write: prompt tokens, plus a multiple of the answers' tokens. */
function inTokens({ setup, mix, test, scoredFrom }: Arena, bounds: Bounds): { terms: Terms; metric: string } {
  const { trace, engine, leadMs, warmupMs } = setup;
  const weight = significant(Math.min(MOST_WEIGHT, answerTokenMs(engine, mix) / engine.promptTokenMs));
  const tokensOf = (one: Mix): number => one.inputTokens - one.cachedTokens + weight * Math.max(1, one.outputTokens);
  const values = trace.values.map((rate, t) => rate * tokensOf(mixAt(trace, t)));
  const capacityPerReplica = test.limit.arrived * tokensOf(mix);
  const scored = { from: scoredFrom, to: values.length };
  const terms = {
    ...bounds,
    setup: { trace: { start: trace.start, stepMs: trace.stepMs, values }, capacityPerReplica, leadMs, warmupMs },
    // A schedule is written from the warm-up alone.
    period: scored,
    seenTo: scoredFrom,
    hpa: { averageValue: capacityPerReplica },
  };
  return { terms, metric: `${mix.cachedTokens > 0 ? 'uncached ' : ''}input + ${weight} × output tokens a second` };
}
