import type { LatencyLimits, ServerReport } from '../contracts/servers.js';
import { MINUTE_MS, SECOND_MS } from '../time/duration.js';
import { costOf, type Replica } from './formula.js';
import { missedShare } from './misses.js';
import {
  between,
  firstMixes,
  isStreamed,
  type Mix,
  type MixTracker,
  presentMix,
  servedIn,
  streams,
  trackMix,
} from './mix.js';
import { occupancyOf, type Room, UNKNOWN_ROOM, watchRoom } from './room.js';
import { costsOf, firstFit, refit, slowedBy, type StepFit, type Throughput } from './step-fit.js';

/** The formula, fitted to one workload's replicas and to the requests that they get. */
export type ReplicaFit = {
  readonly steps: StepFit;
  readonly room: Room;
  readonly mixes: MixTracker;
  /** The requests a millisecond that a replica has been given, over the time that one takes. */
  readonly rate: number;
  readonly requestMs: number;
  /** The workload's usual request, what that counts for as work, and how many minutes it is the mean of. */
  readonly usual: { readonly mix: Mix; readonly size: number; readonly minutes: number };
  /** How much more of a replica the same work takes than at first, through releases. */
  readonly slowdown: number;
};

/** A report that says how many replicas it is of, with the minutes that it stands for. */
export type Watched = ServerReport & { readonly replicas: number; readonly minutes: number };

const USUAL_MINUTES = 3 * 1440;
/** A replica that has had a queue all along has shown what it can do, and a little more is already too much. */
const PAST_THROUGHPUT = 1.1;
/** When next to nothing finishes, the ratio to what arrives says little more than that. */
export const MOST_OVERLOAD = 3;
const MOST_LOAD = 0.99;
/** A full replica that finishes under this share of its capacity is slower than the fit, which then gives way at this rate. */
const [REFUTED, SLOWED_A_MINUTE] = [0.7, 0.75];

/** Where a step gives several tokens, as with speculative decoding, each of them costs a part of it. */
export function replicaOf({ steps, room }: Pick<ReplicaFit, 'steps' | 'room'>): Replica {
  const [{ stepMs, promptTokenMs, outputTokenMs, contextTokenMs }, part] = [costsOf(steps), occupancyOf(room)];
  const ofTokens = {
    stepMs: part * stepMs,
    outputTokenMs: part * outputTokenMs,
    contextTokenMs: part * contextTokenMs,
  };
  return { costs: { promptTokenMs, ...ofTokens }, room };
}

/** Whether requests have waited for as long as the objective can bear, on average. */
export function isQueueing(report: Watched, limits: LatencyLimits): boolean {
  const { waiting, arrived, finished, replicas } = report;
  // Without a gauge, a queue shows only in far more arriving than finishes, and in the misses that come with that.
  if (waiting === undefined) return arrived > PAST_THROUGHPUT * finished && missedShare(report, limits)! > 0.5;
  const bearableMs = (limits.firstToken ?? limits.latency ?? 10 * SECOND_MS) / 2;
  return waiting >= replicas && waiting > (finished * bearableMs) / SECOND_MS;
}

/**
 * The fit after one more report. It is the same object if the report has nothing to teach. `claimed` gives the requests a
 * millisecond that a replica is thought to serve.
 */
