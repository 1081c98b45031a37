import { readHpa, type ReadHpaOptions } from '@prescale/backends/kubernetes';
import type { Notice } from '@prescale/core';
import type { WorkloadOptions } from '@prescale/core/controller';
import { demandAimedAt } from '../live/hpa-target.js';
import { queryOf } from '../live/queries.js';
import { percent, quoted, significant } from '../text/format.js';
import type { Prober } from './probe.js';

/** An HPA lets its metric stray by a tenth, so from here on it adds next to nothing to a floor that serves the demand. */
const LEAST_TARGET = 0.9;

/** An HPA runs what its own target asks for, whatever the floor. Says if that is more than a goal would have. */
export async function tryHpaTarget(
  { namespace, name }: ReadHpaOptions,
  { demand, capacityPerReplica, demands, goal }: WorkloadOptions,
  { attempt, note }: Prober,
): Promise<string | undefined> {
  // A failure shows under the backend.
  const hpa = await attempt((context) => readHpa({ namespace, name }, context).catch(() => undefined));
  const measures = Object.values(demands ?? [{ source: demand!, capacityPerReplica: capacityPerReplica! }]).map(
    ({ source, capacityPerReplica }) => ({ measured: queryOf(source) ?? '', capacityPerReplica }),
  );
  for (const metric of hpa?.metrics ?? []) {
    const shares = measures.map((one) => (demandAimedAt(metric, one) ?? NaN) / one.capacityPerReplica);
    const share = shares.find(Number.isFinite);
    const target = `${metric.field} of ${quoted(metric.name)}`;
    if (share === undefined) note(unknown(target, metric.value));
    else if (share < LEAST_TARGET) {
      const value = metric.field === 'averageUtilization' ? 100 : significant(metric.value / share);
      const message =
        `The HPA aims at ${percent(share)} of a replica's capacity, so it keeps ${percent(1 / share - 1)} to spare ` +
        `however little the goal of ${goal} needs. When you set mode to active, raise its ${target} from ${metric.value} to ${value}`;
      note({
        level: 'warning',
        code: 'hpa-target-low',
        message,
        data: { metric: metric.name, field: metric.field, value },
      });
    }
  }
  return hpa && `at most ${goal} unserved`;
}

function unknown(target: string, value: number): Notice {
  const message =
    `The HPA's ${target} is ${value}, which cannot be put in the demand's unit. The goal saves only where that asks for ` +
    'fewer replicas than prescale does, so set it to what a fully loaded replica reads';
  return { level: 'info', code: 'hpa-target-unknown', message };
}
