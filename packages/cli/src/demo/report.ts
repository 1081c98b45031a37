import { DAY_MS, formatDuration } from '@prescale/core';
import { simulateCounts, type FleetRun, type Simulation } from '@prescale/core/simulate';
import { stringify } from 'yaml';
import type { AdvisedSettings } from '../compare/ours.js';
import { analyse } from '../findings/analyse.js';
import { renderReport } from '../report/render-report.js';
import { percent } from '../text/format.js';

/** The default target, which the demo's HPA has. */
const HPA_TARGET = 0.7;
const EXAMPLE_PRICE = 2.5;
const MAX_REPLICAS = 100;
const GOAL = 0.001;
/** The story scores the days of learning too. A backtest leaves them out. */
const WARMUP_MS = 3 * DAY_MS;

/** The report that `prescale backtest` would write about the demo's days. */
export async function reportOn(story: Simulation): Promise<string> {
  const simulation = afterWarmup(story);
  const { capacityPerReplica, leadMs, warmupMs } = simulation.setup;
  const lead = formatDuration(leadMs);

  function configure(advised: AdvisedSettings | undefined): string {
    const { hpaTargetUtilization = HPA_TARGET, ...sizing } = advised ?? {};
    const workload = {
      ...{ name: 'llama', mode: 'shadow' },
      demand: { prometheus: { url: 'http://prometheus:9090', query: 'sum(rate(gateway_requests_total[2m]))' } },
      backend: { hpa: { namespace: 'ml', name: 'llama' } },
      ...{ capacityPerReplica, lead, ...sizing, maxReplicas: MAX_REPLICAS },
    };
    const remark = `An example. The HPA is to aim at ${percent(hpaTargetUtilization)} of a replica's capacity.`;
    return `# ${remark}\n${stringify({ workloads: [workload] })}`;
  }

  const { findings, timeline } = await analyse({
    ...{ simulation, policy: { lead }, predictor: 'auto', warmup: formatDuration(warmupMs) },
    ...{ label: 'generated requests a second', hpa: { averageValue: HPA_TARGET * capacityPerReplica }, isFloor: true },
    ...{ wish: { goal: GOAL }, gpusPerReplica: 1, price: EXAMPLE_PRICE, configure },
  });
  return renderReport(findings, timeline);
}

function afterWarmup({ setup: whole, forecasts, prescale, hpa, oracle }: Simulation): Simulation {
  const setup = { ...whole, warmupMs: WARMUP_MS };
  const rescored = ({ desired }: FleetRun): FleetRun => simulateCounts(setup, desired);
  return {
    setup,
    forecasts,
    prescale: { ...prescale, ...rescored(prescale) },
    hpa: rescored(hpa),
    oracle: rescored(oracle),
  };
}
