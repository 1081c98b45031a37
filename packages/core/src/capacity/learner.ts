import type { LatencyLimits } from '../contracts/servers.js';
import type { LearnedCapacity, Strain } from '../frame/learned-capacity.js';
import { MINUTE_MS, SECOND_MS } from '../time/duration.js';
import { calibrate, type Calibration, excessOf, UNCALIBRATED } from './calibration.js';
import { type Edge, findEdge } from './find-edge.js';
import { costOf, leastRate } from './formula.js';
import {
  faded,
  highestTried,
  lowestFull,
  minutesFrom,
  type MissRecord,
  type Trial,
  withoutQueues,
  withTrial,
} from './miss-record.js';
import { missedShare } from './misses.js';
import { isStreamed, presentMix, servedIn, streams } from './mix.js';
import { nextLoad, TRIED_MINUTES } from './next-load.js';
import { believedCost, type Relief, watchRelief } from './relief.js';
import { fitReplica, isQueueing, loadAt, type ReplicaFit, replicaOf, sizeOf, type Watched } from './replica-fit.js';
import { MISSED_MINUTES, NO_SURPRISE, SPARED_MINUTES, type Surprise, watchForSurprise } from './surprise.js';

/** At its capacity, a replica just meets the goal. No record could tell a stricter one from the first of these. */
const [LEAST_AIM, MOST_AIM] = [1e-4, 0.2];
/** The edge is looked for anew when the record has grown by this share, within these bounds in minutes. */
const [REVIEW_SHARE, SOONEST_REVIEW, LATEST_REVIEW] = [0.04, 15, 60];
const HALF_LIFE_MINUTES = 3 * 1440;
/** What the record still counts for once the servers have changed for the worse, and for the better. */
const [MINUTES_AFTER_CHANGE, KEPT_WHEN_SPARED] = [10, 0.2];
const SHORT_RECORD_MINUTES = 180;
/** A share of misses that says a replica was overloaded, and a fall of the load that says it no longer is. */
const [OVERLOADED, RELIEVED] = [0.2, 0.1];
/** However long the record, the capacity is no surer than this, as the mix is known only by its means. */
const LEAST_DOUBT = 0.05;
/** Short of a cliff that the record has not met, this share of the goal is taken to miss, and soon everything. */
const [CLIFF_SHARE, CLIFF_STEEPNESS] = [0.2, 50];
/** A change of pace by this logarithm, which is twofold, is more than servers swing by themselves. */
const RELEASE = 0.7;
/** A report of twice the load at which misses begin, with no queue to show for it, is wild until it has lasted. */
const [WILD, WILD_MINUTES] = [0.7, 10];

/** All that is known of a workload's replicas. */
export type Knowledge = {
  fit?: ReplicaFit;
  /** In the last report. */
  replicas?: number;
  record: MissRecord;
  edge?: Edge;
  /** Minutes since the edge was found. */
  unreviewed: number;
  /** The fit's, as of the last release. */
  slowdown: number;
  surprise: Surprise;
  calibration: Calibration;
  /** Of the size of a request, and of the slowdown. */
  relief?: { readonly size: Relief; readonly pace: Relief; readonly rate: number };
  /** For how long the reports have been wild. */
  wildMinutes?: number;
  /** The load of an overload, and for how many more minutes its requests may still be ending. */
  aftermath?: { readonly load: number; readonly minutes: number };
};

export function blank(fit?: ReplicaFit): Knowledge {
  return {
    fit,
    record: [],
    edge: undefined,
    unreviewed: 0,
    slowdown: 1,
    surprise: NO_SURPRISE,
    calibration: UNCALIBRATED,
  };
}

