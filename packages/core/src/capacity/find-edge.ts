import type { MissRecord } from './miss-record.js';

/** Where the misses begin. Loads are logarithms. */
export type Edge = {
  /** The load at which the misses that load causes come to the aim. */
  readonly at: number;
  /** The standard deviation of that. */
  readonly doubt: number;
  /** Around there, the odds of a miss grow by a factor of e for each such rise of the load. */
  readonly width: number;
  /** The share that misses at any load. */
  readonly incurable: number;
};

/** From the cliff of a large batch to the slope of long prompts. What rises more gently is not worth chasing. */
const WIDTHS = [0.02, 0.03, 0.045, 0.065, 0.09, 0.13, 0.19];
const [PLACES, SPACING] = [81, 0.025];
/** How far off the formula usually is, and how often it is simply wrong. */
const [FORMULA_DOUBT, FORMULA_WRONG] = [0.15, 0.03];
/** Misses are blamed on the load, unless the record is this much likelier without, as a logarithm. */
const INCURABLE_DOUBT = 2;
const TINY = 1e-9;

export const logit = (share: number): number => Math.log(share / (1 - share));

/** The share that misses because of a load that is this far past the edge. */
export const missedPast = (past: number, width: number, aim: number): number =>
  1 / (1 + Math.exp(-logit(aim) - past / width));

/** Weighs every edge within reach of `around` by the formula's `guess` and by how well it explains the record. */
export function findEdge(record: MissRecord, guess: number, around: number, aim: number): Edge {
  const candidates: (Edge & { score: number })[] = [];
  const first = Math.round(around / SPACING) - (PLACES - 1) / 2;
  for (const width of WIDTHS) {
    // The odds at each bin, which one factor moves from each place to the next.
    const odds = record.map(({ at }) => Math.exp(Math.min(600, logit(aim) + (at - first * SPACING) / width)));
    const factor = Math.exp(-SPACING / width);
    for (let place = 0, scale = 1; place < PLACES; place++, scale *= factor) {
      const at = (first + place) * SPACING;
      const incurable = incurableBelow(at, record, odds, scale);
      const prior = Math.log(Math.exp(-0.5 * ((at - guess) / FORMULA_DOUBT) ** 2) + FORMULA_WRONG);
      const score = prior + likelihood(record, odds, scale, incurable) - INCURABLE_DOUBT * Math.min(1, incurable / aim);
      candidates.push({ at, doubt: 0, width, incurable, score });
    }
  }
  const best = Math.max(...candidates.map(({ score }) => score));
  const likely = candidates.filter(({ score }) => score > best - 12);
  const weights = likely.map(({ score }) => Math.exp(score - best));
  const total = weights.reduce((sum, weight) => sum + weight);
  const mean = (of: (edge: Edge) => number): number =>
    likely.reduce((sum, edge, i) => sum + weights[i]! * of(edge), 0) / total;
  const at = mean((edge) => edge.at);
  return {
    at,
    doubt: Math.sqrt(mean((edge) => (edge.at - at) ** 2)),
    width: Math.exp(mean(({ width }) => Math.log(width))),
    incurable: mean(({ incurable }) => incurable),
  };
}

function incurableBelow(edge: number, record: MissRecord, odds: readonly number[], scale: number): number {
  let [requests, unexplained] = [TINY, 0];
  for (let i = 0; i < record.length && record[i]!.at < edge; i++) {
    requests += record[i]!.requests;
    unexplained += record[i]!.missed - record[i]!.requests * odds[i]! * scale;
  }
  return Math.max(0, unexplained / requests);
}

/** Poisson's, which does not mind that some requests get through an overload. */
function likelihood(record: MissRecord, odds: readonly number[], scale: number, incurable: number): number {
  let sum = 0;
  for (let i = 0; i < record.length; i++) {
    const { requests, missed } = record[i]!;
    const share = 1 - (1 - incurable) / (1 + odds[i]! * scale) + TINY;
    sum += (missed > 0 ? missed * Math.log(share) : 0) - requests * share;
  }
  return sum;
}
