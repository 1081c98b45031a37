import { SECOND_MS } from '@prescale/core';
import type { LoopStatus } from '@prescale/core/controller';
import { type Metric, Registry } from 'prom-client';
import { version } from '../../package.json';
import { LOOP_METRICS } from './loop-metrics.js';
import { metricOf, type Point } from './series.js';
import type { Tally } from './tally.js';

/** How the configuration in force stands to its file. */
export interface ConfigStatus {
  /** When it was read, in epoch milliseconds. */
  readonly loadedAt: number;
  /** Why the file, or a workload in it, was last refused, if it was. */
  readonly error?: string;
  /** Each workload that has a fault. */
  readonly refused?: readonly { readonly name?: string; readonly message: string }[];
  /** With discovery: each object whose annotations are refused. */
  readonly annotations?: readonly { readonly object: string; readonly message: string }[];
  /** The keys whose change waits for a restart. */
  readonly needsRestart: readonly string[];
}

const LOOP_LABELS = ['workload', 'kind'];

/** The text of `/metrics`. Each scrape has a registry of its own, so that no series outlives its workload. */
export function formatMetrics(loops: readonly LoopStatus[], tally: Tally, config: ConfigStatus): Promise<string> {
  tally.keepOnly(new Set(loops.map(({ name }) => name)));
  const registry = new Registry();
  for (const metric of [...ofLoops(loops, tally), tally.tickSeconds, ...ofProcess(tally, config)])
    registry.registerMetric(metric);
  return registry.metrics();
}

function ofLoops(loops: readonly LoopStatus[], tally: Tally): Metric[] {
  const labelled = ({ name, kind }: LoopStatus, { labels, value }: Point): Point => ({
    labels: { workload: name, kind, ...labels },
    value,
  });
  const ownership = loops.map((loop) => labelled(loop, { value: loop.owned }));
  const running = loops.filter(({ owned }) => owned).map((one) => ({ ...one, counts: tally.of(one.name, one.kind) }));
  return [
    metricOf(
      'prescale_owned',
      '1 if this copy runs the workload or pool, and 0 if it does not',
      ownership,
      LOOP_LABELS,
    ),
    ...LOOP_METRICS.map(({ name, help, read }) => {
      const points = running.flatMap((loop) => read(loop).map((point) => labelled(loop, point)));
      return metricOf(name, help, points, LOOP_LABELS);
    }),
  ];
}

function ofProcess({ ownFailures }: Tally, { loadedAt, error, needsRestart }: ConfigStatus): Metric[] {
  const single = (name: string, help: string, value: Point['value'], labels?: Point['labels']): Metric =>
    metricOf(name, help, [{ labels, value }]);
  const { user, system } = process.cpuUsage();
  return [
    single('prescale_controller_failures_total', 'Errors of no one workload, such as those of the Leases', ownFailures),
    single('prescale_config_last_reload_successful', '0 while the file is refused', error === undefined),
    single(
      'prescale_config_last_reload_success_timestamp_seconds',
      'When the file in force was read',
      loadedAt / SECOND_MS,
    ),
    single('prescale_config_restart_required', '1 while a change waits for a restart', needsRestart.length > 0),
    single('prescale_build_info', 'The version of prescale', 1, { version }),
    single('process_start_time_seconds', 'When the process began', performance.timeOrigin / SECOND_MS),
    single('process_cpu_seconds_total', 'The CPU time of the process', (user + system) / 1e6),
    single('process_resident_memory_bytes', 'The memory of the process', process.memoryUsage.rss()),
  ];
}
