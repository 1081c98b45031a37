import { type HpaMetric, readHpa, type ReadHpaOptions } from '@prescale/backends/kubernetes';
import type { LearnedCapacity, Notice } from '@prescale/core';
import { ARRIVALS, signalNamed } from '../latency/hpa/signals.js';
import { demandAimedAt } from '../live/hpa-target.js';
import { queryOf } from '../live/queries.js';
import { percent, quoted, significant } from '../text/format.js';
import type { ReadDemand } from './demands.js';
import type { Prober } from './probe.js';

/** A demand, with what has been learned for its objective. */
interface SizedDemand extends ReadDemand {
  readonly learned?: LearnedCapacity;
}

/** An HPA lets its metric stray by a tenth, so from here on it adds next to nothing to a floor that serves the demand. */
const LEAST_TARGET = 0.9;
/** A name that ends so may be of the requests in flight. */
const MAYBE_NO_RATE = /requests?$/i;

/** An HPA runs what its own target asks for, whatever the floor. Says if that is more than a goal would have. */
export async function tryHpaTarget(
  { namespace, name }: ReadHpaOptions,
  demands: readonly SizedDemand[],
  goal: string,
  { attempt, note }: Prober,
): Promise<string | undefined> {
  // A failure shows under the backend.
  const hpa = await attempt((context) => readHpa({ namespace, name }, context).catch(() => undefined));
  note(...(hpa?.metrics ?? []).flatMap((metric) => noticesOfTarget(metric, demands, goal)));
  return hpa && `at most ${goal} ${demands.some(({ objective }) => objective) ? 'miss the objective' : 'unserved'}`;
}

function noticesOfTarget(metric: HpaMetric, demands: readonly SizedDemand[], goal: string): Notice[] {
  const demand = demands.find((one) => aimOf(metric, one) !== undefined);
  if (!demand) return [unknown(metric, demands.some(({ objective }) => objective) ? NOT_IN_REQUESTS : NOT_IN_UNIT)];
  const capacity = demand.capacityPerReplica ?? demand.learned?.requestsPerSecond;
  if (capacity === undefined) return [unknown(metric, NOT_LEARNED)];

  const share = aimOf(metric, demand)! / capacity;
  // Until the limit is found, any lower target also keeps the next load from being tried.
  const isUntried = demand.learned?.limit === 'untried';
  if (share >= (isUntried ? 1 : LEAST_TARGET)) return [];
  const value = metric.field === 'averageUtilization' ? 100 : significant(metric.value / share);
  const message =
    `The HPA aims at ${percent(share)} of a replica's capacity, so it keeps ${percent(1 / share - 1)} to spare ` +
    `however little the goal of ${goal} needs. When you set mode to active, raise its ${targetOf(metric)} from ${metric.value} to ${value}` +
    (isUntried ? '. A replica may serve more than has been tried, so check again after that' : '');
  const data = { metric: metric.name, field: metric.field, value };
  return [{ level: 'warning', code: 'hpa-target-low', message, data }];
}

/** The demand for each replica at which the metric is on target, if it is in that demand's unit. */
function aimOf(metric: HpaMetric, { source, objective, capacityPerReplica = NaN }: ReadDemand): number | undefined {
  const { name, field, value } = metric;
  const isRate = field === 'averageValue' && value > 0 && signalNamed(name) === ARRIVALS && !MAYBE_NO_RATE.test(name);
  if (objective && isRate) return value;
  const aim = demandAimedAt(metric, { measured: queryOf(source) ?? '', capacityPerReplica });
  return Number.isFinite(aim) ? aim : undefined;
}

const NOT_IN_UNIT =
  "cannot be put in the demand's unit. The goal saves only where that asks for fewer replicas than prescale does, so " +
  'set it to what a fully loaded replica reads';
const NOT_IN_REQUESTS =
  'cannot be put in requests a second. Wherever it asks for more replicas than prescale does, it keeps some that the ' +
  'objective does not need, and no higher load is tried. Set it to what a replica reads when it only just meets the objective';
const NOT_LEARNED = 'cannot be judged until the capacity is learned. Check again then';

const targetOf = ({ field, name }: HpaMetric): string => `${field} of ${quoted(name)}`;

function unknown(metric: HpaMetric, why: string): Notice {
  const message = `The HPA's ${targetOf(metric)} is ${metric.value}, which ${why}`;
  return { level: 'info', code: 'hpa-target-unknown', message };
}
