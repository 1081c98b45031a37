import { mostIncurableIn } from './incurable.js';
import type { MissRecord } from './miss-record.js';

/** Where the misses begin. Loads are logarithms. */
export type Edge = {
  /** The load at which the misses that load causes come to the aim. */
  readonly at: number;
  /** It is between these, nine times in ten. */
  readonly low: number;
  readonly high: number;
  /** Around there, the odds of a miss grow by a factor of e for each such rise of the load. */
  readonly width: number;
  /** The share that misses at any load. */
  readonly incurable: number;
};

/** What is known of the edge beside the record. */
export interface Bearings {
  /** Where the formula puts it. */
  readonly guess: number;
  /** The highest load that has been tried. */
  readonly tried: number;
  /** Below this a replica is mostly idle, so what it misses there is not for want of replicas. */
  readonly least: number;
}

type Candidate = { place: number; width: number; incurable: number; score: number };

/** From the cliff of a large batch to the slope of long prompts. What rises more gently is not worth chasing. */
const WIDTHS = [0.02, 0.03, 0.045, 0.065, 0.09, 0.13, 0.18, 0.25, 0.36, 0.5];
const [PLACES, SPACING, BEYOND_TRIED] = [81, 0.025, 0.5];
/** The edge is taken to be so low that it has only this chance of being lower. */
const CAUTION = 0.3;
/** How far off the formula usually is, and how often it is simply wrong. */
const [FORMULA_DOUBT, FORMULA_WRONG] = [0.15, 0.03];
/** Misses are blamed on the load, unless the record is this much likelier without, as a logarithm. */
const INCURABLE_DOUBT = 2;
/** A load at which this share misses counts half. What happens far past the edge says little of where it is. */
const FAR_PAST = 0.05;
const [TINY, NEGLIGIBLE] = [1e-9, 12];

const logit = (share: number): number => Math.log(share / (1 - share));

/** The share of requests that miss at a load. */
export const missedAt = ({ at, width, incurable }: Edge, load: number, aim: number): number =>
  1 - (1 - incurable) / (1 + Math.exp(logit(aim) + (load - at) / width));

/** Weighs each edge within reach by the formula's guess, and by how well it explains the record. */
export function findEdge(record: MissRecord, { guess, tried, least }: Bearings, aim: number): Edge {
  const lowest = Math.max(least, Math.min(guess, tried + BEYOND_TRIED) - (SPACING * (PLACES - 1)) / 2);
  const first = Math.round(lowest / SPACING);
  const mostIncurable = mostIncurableIn(record, least);
  const weights = record.map(({ requests, missed }) => 1 / (1 + missed / requests / FAR_PAST));
  const candidates: Candidate[] = [];
  for (const width of WIDTHS) {
    // The odds at each bin, which one factor moves from each place to the next.
    const odds = record.map(({ at }) => Math.exp(Math.min(600, logit(aim) + (at - first * SPACING) / width)));
    const factor = Math.exp(-SPACING / width);
    for (let place = 0, scale = 1; place < PLACES; place++, scale *= factor) {
      const at = (first + place) * SPACING;
      const incurable = mostIncurable && Math.min(mostIncurable, unexplainedBelow(at, record, odds, scale));
      const prior = Math.log(Math.exp(-0.5 * ((at - guess) / FORMULA_DOUBT) ** 2) + FORMULA_WRONG);
      let score = prior - INCURABLE_DOUBT * Math.min(1, incurable / aim);
      for (let i = 0; i < record.length; i++) {
        const { requests, missed } = record[i]!;
        const share = 1 - (1 - incurable) / (1 + odds[i]! * scale) + TINY;
        // Poisson's likelihood, which does not mind that some requests get through an overload.
        score += weights[i]! * ((missed > 0 ? missed * Math.log(share) : 0) - requests * share);
      }
      candidates.push({ place, width, incurable, score });
    }
  }
  return summarize(candidates, first);
}

function summarize(candidates: readonly Candidate[], first: number): Edge {
  const best = Math.max(...candidates.map(({ score }) => score));
  const weights = new Float64Array(PLACES);
  let [total, logWidth, incurable] = [0, 0, 0];
  for (const one of candidates.filter(({ score }) => score > best - NEGLIGIBLE)) {
    const weight = Math.exp(one.score - best);
    weights[one.place]! += weight;
    total += weight;
    logWidth += weight * Math.log(one.width);
    incurable += weight * one.incurable;
  }
  function quantile(share: number): number {
    let [place, left] = [0, share * total];
    while (left > weights[place]!) left -= weights[place++]!;
    return (first + place - 0.5 + left / weights[place]!) * SPACING;
  }
  const [at, low, high] = [quantile(CAUTION), quantile(0.05), quantile(0.95)];
  return { at, low, high, width: Math.exp(logWidth / total), incurable: incurable / total };
}

/** The share of misses up to an edge that its slope does not account for. */
function unexplainedBelow(edge: number, record: MissRecord, odds: readonly number[], scale: number): number {
  let [requests, unexplained] = [TINY, 0];
  for (let i = 0; i < record.length && record[i]!.at < edge + SPACING; i++) {
    const bin = record[i]!;
    requests += bin.requests;
    unexplained += bin.missed - bin.queued - bin.requests * odds[i]! * scale;
  }
  return Math.max(0, unexplained / requests);
}
