import { MINUTE_MS, SECOND_MS, type ServerReport } from '@prescale/core';
import { replayServing, type ServingSetup } from '@prescale/core/simulate';
import { type Mix, workMs } from './requests.js';

/** What a steady load does to one replica. */
export interface Level {
  /** Requests a second. */
  readonly arrived: number;
  readonly running: number;
  readonly waiting: number;
  readonly cacheUse: number;
  readonly missed: number;
}

/** One replica under rising loads of the mean request. */
export interface LoadTest {
  /** Evenly spaced, from no load to the most that it keeps up with. */
  readonly levels: readonly Level[];
  /** The highest load that meets the goal. If none does, the highest that adds no more than the goal to the misses. */
  readonly limit: Level;
  /** The highest load short of plain overload. */
  readonly brink: Level;
  /** The share that misses even on a quiet replica. */
  readonly incurable: number;
}

const LEVELS = 32;
/** With so many more missing than at the limit, a replica is plainly overloaded. */
const OVERLOADED = 0.1;
const TRIAL = { requests: 6000, settleMinutes: 5, leastMinutes: 10, mostMinutes: 600 };
const MOST_REPLICAS = 50;
const IDLE: Level = { arrived: 0, running: 0, waiting: 0, cacheUse: 0, missed: 0 };
/** The formula is no more than a start, as an engine may guess tokens ahead or have several speeds. */
const SEARCH = { factor: 8, halvings: 7, keptUp: 0.995 };

type Terms = Pick<ServingSetup, 'engine' | 'objective' | 'patienceMs'>;

/** `fleetRate` is the usual requests a second. A larger fleet evens out more of their chance, so it is of that size. */
export function loadTest(terms: Terms, mix: Mix, fleetRate: number, goal: number): LoadTest {
  const formula = SECOND_MS / workMs(terms.engine, mix);
  const speeds = terms.engine.speeds?.length ?? 1;
  const replicas = speeds * Math.min(MOST_REPLICAS, Math.max(1, Math.ceil(fleetRate / formula / speeds)));
  const at = (rate: number): Trial => trial(terms, mix, rate, replicas);
  let [most, tooMany] = [formula / SEARCH.factor, formula * SEARCH.factor];
  for (let round = 0; round < SEARCH.halvings; round++) {
    const rate = Math.sqrt(most * tooMany);
    if (at(rate).keepsUp) most = rate;
    else tooMany = rate;
  }
  const loaded = Array.from({ length: LEVELS }, (_, i) => at((tooMany * (i + 1)) / LEVELS).level);
  const incurable = Math.min(...loaded.slice(0, LEVELS / 4).map(({ missed }) => missed));
  const allowed = incurable > goal ? incurable + goal : goal;
  const lastWithin = (share: number): Level => loaded.findLast(({ missed }) => missed <= share)!;
  const [limit, brink] = [lastWithin(allowed), lastWithin(allowed + OVERLOADED)];
  return { levels: [{ ...IDLE, missed: incurable }, ...loaded], limit, brink, incurable };
}

/** The level nearest to a share of the limit. */
export function levelAt({ levels, limit }: LoadTest, share: number): Level {
  return levels[Math.min(LEVELS, Math.max(1, Math.round(share * levels.indexOf(limit))))]!;
}

interface Trial {
  readonly level: Level;
  readonly keepsUp: boolean;
}

function trial({ engine, objective, patienceMs }: Terms, mix: Mix, rate: number, replicas: number): Trial {
  const wanted = Math.ceil((TRIAL.requests * SECOND_MS) / (rate * MINUTE_MS));
  const minutes = TRIAL.settleMinutes + Math.min(TRIAL.mostMinutes, Math.max(TRIAL.leastMinutes, wanted));
  const trace = { ...mix, start: 0, stepMs: MINUTE_MS, values: new Float64Array(minutes).fill(rate * replicas) };
  const setup = { trace, engine, objective, patienceMs, leadMs: 0, warmupMs: TRIAL.settleMinutes * MINUTE_MS };
  const { reports, score } = replayServing(setup, new Int32Array(minutes).fill(replicas));
  const settled = reports.slice(TRIAL.settleMinutes) as ServerReport[];
  const mean = (key: keyof ServerReport & keyof Level): number =>
    settled.reduce((sum, report) => sum + (report[key] ?? 0), 0) / settled.length;
  const [running, waiting] = [mean('running') / replicas, mean('waiting') / replicas];
  const level = { arrived: rate, running, waiting, cacheUse: mean('cacheUse'), missed: score.missed };
  return { level, keepsUp: score.missedBy.gaveUp < 1 - SEARCH.keptUp && waiting < Math.max(4, running / 2) };
}
