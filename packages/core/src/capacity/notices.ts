import type { Notice } from '../contracts/context.js';
import { LATENCY_KINDS, type LatencyLimits, type ServerReport } from '../contracts/servers.js';
import { formatCapacity, formatShare } from '../frame/decision.js';
import type { LearnedCapacity } from '../frame/learned-capacity.js';
import { formatDuration } from '../time/duration.js';
import { coarseLimits } from './misses.js';

/** What has been said of one demand's capacity. */
export type Said = {
  readonly requestsPerSecond?: number;
  readonly isIncurable?: boolean;
  readonly isQueueing?: boolean;
  readonly isMissing?: boolean;
  /** The warnings that the last report with requests in it gave. */
  readonly flaws?: readonly string[];
};

/** One tick of one demand. `missing` is why there is no report, if replicas are ready that should have given one. */
export interface Findings {
  readonly demand: string;
  readonly limits: LatencyLimits;
  readonly goal: number;
  readonly report: ServerReport | undefined;
  readonly missing: string | undefined;
  readonly learned: LearnedCapacity | undefined;
  readonly queueNeeds: number | undefined;
}

/** The mix moves the capacity all day, which is no news until it comes to this factor. */
const NEWS = 1.5;

export function announce(said: Said, findings: Findings): { said: Said; notices: Notice[] } {
  const { demand, limits, goal, report, missing, learned, queueNeeds } = findings;
  const notices: Notice[] = [];
  const say = (level: Notice['level'], code: string, message: string, data?: Notice['data']): number =>
    notices.push({ level, code, message, data: { demand, ...data } });

  if (missing !== undefined && !said.isMissing)
    say('warning', 'servers-missing', `No report from the servers of ${demand}, so nothing is learned: ${missing}`);
  if (queueNeeds !== undefined && !said.isQueueing) {
    const replicas = Math.ceil(queueNeeds);
    say('warning', 'queue-building', `A queue is building, which takes ${replicas} replicas to clear`, { replicas });
  }

  let { requestsPerSecond, isIncurable } = said;
  if (learned && !(Math.abs(Math.log(learned.requestsPerSecond / requestsPerSecond!)) < Math.log(NEWS))) {
    ({ requestsPerSecond } = learned);
    say('info', 'capacity-learned', `A replica serves ${formatCapacity(learned)}`, { requestsPerSecond });
  }
  if (learned) isIncurable = learned.incurable > (isIncurable ? goal / 2 : goal);
  if (isIncurable && !said.isIncurable) {
    const message = `${formatShare(learned!.incurable)} of requests miss the objective at any load, as a prompt does that is too long for it. More replicas would not cure that, and none are added for it`;
    say('warning', 'misses-incurable', message, { share: learned!.incurable });
  }

  const flaws = report && report.finished > 0 ? flawsOf(report, limits) : undefined;
  const fresh = flaws?.filter(({ message }) => !said.flaws?.includes(message)) ?? [];
  for (const { code, message, data } of fresh) say('warning', code, message, data);
  const standing = { isQueueing: queueNeeds !== undefined, isMissing: missing !== undefined };
  const messages = [...(said.flaws ?? []), ...fresh.map(({ message }) => message)];
  return { said: { requestsPerSecond, isIncurable, ...standing, flaws: messages }, notices };
}

/** What keeps a report from showing the misses of an objective exactly. */
export function flawsOf(report: ServerReport, limits: LatencyLimits): Notice[] {
  const unmeasured = LATENCY_KINDS.filter((kind) => limits[kind] !== undefined && !report[kind]?.within?.length);
  const unseen = unmeasured.map((kind): Notice => {
    const message = report[kind]?.meanMs
      ? `The servers report only the mean of ${kind}, so the share that misses that limit is an estimate`
      : `The servers do not report ${kind}, so misses of that limit are not seen`;
    return { level: 'warning', code: 'latency-unmeasured', message, data: { kind } };
  });
  const coarse = coarseLimits(report, limits).map(({ kind, limitMs, belowMs, aboveMs }): Notice => {
    const [limit, below] = [formatDuration(limitMs), formatDuration(belowMs)];
    const place = aboveMs
      ? `between the histogram's bounds of ${below} and ${formatDuration(aboveMs)}`
      : `past the histogram's last bound of ${below}`;
    const message = `The ${kind} of ${limit} lies ${place}, so its misses are an estimate. A limit on a bound is measured exactly`;
    return { level: 'warning', code: 'buckets-coarse', message, data: { kind, limitMs, belowMs, aboveMs } };
  });
  return [...unseen, ...coarse];
}
