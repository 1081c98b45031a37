import {
  type Backend,
  createFrame,
  DAY_MS,
  type LatencyLimits,
  learnCapacity,
  type LearnedCapacity,
  type MetricSource,
  type Missing,
  type Notice,
  type Objective,
  type ServerReport,
} from '@prescale/core';
import type { WorkloadOptions } from '@prescale/core/controller';
import {
  formatCapacity,
  formatShare,
  limitsOf,
  missedShare,
  usableCapacity,
  usableReport,
} from '@prescale/core/internal';
import { lastValueFrom, of } from 'rxjs';
import { loopTimesOf } from '../config/loop-times.js';
import { significant } from '../text/format.js';
import type { ReadDemand } from './demands.js';
import type { Prober } from './probe.js';

/** What was found of a demand's servers. */
export interface ObjectiveFindings {
  readonly summary?: string;
  readonly learned?: LearnedCapacity;
}

/** Older reports need have no latencies, so they would only make the check slower. */
const SPAN_MS = 7 * DAY_MS;
const NOTHING_KNOWN = 'nothing is known of the capacity yet, so the count will be held while it is learned';

/** Reads the servers' report, and learns their capacity from their history as the first tick of a loop would. They may be those of one `tier`. */
export async function tryObjective(
  { name, servers }: ReadDemand,
  objective: Objective,
  options: WorkloadOptions,
  prober: Prober,
  tier?: string,
): Promise<ObjectiveFindings> {
  const limits = limitsOf(objective);
  const [report, known] = await Promise.all([
    prober.attempt(async (context) => usableReport(await servers.readServers!(limits, context))),
    readyIn(options.backend, tier, prober),
  ]);
  if (!report) return {};

  // Only a backend that says it has no replicas excuses a missing report.
  const ready = known ?? ('missing' in report ? 1 : 0);
  const { intervalMs, timeoutMs } = loopTimesOf(options);
  // The summary has the capacity.
  const emit = (notice: Notice): void => void (notice.code !== 'capacity-learned' && prober.note(notice));
  const first = createFrame({
    intervalMs,
    runtime: { name: options.name, timeoutMs, emit },
    demands: { [name]: { kind: 'arrivals', capacityPerReplica: Infinity, value: undefined } },
    capacity: { requested: ready, desired: ready, ready, starting: 0 },
  });
  const stage = learnCapacity({ name, objective, servers: lastWeekOf(servers, report), goal: options.goal });
  const { demands, errors } = await lastValueFrom(of(first).pipe(stage));

  const { learned } = demands[name]!;
  const capacity = learned ? `a replica serves ${formatCapacity(learned)}` : errors.length === 0 && NOTHING_KNOWN;
  return { learned, summary: [capacity, formatReport(report, limits, ready)].filter(Boolean).join('; ') };
}

async function readyIn(backend: Backend, tier: string | undefined, { attempt }: Prober): Promise<number | undefined> {
  const read = attempt(async (context) => {
    try {
      return usableCapacity(await backend.observe({ ...context, emit: () => {} }));
    } catch {
      // A failure shows under the backend.
      return undefined;
    }
  });
  const capacity = await read;
  return (capacity?.tiers?.find(({ name }) => name === tier) ?? capacity)?.ready;
}

/** The servers with a week of history, and with the report that has been read already. */
function lastWeekOf(servers: MetricSource, report: ServerReport | Missing): MetricSource {
  const history = servers.serverHistory?.bind(servers);
  return {
    kind: servers.kind,
    maxAgeMs: servers.maxAgeMs,
    read: (context) => servers.read(context),
    readServers: () => Promise.resolve(report),
    serverHistory:
      history &&
      ((limits, { from, to, stepMs }, context) =>
        history(limits, { from: Math.max(from, to - Math.floor(SPAN_MS / stepMs) * stepMs), to, stepMs }, context)),
  };
}

function formatReport(report: ServerReport | Missing, limits: LatencyLimits, ready: number): string {
  if ('missing' in report) return ready === 0 ? 'no report now, as no replica is ready' : 'no report now';
  const missed = missedShare(report, limits);
  const misses = missed === undefined ? '' : `, and ${formatShare(missed)} miss`;
  return `${significant(report.finished)} requests a second are answered now${misses}`;
}
