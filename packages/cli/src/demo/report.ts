import { stringify } from 'yaml';
import { compareRuns } from '../latency/compare-runs.js';
import { CONCURRENCY } from '../latency/hpa/signals.js';
import { renderLatencyReport } from '../report/render-report.js';
import { type Incident, OBJECTIVE, POLICY } from './incident.js';

const EXAMPLE_PRICE = 2.5;

/** The report that `prescale backtest` would write about the demo's days. */
export async function reportOn({ arena, prescale, hpaTarget }: Incident): Promise<string> {
  const { findings, timeline } = await compareRuns({
    ...{ arena, prescale, policy: POLICY, predictor: 'auto', label: 'generated requests a second' },
    hpa: { targets: [{ signal: CONCURRENCY, value: hpaTarget }], maxReplicas: POLICY.maxReplicas, basis: 'given' },
    ...{ isFloor: true, gpusPerReplica: 1, price: EXAMPLE_PRICE, flagsWith: () => [], configure },
  });
  return renderLatencyReport(findings, timeline);
}

function configure(): string {
  const workload = {
    ...{ name: 'llama', mode: 'shadow' },
    demand: { prometheus: { url: 'http://prometheus:9090', preset: 'vllm', labels: { model_name: 'llama' } } },
    backend: { hpa: { namespace: 'ml', name: 'llama' } },
    ...{ objective: OBJECTIVE, ...POLICY },
  };
  return `# An example.\n${stringify({ workloads: [workload] })}`;
}
