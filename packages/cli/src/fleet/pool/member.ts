import type { Draft } from '../../backtest/configuration.js';
import type { Load, TaskResult } from '../../backtest/task.js';
import type { PoolConfig } from '../../config/schema.js';
import { flagError } from '../../input-errors.js';
import { mapValues } from '../../map-values.js';
import { neededReplicas, withoutSamples } from '../workload.js';
import { statedGpus } from './terms.js';

/** What a pool needs of one of its workloads. */
export interface Member extends Load {
  readonly name: string;
  readonly draft: Draft;
  /** Of one replica. */
  readonly gpus: number;
  readonly neededGpus: number;
  readonly isTypical: boolean;
}

export function memberOf(name: string, { findings, draft, load }: TaskResult, pool: PoolConfig): Member {
  const [gpus, room] = [findings.gpusPerReplica, statedGpus(pool) ?? Infinity];
  if (gpus > room) throw flagError(`a replica has ${gpus} GPUs, and a node of the pool ${pool.name} only ${room}`);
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
