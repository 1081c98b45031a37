import { PEERS } from '../../compare/peers/index.js';
import type { Scaler, Terms } from '../../compare/scaler.js';
import { significant } from '../../text/format.js';
import type { Arena } from '../world/arena.js';
import { answerTokenMs, type Mix, mixAt } from '../world/requests.js';
import { onConcurrency } from './on-concurrency.js';
import type { Candidate, Rival } from './rival.js';

type Bounds = Pick<Terms, 'minReplicas' | 'maxReplicas' | 'timezone'>;

/** Today's HPA is played as it is, and the oracle would see the future. */
const NO_RIVALS = ['hpa', 'oracle'];
/** Targets for running plus waiting requests, as a share of those at the limit: from twice down to a tenth. */
const TARGET_SHARES = Array.from({ length: 32 }, (_, i) => 2 * 0.91 ** i);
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

  return PEERS.filter(({ id }) => !NO_RIVALS.includes(id)).flatMap((peer): Rival[] => {
    const { id, name } = peer;
    const signals = [() => onConcurrency(id, terms, targets), () => onTokens(peer)] as const;
    // The plain alternative decides the verdict, so each of its signals is tuned by itself.
    if (id === 'tuned-hpa') {
      return [
        { id, name: `${name} on concurrency`, isPlain: true, candidates: signals[0] },
        { id: `${id}-tokens`, name: `${name} on tokens`, isPlain: true, candidates: signals[1] },
      ];
    }
    function* candidates(): Iterable<Candidate> {
      for (const signal of signals) yield* signal();
    }
    return [{ id, name, isPlain: id === 'fixed', candidates }];
  });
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
    periods: { earlier: { from: 0, to: scoredFrom }, later: scored, whole: scored },
    hpa: { averageValue: capacityPerReplica },
  };
  return { terms, metric: `${mix.cachedTokens > 0 ? 'uncached ' : ''}input + ${weight} × output tokens a second` };
}
