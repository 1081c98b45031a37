import type { Bin, MissRecord } from './miss-record.js';

/** Enough requests to tell a share by. */
const FEWEST = 250;
/** Loads that are this far apart differ by a third of the replicas. */
const [FAR, NEAR] = [0.3, 0.2];
/** Misses that grow by no more than this factor over that distance are not the load's doing. */
const FLAT = 1.4;
/** A handful of misses may be chance, so this many standard deviations of them are left out. */
const CHANCE = 1.5;

/**
 * The most that the share of misses which no replicas would cure may be. It is 0 until that has been put to the test:
 * far more replicas have missed about as much, or they have been mostly idle, at the load `least`.
 */
export function mostIncurableIn(record: MissRecord, least: number): number {
  const lightest = firstFew(record);
  if (!lightest) return 0;
  const heavier = firstFew(record.filter(({ at }) => at >= lightest.at + FAR));
  const share = (lightest.missed - lightest.queued) / lightest.requests;
  const isFlat = heavier !== undefined && heavier.missed / heavier.requests <= FLAT * share;
  const sure = Math.max(0, share - (CHANCE * Math.sqrt(lightest.missed)) / lightest.requests);
  return isFlat || lightest.at <= least + NEAR ? Math.min(1, FLAT * sure) : 0;
}

/** The first bins that have enough requests between them, as one at their mean load. */
function firstFew(record: MissRecord): Omit<Bin, 'minutes'> | undefined {
  let [loads, requests, missed, queued] = [0, 0, 0, 0];
  for (const bin of record) {
    loads += bin.at * bin.requests;
    [requests, missed, queued] = [requests + bin.requests, missed + bin.missed, queued + bin.queued];
    if (requests >= FEWEST) return { at: loads / requests, requests, missed, queued };
  }
  return undefined;
}
