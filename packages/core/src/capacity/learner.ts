import type { LatencyLimits } from '../contracts/servers.js';
import type { LearnedCapacity, Strain } from '../frame/learned-capacity.js';
import { MINUTE_MS, SECOND_MS } from '../time/duration.js';
import { calibrate, type Calibration, excessOf, UNCALIBRATED } from './calibration.js';
import { type Edge, findEdge, missedPast } from './find-edge.js';
import { batchAt, costOf, rateAt } from './formula.js';
import { faded, highestTried, minutesFrom, type MissRecord, note } from './miss-record.js';
import { missedShare } from './misses.js';
import { presentMix } from './mix.js';
import { fitReplica, type ReplicaFit, replicaOf, sizeOf, type Watched } from './replica-fit.js';

/** At its capacity, a replica misses this share of the goal. The rest is for the surprises of the demand. */
const AIM = 0.8;
const [LEAST_AIM, MOST_AIM] = [1e-4, 0.2];
/** A load has been tried once it has been reached for this long. Before the first has, the count is held. */
const TRIED_MINUTES = 4;
const REVIEW_MINUTES = 15;
const HALF_LIFE_MINUTES = 3 * 1440;
/** The capacity is this many deviations below the edge. */
const CAUTION = 0.5;
/** A step beyond what was tried is at least this large, and grows by the second with hours of good service there. */
const [LEAST_STEP, PATIENT_STEP, PATIENCE_MINUTES] = [1.05, 0.25, 240];
/** So many minutes' worth of requests that miss unexpectedly say that the server has changed. */
const SURPRISE_MINUTES = 6;
const KEPT_AFTER_SURPRISE = 0.25;

const safeLoad = ({ at, doubt }: Edge): number => at - CAUTION * doubt;

/** All that is known of a workload's replicas. Loads are logarithms of work a second, at the first release's pace. */
export type Knowledge = {
  fit?: ReplicaFit;
  record: MissRecord;
  edge?: Edge;
  /** Minutes since the edge was found. */
  unreviewed: number;
  surprise: number;
  calibration: Calibration;
  /** The load of an overload that is ending, and for how many more minutes its misses may still be counted. */
  aftermath?: { readonly load: number; readonly minutes: number };
};

export const blank = (fit?: ReplicaFit): Knowledge => ({
  fit,
  record: [],
  unreviewed: 0,
  surprise: 0,
  calibration: UNCALIBRATED,
});

/** What one replica serves. `size` is the work of one request now, and `capacity` is in work a second. */
export interface Estimate {
  readonly size: number;
  readonly capacity: number;
  readonly learned: LearnedCapacity;
  readonly strain: Strain;
}

/**
 * Learns what one replica serves within an objective. The formula weighs the requests and follows releases, the misses
 * at each load say where the limit is, and no load is relied on that is more than a step above those that were tried.
 */
export class Learner {
  private readonly aim: number;

  constructor(
    private readonly limits: LatencyLimits,
    goal: number,
    readonly known: Knowledge = blank(),
  ) {
    this.aim = Math.max(LEAST_AIM, Math.min(MOST_AIM, AIM * goal));
  }

  learn(report: Watched): void {
    const { known, limits } = this;
    const fit = (known.fit = fitReplica(known.fit, report, limits));
    const missed = missedShare(report, limits);
    if (!fit || missed === undefined || !(fit.rate > 0)) return;
    const { minutes, finished, aborted = 0 } = report;
    const load = this.loadAt(fit, fit.rate);
    this.compare(fit, report, missed);
    if (this.isAftermath(fit, load, missed, minutes)) return;
    const requests = ((finished + aborted) * minutes * MINUTE_MS) / SECOND_MS;
    note(known.record, load, minutes, requests, missed);
    known.unreviewed += minutes;
    const isSurprised = this.watchForSurprise(load, missed, Math.min(minutes, requests / 10));
    if (isSurprised) known.record = faded(known.record, KEPT_AFTER_SURPRISE);
    if (isSurprised || known.unreviewed >= (known.edge ? REVIEW_MINUTES : TRIED_MINUTES)) this.review(fit);
  }