export function fitReplica(
  fit: ReplicaFit | undefined,
  report: Watched,
  limits: LatencyLimits,
  claimed?: () => number | undefined,
): ReplicaFit | undefined {
  const isFull = isQueueing(report, limits);
  const served = servedIn(report, fit ? isStreamed(fit.usual.mix) : streams(report), isFull);
  if (!served) return fit;
  const { replicas, minutes, running, waiting = 0, cacheUse } = report;
  const [arrived, finished] = [report.arrived / replicas / SECOND_MS, report.finished / replicas / SECOND_MS];
  const { gapMs = 0 } = served;
  const given = isFull ? Math.min(arrived, Math.max(PAST_THROUGHPUT * finished, arrived / MOST_OVERLOAD)) : arrived;
  function throughputAt(rate: number): Throughput {
    const { prompt, steps, context } = served!.mix;
    // What is running says at once what the requests that finish say only later.
    const stepRate = running && context > 0 ? running / replicas / gapMs : rate * steps;
    return [rate * prompt, stepRate, stepRate * context, 1 / gapMs];
  }
  if (!fit) return gapMs > 0 ? firstReplicaFit(served.mix, given, throughputAt(finished)) : undefined;

  const before = replicaOf(fit);
  const mixes = trackMix(fit.mixes, served.mix, minutes, (one) => costOf(before, one, limits).ms);
  const mix = presentMix(mixes);
  const usual = nextUsual(fit.usual, mix, minutes, (one) => costOf(before, one, limits).ms);
  if (!(gapMs > 0)) return { ...fit, mixes, usual, rate: given };
  const requestMs = mix.steps * gapMs;
  const rate = fit.rate + (1 - Math.exp((-minutes * MINUTE_MS) / requestMs)) * (given - fit.rate);
  const worked = isFull ? finished : rate;
  // Where the whole answer is all that is timed, a queue is in that time too, and would pass for a slow server.
  // What a full replica finishes still shows whether it is as fast as was thought.
  const steps =
    isFull && !isStreamed(mix)
      ? slowedBy(fit.steps, finished < REFUTED * (claimed?.() ?? 0) ? SLOWED_A_MINUTE ** minutes : 1)
      : refit(fit.steps, throughputAt(worked), minutes);

  const costAt = ({ level }: StepFit): number =>
    costOf(replicaOf({ steps: { ...steps, level }, room: fit.room }), mix, limits).ms;
  const slowdown = (fit.slowdown * costAt(steps)) / costAt(fit.steps);
  if (running === undefined) return { ...fit, steps, mixes, rate, requestMs, usual, slowdown };
  const room = watchRoom(fit.room, {
    ...{ running: running / replicas, waiting: waiting / replicas, cacheUse, mix, minutes },
    accounted: worked * mix.steps * gapMs,
    load: Math.max(0, Math.min(MOST_LOAD, 1 - costsOf(steps).stepMs / gapMs)),
  });
  return { steps, room, mixes, rate, requestMs, usual, slowdown };
}

function firstReplicaFit(mix: Mix, rate: number, seen: Throughput): ReplicaFit {
  const [steps, mixes] = [firstFit(seen), firstMixes(mix)];
  return { steps, room: UNKNOWN_ROOM, mixes, rate, requestMs: 0, usual: { mix, size: 1, minutes: 0 }, slowdown: 1 };
}

/** The usual request follows the mix slowly, and its size with it, so that the unit of work stays the same. */
function nextUsual(usual: ReplicaFit['usual'], now: Mix, more: number, cost: (mix: Mix) => number): typeof usual {
  const minutes = Math.min(USUAL_MINUTES, usual.minutes + more);
  const mix = between(usual.mix, now, more / minutes);
  return { mix, size: (usual.size * cost(mix)) / cost(usual.mix), minutes };
}

/** What one request of a mix counts for as work. A better fit changes this only as far as the mix is unusual. */
export function sizeOf(fit: ReplicaFit, limits: LatencyLimits, mix = presentMix(fit.mixes)): number {
  const replica = replicaOf(fit);
  return (fit.usual.size * costOf(replica, mix, limits).ms) / costOf(replica, fit.usual.mix, limits).ms;
}

/** A report is of a short window, however long ago the one before it was. */
export const minutesOf = (time: number, before = time - MINUTE_MS): number => Math.min(2, (time - before) / MINUTE_MS);

/** The load of a replica at this rate of the present mix: the logarithm of its work a second, at the first release's pace. */
export const loadAt = (fit: ReplicaFit, limits: LatencyLimits, rate: number): number =>
  Math.log(rate * SECOND_MS * sizeOf(fit, limits) * fit.slowdown);
