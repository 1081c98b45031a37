import { SECOND_MS } from '@prescale/core';
import type { LoopStatus } from '@prescale/core/controller';
import { version } from '../../package.json';
import {
  type Family,
  formatFamily,
  formatHeader,
  formatLabels,
  formatPoints,
  type Labels,
  type Point,
  typeOf,
} from './exposition.js';
import { LOOP_METRICS } from './loop-metrics.js';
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

/** The text of `/metrics`. */
export function formatMetrics(loops: readonly LoopStatus[], tally: Tally, config: ConfigStatus): string {
  tally.keepOnly(new Set(loops.map(({ name }) => name)));
  const labelsOf = ({ name, kind }: LoopStatus): Labels => ({ workload: name, kind });
  const running = loops
    .filter(({ owned }) => owned)
    .map((one) => ({ loop: { ...one, counts: tally.of(one.name, one.kind) }, labels: formatLabels(labelsOf(one)) }));

  const ofLoops = LOOP_METRICS.flatMap((metric) => [
    formatHeader(metric),
    ...running.map(({ loop, labels }) => formatPoints(metric.name, metric.read(loop), labels)),
  ]);
  const owned: Family = {
    name: 'prescale_owned',
    type: 'gauge',
    help: '1 if this copy runs the workload or pool, and 0 if it does not',
    points: loops.map((loop) => ({ labels: labelsOf(loop), value: loop.owned })),
  };
  return [owned, tickTimes(tally), ...ofProcess(tally, config)].map(formatFamily).join('') + ofLoops.join('');
}

function tickTimes({ ticksWithin, tickSeconds }: Tally): Family {
  const buckets = [...ticksWithin].map(([bound, value]): Point => {
    return { suffix: '_bucket', labels: { le: bound === Infinity ? '+Inf' : `${bound}` }, value };
  });
  return {
    name: 'prescale_tick_duration_seconds',
    type: 'histogram',
    help: 'How long the ticks of all loops take',
    points: [
      ...buckets,
      { suffix: '_sum', value: tickSeconds },
      { suffix: '_count', value: ticksWithin.get(Infinity) },
    ],
  };
}

function ofProcess({ ownFailures }: Tally, { loadedAt, error, needsRestart }: ConfigStatus): Family[] {
  const single = (name: string, help: string, value: Point['value'], labels?: Labels): Family => {
    return { name, type: typeOf(name), help, points: [{ labels, value }] };
  };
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
