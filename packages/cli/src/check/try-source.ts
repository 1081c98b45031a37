import { setTimeout as sleep } from 'node:timers/promises';
import {
  DAY_MS,
  HOUR_MS,
  type MetricSource,
  MINUTE_MS,
  type Notice,
  type Sample,
  SECOND_MS,
  toPrescaleError,
} from '@prescale/core';
import { usableSample } from '@prescale/core/internal';
import { figure } from '../text/format.js';
import { roughly } from '../text/roughly.js';
import { noticesOfCounter } from './counter.js';
import { noticesOfMatches } from './matches.js';
import type { Prober } from './probe.js';

/** How a workload uses a source. */
interface Use {
  readonly isSide: boolean;
  readonly intervalMs: number;
  readonly capacityPerReplica?: number;
}

interface Past {
  readonly summary: string;
  readonly samples: readonly Sample[];
}

// As far back as a loop loads, but coarsely. A history too short to show at that step shows in the second.
const LOOKS = [
  { spanMs: 28 * DAY_MS, stepMs: 15 * MINUTE_MS },
  { spanMs: HOUR_MS, stepMs: MINUTE_MS },
];

/** Reads a source's value and its history. A demand that is missing is a failure, and a side signal a warning. */
export async function trySource(
  source: MetricSource,
  { isSide, intervalMs, capacityPerReplica }: Use,
  prober: Prober,
): Promise<string | undefined> {
  const read = () =>
    prober.attempt(async (context) =>
      usableSample(await source.read(context), source, { now: context.now, intervalMs }),
    );
  let sample = await read();
  // A rate that the source works out by itself, as Celery's does, takes two readings.
  if (sample && 'missing' in sample && source.kind === 'arrivals' && !source.history) {
    await sleep(SECOND_MS);
    sample = await read();
  }
  if (!sample) return undefined;

  if ('missing' in sample) {
    const effect = isSide ? 'The forecast does without it' : 'Until it has one, the count is held';
    const message = `No value: ${sample.missing}. ${effect}. Check the query and what feeds it`;
    prober.note({ level: isSide ? 'warning' : 'error', code: 'value-missing', message });
  } else if (sample.partial) {
    const effect = isSide ? 'It is not learned' : 'While that lasts, the count can rise and cannot fall';
    const message = `The value is a lower bound: ${sample.partial}. ${effect}`;
    prober.note({ level: 'warning', code: 'signal-partial', message });
  }
  if (!isSide) await tryMatches(source, prober);
  const value = 'missing' in sample ? 'no value' : `${figure(sample.value, sample.value % 1 && 2)} (${source.kind})`;
  const history = await tryHistory(source, prober);
  if (capacityPerReplica && source.kind !== 'backlog') {
    prober.note(...noticesOfCounter(history?.samples ?? [], sample, capacityPerReplica));
  }
  return [value, history?.summary].filter(Boolean).join(', ');
}

async function tryMatches(source: MetricSource, { attempt, note }: Prober): Promise<void> {
  // Scaling does not need the list, so a source that cannot give it has not failed.
  const unlisted = (thrown: unknown): Notice[] => {
    const message = `The series that it matches could not be listed: ${toPrescaleError(thrown).message}`;
    return [{ level: 'info', code: 'series-unlisted', message }];
  };
  note(...((await attempt((context) => source.matches?.(context).then(noticesOfMatches, unlisted))) ?? []));
}

async function tryHistory(source: MetricSource, { attempt, note }: Prober): Promise<Past | undefined> {
  if (!source.history) return { summary: 'no history of its own', samples: [] };
  for (const { spanMs, stepMs } of LOOKS) {
    const samples = await attempt((context) => {
      const to = Math.floor(context.now / stepMs) * stepMs;
      return source.history!({ from: to - spanMs + stepMs, to, stepMs }, context);
    });
    if (!samples) return undefined;
    const coveredMs = samples.filter(({ partial }) => !partial).length * stepMs;
    if (coveredMs > HOUR_MS || (coveredMs > 0 && stepMs === MINUTE_MS)) {
      return { summary: `${roughly(coveredMs)} of history`, samples };
    }
  }
  const message = 'With no history, the forecast starts from the last value, and takes days to learn the daily pattern';
  note({ level: 'info', code: 'history-empty', message });
  return { summary: 'no history', samples: [] };
}