/** What one replica serves. `capacity` is in work a second. */
export interface Estimate {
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
    this.aim = Math.max(LEAST_AIM, Math.min(MOST_AIM, goal));
  }

  learn(report: Watched): void {
    const { known, limits } = this;
    // The first requests may have been probes of one token, which are no measure of the others.
    if (known.fit && !isStreamed(known.fit.usual.mix) && streams(report)) Object.assign(known, blank());
    known.wildMinutes = this.isWild(report) ? (known.wildMinutes ?? 0) + report.minutes : 0;
    if (known.wildMinutes > 0 && known.wildMinutes < WILD_MINUTES) return;
    const fit = (known.fit = fitReplica(known.fit, report, limits, () => this.claimed));
    const missed = missedShare(report, limits);
    known.replicas = report.replicas;
    if (fit && known.edge) this.watchCosts(fit, report);
    if (!fit || missed === undefined || !(fit.rate > 0)) return;
    const { minutes, arrived, finished, aborted = 0, replicas } = report;
    if (known.edge) {
      const need = Math.exp(loadAt(fit, limits, fit.rate * replicas) - known.edge.at);
      const outturn = { requests: arrived, missed, need, replicas, minutes };
      known.calibration = calibrate(known.calibration, outturn, this.strainOf(known.edge));
    }

    const requests = ((finished + aborted) * minutes * MINUTE_MS) / SECOND_MS;
    const trial = {
      load: loadAt(fit, limits, fit.rate),
      minutes,
      requests,
      missed,
      isFull: isQueueing(report, limits),
    };
    if (this.isAftermath(fit, trial)) return;
    const isReleased = this.noticesRelease(fit);
    known.record = withTrial(known.record, trial);
    known.unreviewed += minutes;
    if (this.noticesChange(trial) || isReleased || this.isDue) this.review(fit);
  }

  /** What one request of the present mix counts for as work. */
  get size(): number {
    const { fit, relief } = this.known;
    return fit ? believedCost(relief?.size, sizeOf(fit, this.limits), relief?.rate ?? 0) : 1;
  }

  get estimate(): Estimate | undefined {
    return this.estimateAmong(this.known.replicas ?? 1);
  }

  /** The same, where these replicas are a part of a fleet of so many. */
  estimateAmong(replicas: number): Estimate | undefined {
    const { fit, edge, record, calibration, relief } = this.known;
    if (!fit || !edge || record.length === 0) return undefined;
    const [{ load: next, isCliff }, size] = [nextLoad(record, fit, this.limits, replicas), this.size];
    const slowdown = believedCost(relief?.pace, fit.slowdown, relief?.rate ?? 0);
    const requestsAt = (load: number): number => Math.exp(load) / slowdown / size;
    const requestsPerSecond = requestsAt(Math.min(edge.at, next));
    const limit =
      next < edge.at && !isCliff ? 'untried' : costOf(replicaOf(fit), presentMix(fit.mixes), this.limits).limit;
    const low = requestsAt(Math.min(edge.low, next, edge.at - LEAST_DOUBT));
    const high = requestsAt(Math.max(edge.high, edge.at + LEAST_DOUBT));
    return {
      capacity: size * requestsPerSecond,
      learned: { requestsPerSecond, limit, likely: [low, high], incurable: edge.incurable },
      strain: {
        ...this.strainOf(edge),
        ...(isCliff && next < edge.at && { atCapacity: CLIFF_SHARE * this.aim, steepness: CLIFF_STEEPNESS }),
        requestMs: fit.requestMs,
        excess: excessOf(calibration, this.aim),
      },
    };
  }

  /** The requests a millisecond at which the record says that misses begin. */
  private get claimed(): number | undefined {
    const { fit, edge } = this.known;
    return fit && edge && Math.exp(edge.at - loadAt(fit, this.limits, 1));
  }

  /** No replica gets through far more than it can, so such a report is more likely of a counter that jumped. */
  private isWild(report: Watched): boolean {
    const { known, limits } = this;
    const { fit, edge } = known;
    if (!fit || !edge) return false;
    const { arrived, finished, replicas } = report;
    const rate = isQueueing(report, limits) ? finished : Math.max(arrived, finished);
    const size = sizeOf(fit, limits, servedIn(report, isStreamed(fit.usual.mix))?.mix);
    return Math.log((rate / replicas) * size * fit.slowdown) > edge.at + WILD;
  }

  private watchCosts(fit: ReplicaFit, { arrived: rate, minutes }: Watched): void {
    const { relief } = this.known;
    const size = watchRelief(relief?.size, sizeOf(fit, this.limits), rate, minutes);
    this.known.relief = { size, pace: watchRelief(relief?.pace, fit.slowdown, rate, minutes), rate };
  }

  private get isDue(): boolean {
    const { edge, record, unreviewed, surprise } = this.known;
    if (unreviewed < (edge ? SOONEST_REVIEW : TRIED_MINUTES)) return false;
    return surprise.missed > 0 || unreviewed >= Math.min(LATEST_REVIEW, REVIEW_SHARE * minutesFrom(record, -Infinity));
  }

  private strainOf({ width, incurable }: Edge): Strain {
    return { atCapacity: this.aim, steepness: 1 / width, incurable };
  }

  private review(fit: ReplicaFit): void {
    const { known, limits } = this;
    known.record = faded(known.record, 0.5 ** (known.unreviewed / HALF_LIFE_MINUTES));
    known.unreviewed = 0;
    if (known.record.length === 0) return;
    const [{ record }, replica, mix] = [known, replicaOf(fit), presentMix(fit.mixes)];
    const guess = loadAt(fit, limits, 1 / costOf(replica, mix, limits).ms);
    const least = Math.min(loadAt(fit, limits, leastRate(replica, mix)), lowestFull(record) - 1);
    known.edge = findEdge(record, { guess, tried: highestTried(record, TRIED_MINUTES), least }, this.aim);
  }

  /** Requests that waited in an overload end after it, and say nothing of the load at which they do. */
  private isAftermath(fit: ReplicaFit, { load, missed, minutes }: Trial): boolean {
    const { known } = this;
    const { aftermath, edge } = known;
    if (aftermath && aftermath.minutes > 0 && load < aftermath.load - RELIEVED) {
      known.aftermath = { load: aftermath.load, minutes: aftermath.minutes - minutes };
      return true;
    }
    const longRequestMs = 4 * presentMix(fit.mixes).steps * replicaOf(fit).costs.stepMs;
    const isOverloaded = missed > OVERLOADED + (edge?.incurable ?? 0);
    known.aftermath = isOverloaded ? { load, minutes: 2 + longRequestMs / MINUTE_MS } : undefined;
    return false;
  }

  /** The queues of a release's first minutes were put down to the wrong load, and those of one that is gone mean nothing. */
  private noticesRelease({ slowdown }: ReplicaFit): boolean {
    const { known } = this;
    if (!known.edge) known.slowdown = slowdown;
    if (Math.abs(Math.log(slowdown / known.slowdown)) < RELEASE) return false;
    Object.assign(known, { slowdown, record: withoutQueues(known.record), surprise: NO_SURPRISE });
    return true;
  }

  /** When the misses are no longer what they were, the record gives way to the new ones. */
  private noticesChange(trial: Trial): boolean {
    const { known } = this;
    const { edge, calibration, record } = known;
    if (!edge) return false;
    const { missed, spared, before } = (known.surprise = watchForSurprise(
      known.surprise,
      trial,
      { edge, calibration },
      this.aim,
    ));
    if (spared >= SPARED_MINUTES)
      Object.assign(known, { surprise: NO_SURPRISE, record: faded(record, KEPT_WHEN_SPARED) });
    if (missed < MISSED_MINUTES) return spared >= SPARED_MINUTES;
    const minutes = minutesFrom(record, -Infinity);
    known.surprise = NO_SURPRISE;
    // A short record is soon outweighed, and misses that go on have to be seen at several loads to be known as incurable.
    if (minutes < SHORT_RECORD_MINUTES) return true;
    const little = faded(record, MINUTES_AFTER_CHANGE / minutes);
    const again = { ...trial, minutes: missed, requests: (missed * trial.requests) / trial.minutes };
    Object.assign(known, { calibration: before!.calibration, record: withTrial(little, again) });
    return true;
  }
}
