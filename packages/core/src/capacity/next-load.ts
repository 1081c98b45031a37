import type { LatencyLimits } from '../contracts/servers.js';
import { batchAt, cliffOf, rateAt } from './formula.js';
import { highestTried, minutesFrom, type MissRecord } from './miss-record.js';
import { presentMix } from './mix.js';
import { loadAt, type ReplicaFit, replicaOf } from './replica-fit.js';

/** A load has been tried once it has been reached for this long. Until the first has, the count is held. */
export const TRIED_MINUTES = 4;
/** A batch swings by the root of its size, and so feels a cap that no metric shows before its mean gets there. */
const SWINGS_A_STEP = 0.7;
/** Any server can run one request for this share of the time. */
const SURE_BATCH = 0.25;
const [LEAST_STEP, MOST_STEP] = [1.05, 1.4];
/** One replica fewer is a large step for a small fleet, so a step grows by up to this share over hours near the top. */
const [PATIENT_STEP, PATIENCE_MINUTES, NEAR] = [0.25, 240, 0.1];
const USUAL_SHARE = 0.3;

/** The highest load that may be relied on: a small step past what has been tried, and never towards a cliff in sight. */
export function nextLoad(
  record: MissRecord,
  fit: ReplicaFit,
  limits: LatencyLimits,
  replicas: number,
): { load: number; isCliff: boolean } {
  const [replica, mix, tried] = [replicaOf(fit), presentMix(fit.mixes), highestTried(record, TRIED_MINUTES)];
  const rate = Math.exp(tried - loadAt(fit, limits, 1));
  const batch = batchAt(replica, mix, rate);
  const larger = Math.max(SURE_BATCH, Math.min(MOST_STEP * batch, batch + SWINGS_A_STEP * Math.sqrt(batch)));
  const step = Math.max(LEAST_STEP, rateAt(replica, mix, larger) / rate);
  const patience = Math.min(1, minutesFrom(record, tried - NEAR) / PATIENCE_MINUTES);
  // A load that is served for much of the time is no cliff, whatever a gauge says.
  const usual = highestTried(record, USUAL_SHARE * minutesFrom(record, -Infinity));
  const cliff = Math.max(usual, loadAt(fit, limits, cliffOf(replica, mix, limits)));
  const stepped = tried + Math.log(step * (1 + Math.min(PATIENT_STEP, 1 / replicas) * patience));
  return { load: Math.min(cliff, stepped), isCliff: cliff < stepped };
}
