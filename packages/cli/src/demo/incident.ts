import { DAY_MS, formatDuration, HOUR_MS, MINUTE_MS } from '@prescale/core';
import { simulate, type Simulation, type Trace, createRandom } from '@prescale/core/simulate';
import { auto } from '@prescale/predictors';

const DAYS = 7;
/** The spike's times of day. */
export const SPIKE = { fromMs: 6 * HOUR_MS, toMs: 6 * HOUR_MS + 45 * MINUTE_MS };

const SEED = 1;
const START = Date.UTC(2025, 0, 6);
/** Requests a second. At the default target, the usual demand takes about 20 replicas. */
const [CAPACITY_PER_REPLICA, USUAL_DEMAND, SPIKE_DEMAND] = [10, 130, 250];
/** A node that is ordered as the spike starts is ready as it ends. */
const LEAD_MS = 40 * MINUTE_MS;
const [RISE_MS, FALL_MS] = [4 * MINUTE_MS, 10 * MINUTE_MS];
const BUSIEST_MS = 14 * HOUR_MS;

/** Requests a second: a gentle daily wave with 3% noise, and each morning a spike that varies by a tenth. */
function generateDemand(seed: number): Trace {
  const random = createRandom(seed);
  const heights = Array.from({ length: DAYS }, () => SPIKE_DEMAND * (0.9 + 0.2 * random.uniform()));
  const values = Float64Array.from({ length: (DAYS * DAY_MS) / MINUTE_MS }, (_, step) => {
    const [day, time] = [Math.floor((step * MINUTE_MS) / DAY_MS), (step * MINUTE_MS) % DAY_MS];
    const usual = USUAL_DEMAND * (1 + 0.15 * Math.cos((2 * Math.PI * (time - BUSIEST_MS)) / DAY_MS));
    const spike = Math.max(0, Math.min(1, (time - SPIKE.fromMs) / RISE_MS, (SPIKE.toMs - time) / FALL_MS));
    return (usual + spike * heights[day]!) * (1 + 0.03 * random.normal());
  });
  return { start: START, stepMs: MINUTE_MS, values };
}

/** Runs the real pipeline, with its default policy, on the generated days. */
export function replayIncident(seed = SEED): Promise<Simulation> {
  return simulate({
    trace: generateDemand(seed),
    capacityPerReplica: CAPACITY_PER_REPLICA,
    lead: formatDuration(LEAD_MS),
    predictor: auto(),
  });
}
