import { type Duration, formatDuration, type MemberReport } from '@prescale/core';
import type { Score, Simulation, Trace } from '@prescale/core/simulate';
import { figure, isoTime, percent, plural } from '../text/format.js';
import { table } from '../text/table.js';

/** What was read. */
export interface TraceSummary {
  readonly from: string;
  readonly to: string;
  readonly step: Duration;
  readonly steps: number;
  /** Runs of steps with no value. */
  readonly gaps: number;
  readonly missingSteps: number;
}

/** The result of a backtest, as `--json` prints it. */
export interface Summary {
  readonly trace: TraceSummary;
  readonly predictor: string;
  /** For a blend: how its members stood at the end of the trace. */
  readonly members?: readonly MemberReport[];
  readonly lead: Duration;
  /** The stretch that was left out of the scores. */
  readonly warmup: Duration;
  readonly prescale: Score;
  readonly hpa: Score;
  readonly oracle: Score;
}

export function summarise(
  { job, prescale, hpa, oracle }: Simulation,
  predictor: string,
  members?: readonly MemberReport[],
): Summary {
  return {
    trace: summariseTrace(job.trace),
    predictor,
    members,
    lead: formatDuration(job.leadMs),
    warmup: formatDuration(job.warmupMs),
    prescale: prescale.score,
    hpa: hpa.score,
    oracle: oracle.score,
  };
}

export function summariseTrace({ start, stepMs, values }: Trace): TraceSummary {
  let [gaps, missingSteps] = [0, 0];
  for (let t = 0; t < values.length; t++) {
    if (!Number.isNaN(values[t])) continue;
    missingSteps++;
    if (!Number.isNaN(values[t - 1])) gaps++;
  }
  const to = isoTime(start + (values.length - 1) * stepMs);
  return { from: isoTime(start), to, step: formatDuration(stepMs), steps: values.length, gaps, missingSteps };
}

/** The summary for a person. */
export function formatSummary({ trace, predictor, members, lead, warmup, prescale, hpa, oracle }: Summary): string {
  const gaps = trace.gaps === 0 ? 'no gaps' : `${figure(trace.missingSteps)} missing in ${plural(trace.gaps, 'gap')}`;
  const scored = warmup === '0s' ? 'with no warm-up' : `after a warm-up of ${warmup}`;
  const rows = Object.entries({ prescale, HPA: hpa, oracle }).map(([name, score]) => [
    name,
    figure(score.replicaHours, 1),
    figure(score.replicas, 2),
    percent(score.unserved, 2),
    figure(score.startsPerHour, 1),
  ]);
  return [
    `Read    ${trace.from} to ${trace.to}`,
    `        ${plural(trace.steps, 'step')} of ${trace.step}, ${gaps}`,
    `Scored  ${plural(prescale.steps, 'step')} ${scored}; lead ${lead}, predictor ${predictor}`,
    '',
    ...table([['', 'GPU-hours', 'mean replicas', 'unserved', 'starts an hour'], ...rows]),
    '',
    'A replica counts as one GPU. The HPA has the same target and limits, and is not',
    'tuned. The oracle knows the future.',
    '',
    ...(members ? [...membersTable(predictor, members), ''] : []),
  ].join('\n');
}

function membersTable(predictor: string, members: readonly MemberReport[]): string[] {
  const rows = members.map(({ name, status, weight, error }) => [
    status === 'active' ? name : `${name} (${status})`,
    percent(weight),
    error === undefined ? '' : `${Number(error.toPrecision(3))}`,
  ]);
  return table([[`In ${predictor} at the end`, 'weight', 'recent error'], ...rows]);
}
