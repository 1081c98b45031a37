import type { Duration } from '@prescale/core';
import { configurationFor } from '../backtest/configuration.js';
import type { ScoredPeriod } from '../findings/period.js';
import { type Run, runOf, type Tariff } from '../findings/runs.js';
import type { Billed, FleetFindings, LeftOut, Part, Row, Said, Service } from './findings.js';
import { judgeFleet, missesGoal } from './verdict.js';
import { inWords, missedGoalInWords, nameOf } from './words.js';

interface Played extends Omit<Tariff, 'gpusPerReplica'> {
  readonly parts: readonly Part[];
  readonly leftOut: readonly LeftOut[];
  readonly notes: readonly string[];
  readonly period: ScoredPeriod;
  readonly warmup: Duration;
  readonly timezone: string;
  readonly hasBudget: boolean;
  /** With which the same file gives the same result. */
  readonly flags: readonly string[];
}

const WEIGHING =
  'The total of unserved demand weighs each workload by the GPUs that its demand needs. With an objective, a request that misses it counts as unserved.';
const UNPRICED =
  'Only the tiers have prices, so all is shown in GPU-hours. For money, give --price for the other GPUs.';
const BUDGETS = 'Budgets are not played: no workload is held back by what the others use.';

export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** The mean of a share for each workload, by the GPUs that each needs. */
export function weigh<One extends Pick<Service, 'neededGpus'>>(
  all: readonly One[],
  shareOf: (one: One, i: number) => number,
): number {
  return sum(all.map((one, i) => one.neededGpus * shareOf(one, i))) / sum(all.map((one) => one.neededGpus)) || 0;
}

/** Prices each part over the one period, and comes to a verdict on their sum. */
export function addUp(played: Played): FleetFindings {
  const { parts, leftOut, warmup, timezone, price, currency } = played;
  const period = { ...played.period, isTypical: played.period.isTypical && parts.every((part) => part.isTypical) };
  // Money and GPU-hours cannot be added up.
  const tiered = parts.filter(({ runs }) => runs.today.hourlyCost !== undefined);
  const isMixed = price === undefined && tiered.length > 0 && tiered.length < parts.length;
  const priced = (run: Billed): Billed & Run => ({
    ...runOf({ ...run, ...(isMixed && { hourlyCost: undefined }), replicas: run.gpus }, period, {
      gpusPerReplica: 1,
      price,
    }),
    replicas: run.replicas,
  });
  const rows = parts.map(({ name, isPool, kind, proposed, workloads, runs }): Row => {
    const all = { today: priced(runs.today), ours: priced(runs.ours), plain: priced(runs.plain) };
    return { name, isPool, kind, proposed, workloads, ...all, proposal: all[proposed] };
  });
  const runs =
    rows.length > 0 ? [totalOf(rows, 'today', 'What you run'), totalOf(rows, 'proposal', 'The sum of the advice')] : [];

  const notes = [
    ...rows.flatMap(({ workloads }) => workloads.filter(missesGoal).map(missedGoalInWords)),
    ...played.notes,
    ...(isMixed ? [UNPRICED] : []),
    ...rows.flatMap((row) => (row.isPool ? [alternativesOf(row, currency)] : [])),
    ...byName(parts, (part) => part.notes, parts.length),
  ];
  const steps = byName(parts, (part) => part.steps);
  const verdict = judgeFleet({ rows, runs, leftOut, period, timezone, currency, steps, notes, flags: played.flags });
  const drafts = parts.flatMap((part) => part.drafts);
  return {
    ...{ verdict, today: verdict.today, proposal: verdict.proposal, period, warmup, timezone, price, currency },
    ...{ comparison: { today: 'today', ours: 'proposal' }, runs, rows, leftOut },
    configuration: drafts.length > 0 ? configurationFor(...drafts) : '',
    assumptions: [
      WEIGHING,
      ...(played.hasBudget ? [BUDGETS] : []),
      ...byName(parts, (part) => part.assumptions, parts.length),
    ],
  };
}

function totalOf(rows: readonly Row[], id: 'today' | 'proposal', name: string): Billed & Run {
  const keys = ['replicas', 'gpus', 'gpuHours', 'cost', 'gpuHoursPerMonth', 'costPerMonth'] as const;
  const sums = keys.flatMap((key) =>
    rows[0]![id][key] === undefined ? [] : [[key, sum(rows.map((row) => row[id][key]!))]],
  );
  const services = rows.flatMap((row) => row.workloads);
  return { ...(Object.fromEntries(sums) as Billed & Run), id, name, unserved: weigh(services, (one) => one[id]) };
}

/** A workload's three runs are in its own backtest, but a pool has no other. */
function alternativesOf(row: Row, currency: string | undefined): string {
  const [ours, plain] = [row.ours, row.plain].map((run) => inWords(run, currency));
  return `${nameOf(row)}: With prescale it came to ${ours}. The best alternative without prescale came to ${plain}.`;
}

/** Each line once, after the names of those that have it. One that `all` of them have needs no name. */
function byName(parts: readonly Part[], linesOf: (part: Part) => readonly Said[], all?: number): string[] {
  const owners = new Map<string, string[]>();
  for (const part of parts) {
    for (const said of linesOf(part)) {
      const [name, line] = typeof said === 'string' ? [nameOf(part), said] : said;
      owners.set(line, [...(owners.get(line) ?? []), name]);
    }
  }
  return [...owners].map(([line, names]) => (names.length === all ? line : `${names.join(', ')}: ${line}`));
}