  get estimate(): Estimate | undefined {
    const { fit, edge, record } = this.known;
    if (!fit || !edge || record.length === 0) return undefined;
    const [safe, reachable] = [safeLoad(edge), this.reachable(fit)];
    const size = sizeOf(fit, this.limits);
    const requestsAt = (load: number): number => Math.exp(load) / fit.slowdown / size;
    const requestsPerSecond = requestsAt(Math.min(safe, reachable));
    const limit = reachable < safe ? 'untried' : costOf(replicaOf(fit), presentMix(fit.mixes), this.limits).limit;
    const low = Math.min(requestsPerSecond, requestsAt(edge.at - 1.645 * edge.doubt));
    const { incurable } = edge;
    return {
      size,
      capacity: size * requestsPerSecond,
      learned: { requestsPerSecond, limit, likely: [low, requestsAt(edge.at + 1.645 * edge.doubt)], incurable },
      strain: {
        atCapacity: this.aim,
        steepness: 1 / edge.width,
        incurable,
        excess: excessOf(this.known.calibration, this.aim),
      },
    };
  }

  private loadAt(fit: ReplicaFit, rate: number): number {
    return Math.log(rate * SECOND_MS * sizeOf(fit, this.limits) * fit.slowdown);
  }

  private compare(fit: ReplicaFit, { arrived, replicas, minutes }: Watched, missed: number): void {
    const { known, aim } = this;
    if (!known.edge) return;
    const { width, incurable } = known.edge;
    const need = Math.exp(this.loadAt(fit, arrived / SECOND_MS) - safeLoad(known.edge));
    const strain = { atCapacity: aim, steepness: 1 / width, incurable };
    known.calibration = calibrate(known.calibration, { requests: arrived, missed, need, replicas, minutes }, strain);
  }

  private review(fit: ReplicaFit): void {
    const { known } = this;
    known.record = faded(known.record, 0.5 ** (known.unreviewed / HALF_LIFE_MINUTES));
    known.unreviewed = 0;
    if (known.record.length === 0) return;
    const guess = this.loadAt(fit, 1 / costOf(replicaOf(fit), fit.usual.mix, this.limits).ms) + this.toUsual(fit);
    const around = Math.min(guess, highestTried(known.record, TRIED_MINUTES) + 0.5);
    known.edge = findEdge(known.record, guess, around, this.aim);
  }

  private toUsual(fit: ReplicaFit): number {
    return Math.log(fit.usual.size / sizeOf(fit, this.limits));
  }

  /** A cap that no metric shows is felt by a batch's swings before its mean gets there, so a step is within those. */
  private reachable(fit: ReplicaFit): number {
    const [{ record }, replica, mix] = [this.known, replicaOf(fit), presentMix(fit.mixes)];
    const tried = highestTried(record, TRIED_MINUTES);
    const rate = Math.exp(tried - this.loadAt(fit, 1));
    const batch = batchAt(replica, mix, rate);
    const step = Math.max(LEAST_STEP, rateAt(replica, mix, batch + 0.7 * Math.sqrt(batch) + 0.25) / rate);
    const patience = Math.min(1, minutesFrom(record, tried - 0.1) / PATIENCE_MINUTES);
    return tried + Math.log(step * (1 + PATIENT_STEP * patience));
  }

  /** Requests that waited in an overload end after it, and say nothing of the load at which they do. */
  private isAftermath(fit: ReplicaFit, load: number, missed: number, minutes: number): boolean {
    const { known } = this;
    const { aftermath } = known;
    if (aftermath && aftermath.minutes > 0 && load < aftermath.load - 0.1) {
      known.aftermath = { load: aftermath.load, minutes: aftermath.minutes - minutes };
      return true;
    }
    const lastsMs = 4 * presentMix(fit.mixes).steps * replicaOf(fit).costs.stepMs;
    known.aftermath =
      missed > 0.2 + (known.edge?.incurable ?? 0) ? { load, minutes: 2 + lastsMs / MINUTE_MS } : undefined;
    return false;
  }

  private watchForSurprise(load: number, missed: number, minutes: number): boolean {
    const { known, aim } = this;
    if (!known.edge) return false;
    const { at, width, incurable } = known.edge;
    const allowed = 2 * (incurable + missedPast(load - at, width, aim)) + 2 * aim + 0.03;
    known.surprise = Math.max(0, known.surprise + minutes * (missed - Math.min(1, allowed)));
    if (known.surprise < SURPRISE_MINUTES) return false;
    known.surprise = 0;
    return true;
  }
}
