/** What was seen at one load: for how many minutes, and how many requests came and missed, as far as they count. */
export type Bin = { readonly at: number; minutes: number; requests: number; missed: number };

/** The misses by the logarithm of a replica's load, in rising order. Its sums fade, and change in place. */
export type MissRecord = Bin[];

export const BIN_WIDTH = 0.03;
/** Misses come in clumps, so a minute tells no more than this many requests would by themselves. */
const REQUESTS_A_MINUTE = 10;
const FORGOTTEN_MINUTES = 0.02;

export function note(record: MissRecord, logLoad: number, minutes: number, requests: number, share: number): void {
  const at = Math.round(logLoad / BIN_WIDTH) * BIN_WIDTH;
  let i = record.findIndex((bin) => bin.at >= at);
  if (record[i]?.at !== at)
    record.splice((i = i < 0 ? record.length : i), 0, { at, minutes: 0, requests: 0, missed: 0 });
  const [bin, counted] = [record[i]!, Math.min(requests, REQUESTS_A_MINUTE * minutes)];
  bin.minutes += Math.min(minutes, counted);
  bin.requests += counted;
  bin.missed += counted * share;
}

export function faded(record: MissRecord, kept: number): MissRecord {
  return record
    .filter(({ minutes }) => kept * minutes > FORGOTTEN_MINUTES)
    .map(({ at, minutes, requests, missed }) => ({
      at,
      minutes: kept * minutes,
      requests: kept * requests,
      missed: kept * missed,
    }));
}

/** The highest load that has been reached for this long in all, or the lowest if the record is shorter. */
export function highestTried(record: MissRecord, minutes: number): number {
  let left = minutes;
  return (record.findLast((bin) => (left -= bin.minutes) <= 0) ?? record[0]!).at;
}

export const minutesFrom = (record: MissRecord, logLoad: number): number =>
  record.reduce((sum, { at, minutes }) => (at >= logLoad ? sum + minutes : sum), 0);
