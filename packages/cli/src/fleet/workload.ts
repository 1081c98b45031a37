import { parseDuration, PrescaleError } from '@prescale/core';
import { byCapacity } from '../backtest/by-capacity.js';
import type { Draft } from '../backtest/configuration.js';
import { byObjective } from '../backtest/objective/by-objective.js';
import type { Load, Task, TaskResult } from '../backtest/task.js';
import { defaultWarmup, periodOf } from '../findings/period.js';
import { mapComparison } from '../findings/runs.js';
import { toReadingOptions } from '../trace/options.js';
import { type Common, cutTo, extentOf, type Surveyed } from './common-period.js';
import type { Part } from './findings.js';

/** A history that is too little for a verdict, which is no fault. */
export class TooLittle extends PrescaleError {
  constructor(lack: string) {
    super('invalid-input', lack);
  }
}

/** Reads a history only to learn what time it covers. To keep them all would take memory for each workload. */
export async function survey(name: string, { input, settings, flags, during }: Task): Promise<Surveyed> {
  const hasObjective = settings.objective !== undefined;
  const options = { ...toReadingOptions({ ...flags, timezone: settings.sizing.timezone }), withTokens: hasObjective };
  const { trace } = await input.read(options, { ...during('Reading'), warn: () => {} });
  const warmupMs = parseDuration(settings.warmup ?? defaultWarmup(trace));
  const { lack } = periodOf(trace, Math.min(warmupMs, (trace.values.length - 1) * trace.stepMs));
  if (lack) throw new TooLittle(lack);
  return { name, hasObjective, ...extentOf(trace) };
}

/** A workload's own backtest, over the common period. */
export async function backtestOver(common: Common, task: Task): Promise<TaskResult> {
  const { input, settings } = task;
  const result = await (settings.objective ? byObjective : byCapacity)({
    ...task,
    input: { ...input, read: async (...terms) => cutTo(common, await input.read(...terms)) },
    settings: { ...settings, warmup: common.warmup },
  });
  if (result.findings.period.lack) throw new TooLittle(result.findings.period.lack);
  return result;
}

/** The mean replicas that a demand keeps busy after the warm-up. */
export function neededReplicas({ setup: { trace, capacityPerReplica, warmupMs } }: Load): number {
  const scored = Float64Array.from(trace.values).subarray(Math.round(warmupMs / trace.stepMs));
  return scored.reduce((sum, value) => sum + (value || 0), 0) / scored.length / capacityPerReplica;
}

/** A configured workload names its own side signals, so their samples need not be kept. */
export const withoutSamples = (draft: Draft): Draft => ({ ...draft, sides: undefined });

/** What is kept of a workload that is in no pool. */
export function partOf(name: string, { findings, draft, load }: TaskResult): Part {
  const { verdict, comparison, gpusPerReplica, period, assumptions } = findings;
  const runs = mapComparison(comparison, (wanted) => {
    const { id, name, settings, replicas, unserved, hourlyCost } = findings.runs.find((run) => run.id === wanted)!;
    return { id, name, settings, replicas, unserved, hourlyCost, gpus: replicas * gpusPerReplica };
  }) as Part['runs'];
  const proposed = verdict.run === comparison.ours ? 'ours' : verdict.run === comparison.plain ? 'plain' : 'today';
  const service = {
    ...{ name, neededGpus: neededReplicas(load) * gpusPerReplica },
    goal: 'objective' in findings ? findings.goal : findings.goalUnserved,
    ...{ today: runs.today.unserved, proposal: runs[proposed].unserved },
  };
  return {
    ...{ name, isPool: false, kind: verdict.kind, runs, proposed, workloads: [service], isTypical: period.isTypical },
    ...{ steps: verdict.steps, notes: verdict.notes, assumptions },
    drafts: proposed === 'ours' ? [withoutSamples(draft)] : [],
  };
}
