import { outlay } from '../text/costs.js';
import type { Point } from '../compare/curve.js';
import type { Comparison, Run } from './runs.js';

/** What a run has to meet: the most unserved demand, and any most mean replicas. */
export interface Aim extends Partial<Point> {
  readonly unserved: number;
  /** To follow "meets". */
  readonly words: string;
  /** Why it may be out of any scaler's reach, as the end of a sentence. */
  readonly obstacle?: string;
}

/**
 * - `saves`: prescale meets the aim for clearly less than today, and the plain alternative is not as good.
 * - `serves`: the same, but what it gains is service and not money.
 * - `retune`: the plain alternative is better than today, and as good as prescale.
 * - `keep`: neither is better than today.
 * - `unmet`: no run meets the aim.
 * - `too-short`: the history cannot tell.
 */
export type Kind = 'saves' | 'serves' | 'retune' | 'keep' | 'unmet' | 'too-short';

/** A smaller difference is within what another month, or the fleet model, would change. */
export const WORTHWHILE = 0.03;
/** A scaler that aims at the goal lands on either side of it. The verdict says so when it is over. */
const NEAR = 1.1;
/** For clearly better service, a run may cost this much more than today. */
const NO_DEARER = 0.01;
/** Service is clearly better with under this share of the misses, if there were enough to matter. */
const [CLEARLY_FEWER, FEW] = [2 / 3, 0.0005];

export const meets = ({ unserved, replicas }: Point, aim: Omit<Aim, 'words'>): boolean =>
  unserved <= NEAR * aim.unserved && replicas <= (aim.replicas ?? Infinity);

const servesBetter = (run: Point, other: Point): boolean =>
  other.unserved > FEW && run.unserved < CLEARLY_FEWER * other.unserved;

/** The cheapest plain alternative for a service, unless prescale would win by serving better where another serves as well. */
export function strongest<Plain>(
  cheapestFor: (unserved: number) => Plain,
  pointOf: (plain: Plain) => Point,
  ours: Point,
  unserved: number,
): Plain {
  const cheapest = cheapestFor(unserved);
  const dearer = ours.replicas / pointOf(cheapest).replicas - 1;
  if (dearer < 0 || dearer >= WORTHWHILE || !servesBetter(ours, pointOf(cheapest))) return cheapest;
  const alike = cheapestFor(Math.min(unserved, Math.max(FEW, ours.unserved / CLEARLY_FEWER)));
  return pointOf(alike).replicas <= ours.replicas ? alike : cheapest;
}

/** Which of the runs to have. One that is `ruledOut` is never chosen. */
export function choose(
  { today, ours, plain }: Required<Comparison>,
  aim: Aim,
  ruledOut: readonly Run[] = [],
): { kind: Exclude<Kind, 'too-short'>; run: Run } {
  const costOf = (run: Run): number => (meets(run, aim) && !ruledOut.includes(run) ? outlay(run) : Infinity);
  const beats = (run: Run, other: Run, by: number, dearer: number): boolean =>
    costOf(run) < (1 - by) * costOf(other) || (costOf(run) < (1 + dearer) * outlay(other) && servesBetter(run, other));

  const [oursGains, plainGains] = [ours, plain].map((run) => beats(run, today, WORTHWHILE, NO_DEARER));
  // The plain alternative knew the period in advance, so prescale needs no margin over it.
  if (oursGains && (!plainGains || beats(ours, plain, 0, WORTHWHILE)))
    return { kind: outlay(ours) < (1 - WORTHWHILE) * outlay(today) ? 'saves' : 'serves', run: ours };
  if (plainGains) return { kind: 'retune', run: plain };
  if (meets(today, aim) || ruledOut.some((run) => meets(run, aim))) return { kind: 'keep', run: today };

  const allowed = [ours, plain].filter((run) => !ruledOut.includes(run) && run.replicas <= (aim.replicas ?? Infinity));
  const unserved = Math.min(...allowed.map((run) => run.unserved));
  const [nearest] = allowed.filter((run) => meets(run, { unserved })).sort((a, b) => outlay(a) - outlay(b));
  const isCheaper = nearest && nearest.unserved <= today.unserved && outlay(nearest) < (1 - WORTHWHILE) * outlay(today);
  return { kind: 'unmet', run: nearest && (isCheaper || servesBetter(nearest, today)) ? nearest : today };
}
