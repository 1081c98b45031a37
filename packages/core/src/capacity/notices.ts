import type { Notice } from '../contracts/context.js';
import { LATENCY_KINDS, type LatencyKind, type LatencyLimits, type ServerReport } from '../contracts/servers.js';
import { formatCapacity, formatShare } from '../frame/decision.js';
import type { LearnedCapacity } from '../frame/learned-capacity.js';
import { SECOND_MS } from '../time/duration.js';
import { coarseLimits } from './misses.js';

/** What has been said of one demand's capacity. */
export type Said = {
  readonly requestsPerSecond?: number;
  /** The codes of the warnings that stand. */
  readonly standing?: readonly string[];
  /** What has been found wrong with the reports. Each is said once. */
  readonly flaws?: readonly string[];
  /** For each limit, the reports of finished requests that had no spread for it. -1 once one has. */
  readonly unmeasured?: Readonly<Partial<Record<LatencyKind, number>>>;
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
/** A quiet minute can see answers end and none begin, so it takes several such, or one at this rate, to show what servers lack. */
const [TELLING_REPORTS, TELLING_RATE] = [4, 0.5];
/** A smaller share is not worth a warning, whatever the goal. */
const LEAST_INCURABLE = 1e-4;

const formatLatency = (ms: number): string => (ms < SECOND_MS ? `${ms}ms` : `${ms / SECOND_MS}s`);

export function announce(before: Said, findings: Findings): { said: Said; notices: Notice[] } {
  const { demand, limits, report, learned } = findings;
  const { standing = [], flaws = [] } = before;
  const warnings = warningsOf(findings, standing);
  const isTelling = report !== undefined && report.finished > 0;
  const unmeasured = isTelling ? countUnmeasured(before.unmeasured, report, limits) : before.unmeasured;
  const fresh = (isTelling ? flawsOf(report, limits, unmeasured) : []).filter(
    ({ message }) => !flaws.includes(message),
  );
  const notices = [...warnings.filter(({ code }) => !standing.includes(code)), ...fresh];

  let { requestsPerSecond } = before;
  if (learned && !(Math.abs(Math.log(learned.requestsPerSecond / requestsPerSecond!)) < Math.log(NEWS))) {
    ({ requestsPerSecond } = learned);
    const message = `A replica serves ${formatCapacity(learned)}`;
    notices.push({ level: 'info', code: 'capacity-learned', message, data: { requestsPerSecond } });
  }
  return {
    said: {
      requestsPerSecond,
      standing: warnings.map(({ code }) => code),
      unmeasured,
      flaws: fresh.length > 0 ? [...flaws, ...fresh.map(({ message }) => message)] : flaws,
    },
    notices: notices.map((notice) => ({ ...notice, data: { demand, ...notice.data } })),
  };
}

function warningsOf({ demand, goal, missing, learned, queueNeeds }: Findings, standing: readonly string[]): Notice[] {
  const warnings: Notice[] = [];
  if (missing !== undefined) {
    const message = `No report from the servers of ${demand}, so nothing is learned: ${missing}`;
    warnings.push({ level: 'warning', code: 'servers-missing', message });
  }
  if (queueNeeds !== undefined) {
    const replicas = Math.ceil(queueNeeds);
    const message = `A queue is building, which takes ${replicas} replicas to clear`;
    warnings.push({ level: 'warning', code: 'queue-building', message, data: { replicas } });
  }
  const share = learned?.incurable ?? 0;
  if (share > Math.max(LEAST_INCURABLE, standing.includes('misses-incurable') ? goal / 2 : goal)) {
    const message =
      `${formatShare(share)} of requests miss the objective even at a light load, as one does whose prompt is too long for it. ` +
      'More replicas would do little for that, and none are added for it';
    warnings.push({ level: 'warning', code: 'misses-incurable', message, data: { share } });
  }
  return warnings;
}

function countUnmeasured(before: Said['unmeasured'], report: ServerReport, limits: LatencyLimits): Said['unmeasured'] {
  const more = report.finished >= TELLING_RATE ? TELLING_REPORTS : 1;
  const countOf = (kind: LatencyKind, count = 0): number =>
    count < 0 || report[kind]?.within?.length ? -1 : Math.min(TELLING_REPORTS, count + more);
  const kinds = LATENCY_KINDS.filter((kind) => limits[kind] !== undefined);
  return Object.fromEntries(kinds.map((kind) => [kind, countOf(kind, before?.[kind])]));
}

/** What keeps a report from showing the misses of an objective exactly. */
function flawsOf(report: ServerReport, limits: LatencyLimits, lacking: Said['unmeasured']): Notice[] {
  const unmeasured = LATENCY_KINDS.filter((kind) => lacking?.[kind] === TELLING_REPORTS).map((kind) =>
    report[kind]?.meanMs
      ? `The servers report only the mean of ${kind}, so the share that misses that limit is an estimate`
      : `The servers do not report ${kind}, so misses of that limit are not seen`,
  );
  if (!report.tokenGapMs && LATENCY_KINDS.every((kind) => !report[kind]?.meanMs))
    unmeasured.push('The servers report no mean latency, without which no capacity is learned');
  const coarse = coarseLimits(report, limits).map(({ kind, limitMs, belowMs, aboveMs }): Notice => {
    const [limit, below] = [formatLatency(limitMs), formatLatency(belowMs)];
    const place = aboveMs
      ? `between the histogram's bounds of ${below} and ${formatLatency(aboveMs)}`
      : `past the histogram's last bound of ${below}`;
    const message = `The ${kind} of ${limit} lies ${place}, so its misses are an estimate. A limit on a bound is measured exactly`;
    return { level: 'warning', code: 'buckets-coarse', message, data: { kind, limitMs, belowMs, aboveMs } };
  });
  return [
    ...unmeasured.map((message): Notice => ({ level: 'warning', code: 'latency-unmeasured', message })),
    ...coarse,
  ];
}
