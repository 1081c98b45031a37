/** What was seen at one load. Requests are counted as far as they are independent evidence. */
export type Bin = {
  readonly at: number;
  /** Those without a standing queue. */
  readonly minutes: number;
  readonly requests: number;
  readonly missed: number;
  /** The misses while a queue stood, which more replicas would surely have cured. */
  readonly queued: number;
};

/** The misses by the logarithm of a replica's load, in rising order. */
export type MissRecord = readonly Bin[];

/** One report. `missed` is a share. */
export type Trial = { load: number; minutes: number; requests: number; missed: number; isFull: boolean };

const BIN_WIDTH = 0.03;
/** Misses come in clumps, so a minute tells no more than this many requests would by themselves. */
const REQUESTS_A_MINUTE = 10;
const FORGOTTEN_REQUESTS = 0.02;

/** The minutes that a trial counts for, which is fewer if it had few requests. */
export const weightOf = ({ minutes, requests }: Trial): number => Math.min(minutes, requests / REQUESTS_A_MINUTE);

export function withTrial(record: MissRecord, trial: Trial): MissRecord {
  const at = Math.round(trial.load / BIN_WIDTH) * BIN_WIDTH;
  const next = record.findIndex((bin) => bin.at >= at);
  const [i, isKnown] = [next < 0 ? record.length : next, record[next]?.at === at];
  const { minutes = 0, requests = 0, missed = 0, queued = 0 } = isKnown ? record[i]! : {};
  const counted = REQUESTS_A_MINUTE * weightOf(trial);
  return record.toSpliced(i, +isKnown, {
    at,
    minutes: minutes + (trial.isFull ? 0 : Math.min(trial.minutes, counted)),
    requests: requests + counted,
    missed: missed + counted * trial.missed,
    queued: queued + (trial.isFull ? counted * trial.missed : 0),
  });
}

export function faded(record: MissRecord, kept: number): MissRecord {
  return record
    .filter(({ requests }) => kept * requests > FORGOTTEN_REQUESTS)
    .map(({ at, minutes, requests, missed, queued }) => ({
      at,
      minutes: kept * minutes,
      requests: kept * requests,
      missed: kept * missed,
      queued: kept * queued,
    }));
}

/** The highest load that has been reached for this long in all without a queue, or else the lowest of all. */
export function highestTried(record: MissRecord, minutes: number): number {
  let left = minutes;
  return (record.findLast((bin) => (left -= bin.minutes) <= 0) ?? record[0]!).at;
}

/** The lowest load at which a queue has mostly stood. */
export const lowestFull = (record: MissRecord): number => record.find(isFull)?.at ?? Infinity;

const isFull = ({ requests, queued }: Bin): boolean => queued > requests / 2;

export const withoutQueues = (record: MissRecord): MissRecord =>
  record
    .map((bin) => ({ ...bin, requests: bin.requests - bin.queued, missed: bin.missed - bin.queued, queued: 0 }))
    .filter(({ requests }) => requests > FORGOTTEN_REQUESTS);

export const minutesFrom = (record: MissRecord, load: number): number =>
  record.reduce((sum, { at, minutes }) => (at >= load ? sum + minutes : sum), 0);
