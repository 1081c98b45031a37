import type { Config } from '../config/schema.js';
import type { Flags } from '../flag-table.js';

/** Only the backtest of one workload can honour these, so with them the only workload is played without its pool. */
const WITHOUT_POOL = ['timeline', 'gpuHoursPerMonth', 'costPerMonth'];

/** Whether a backtest's input is a configuration with several workloads or a pool, and no workload is named. */
export async function isFleet(name: string, flags: Flags): Promise<boolean> {
  if (flags.workload !== undefined || !/\.ya?ml$/i.test(name) || /^https?:\/\//i.test(name)) return false;
  const { data } = await (await import('../config/yaml-file.js')).readYaml(name);
  // It is checked later, by whichever backtest reads it.
  const workloads = (data as Partial<Config> | null)?.workloads;
  if (!Array.isArray(workloads)) return false;
  return workloads.length > 1 || (workloads[0]?.pool !== undefined && !WITHOUT_POOL.some((key) => key in flags));
}
