import type { Objective } from '@prescale/core';
import { LATENCY_KINDS } from '@prescale/core/internal';
import type { Flags } from '../../flag-table.js';
import { flagError } from '../../input-errors.js';
import { TOKEN_FLAGS } from '../../trace/flags.js';
import { BACKTEST_FLAGS } from '../flags.js';

const ALLOWANCE = 'is not for an objective, which is sized for --goal. Try other goals to see what each costs';
const ESTIMATING = 'is for estimating --capacity, which an objective does without';
/** Why each of these flags would do nothing beside an objective. */
const IDLE_FLAGS = {
  capacity: '--capacity cannot stand beside an objective, from which the capacity is learned. Give one or the other',
  gpuHoursPerMonth: `--gpu-hours-per-month ${ALLOWANCE}`,
  costPerMonth: `--cost-per-month ${ALLOWANCE}`,
  latencyGoal: `--latency-goal ${ESTIMATING}. For a limit on the whole answer, give --latency`,
  utilizationColumn: `--utilization-column ${ESTIMATING}`,
  utilizationQuery: `--utilization-query ${ESTIMATING}`,
  latencyColumn: `--latency-column ${ESTIMATING}`,
  latencyQuery: `--latency-query ${ESTIMATING}`,
};

/** The objective to judge by, if there is one. `--capacity` sets a workload's own aside, as flags override a file. */
export function objectiveOf(limits: Objective, flags: Flags): Objective | undefined {
  const given = Object.entries(limits).filter(([, limit]) => limit !== undefined);
  const isFlagged = LATENCY_KINDS.some((kind) => flags[kind] !== undefined);
  if (isFlagged || (given.length > 0 && flags.capacity === undefined)) {
    const idle = Object.entries(IDLE_FLAGS).find(([key]) => flags[key] !== undefined);
    if (idle) throw flagError(idle[1]);
    return Object.fromEntries(given);
  }
  const { engine, hpaConcurrency } = BACKTEST_FLAGS;
  const stray = Object.entries({ engine, hpaConcurrency, ...TOKEN_FLAGS }).find(([key]) => key in flags);
  if (stray) throw flagError(`${stray[1]!.name} needs an objective, such as --first-token 2s --per-token 50ms`);
  return undefined;
}
