import type { Capacity } from '../../contracts/backend.js';
import type { ServerReport } from '../../contracts/servers.js';
import { checkOptions, optionError } from '../../options/check-options.js';
import { MOST_REPLICAS } from '../../options/schema.js';
import type { HpaSpec } from '../../hpa/hpa-controller.js';
import { steppedHpa } from '../hpa.js';
import { replicasAtStart } from './serving-capacity.js';
import { ServingRecorder } from './serving-recorder.js';
import type { ServingRun } from './serving-run.js';
import { concurrencyOf } from './serving-sources.js';
import { type ServingSetup, setupSchema } from './setup.js';

/** Chooses a count at the end of each step, from that step's report. In a gap of the trace there is no report. */
export type ServingScaler = (report: ServerReport | undefined, capacity: Capacity, step: number) => number;

/**
 * Plays a scaler in the world with latency, in a closed loop. In place of one it takes the count that was chosen at
 * each step, or as `{ ready }` the replicas that served each step, with no lead. A NaN keeps the count as it is.
 */
export function replayServing(
  setup: ServingSetup,
  scaler:
    | ServingScaler
    | ArrayLike<number>
    | {
        /** The replicas that served each step. */
        readonly ready: ArrayLike<number>;
      },
): ServingRun {
  checkOptions(setupSchema, setup);
  if (typeof scaler === 'function')
    return play({ ...setup, twins: setup.twins ?? true }, setup.initialReplicas ?? replicasAtStart(setup), scaler);

  const counts = scaler && typeof scaler === 'object' && 'ready' in scaler ? scaler.ready : scaler;
  const { length } = setup.trace.values;
  if (counts?.length !== length) throw optionError(['scaler'], `must be a function, or ${length} counts: one a step`);
  const first = usableCount(Array.from(counts).find((count) => !Number.isNaN(count)) ?? 0, 0);
  if (counts === scaler) return play(setup, setup.initialReplicas ?? first, (_, __, step) => counts[step]!);
  return play({ ...setup, leadMs: 0 }, first, (_, __, step) => counts[step + 1] ?? NaN);
}

/**
 * Runs a Kubernetes HPA in the world with latency, on running plus waiting requests unless given another `metric`.
 * It syncs every 15 s, and all the syncs until the next report count as made at once, which can only flatter it.
 */
export function simulateServingHpa(
  setup: ServingSetup,
  spec: HpaSpec,
  metric: (report: ServerReport) => number = concurrencyOf,
): ServingRun {
  checkOptions(setupSchema, setup);
  const next = steppedHpa(spec, setup.trace.stepMs);
  // At zero an HPA is switched off.
  const { minReplicas = 1 } = spec;
  return replayServing(setup, (report, { requested }) => next(requested || minReplicas, report ? metric(report) : NaN));
}

function play(setup: ServingSetup, initialReplicas: number, scaler: ServingScaler): ServingRun {
  const recorder = new ServingRecorder(setup, initialReplicas);
  const { start, stepMs, values } = setup.trace;
  for (let step = 0; step < values.length; step++) {
    const now = start + step * stepMs;
    const count = scaler(recorder.playStep(), recorder.fleet.capacityAt(now), step);
    if (!Number.isNaN(count)) recorder.fleet.scaleTo(usableCount(count, step), now);
    recorder.record();
  }
  return recorder.finish();
}

function usableCount(count: number, step: number): number {
  if (Number.isInteger(count) && count >= 0 && count <= MOST_REPLICAS) return count;
  throw optionError(['scaler'], `must give a whole number of replicas, 0 or more, and gave ${count} at step ${step}`);
}
