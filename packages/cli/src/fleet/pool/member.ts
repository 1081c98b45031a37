import type { Draft } from '../../backtest/configuration.js';
import type { Load, TaskResult } from '../../backtest/task.js';
import { mapValues } from '../../map-values.js';
import { neededReplicas, withoutSamples } from '../workload.js';

/** What a pool needs of one of its workloads. */
export interface Member extends Load {
  readonly name: string;
  readonly draft: Draft;
  /** Of one replica. */
  readonly gpus: number;
  readonly neededGpus: number;
  readonly isTypical: boolean;
}

export function memberOf(name: string, { findings, draft, load }: TaskResult): Member {
  const gpus = findings.gpusPerReplica;
  const neededGpus = neededReplicas(load) * gpus;
  return { ...load, name, draft: withoutSamples(draft), gpus, neededGpus, isTypical: findings.period.isTypical };
}

/** The members as loops with the longest of their intervals would see them. */
export function onOneGrid(members: readonly Member[]): Member[] {
  const { stepMs, values } = members.map(({ setup }) => setup.trace).reduce((a, b) => (b.stepMs > a.stepMs ? b : a));
  return members.map((member) => {
    const { trace } = member.setup;
    const pick = (series: ArrayLike<number>): Float64Array =>
      Float64Array.from(values, (_, t) => series[Math.floor((t * stepMs) / trace.stepMs)]!);
    const sides = trace.sides && mapValues(trace.sides, pick);
    const setup = { ...member.setup, trace: { start: trace.start, stepMs, values: pick(trace.values), sides } };
    return { ...member, setup, today: Int32Array.from(pick(member.today)) };
  });
}
