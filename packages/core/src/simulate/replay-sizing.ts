import { map, Subject } from 'rxjs';
import type { Policy } from '../create-autoscaler.js';
import { PrescaleError } from '../errors.js';
import { voidsValue } from '../frame/doubt.js';
import { createFrame, type Frame, type Stage } from '../frame/frame.js';
import { createLoop } from '../loop/create-loop.js';
import { resolveSizing } from '../options/sizing-options.js';
import { actuate } from '../stages/actuate.js';
import { graduate } from '../stages/graduate.js';
import { learnLead } from '../stages/learn-lead.js';
import { observe } from '../stages/observe.js';
import { size } from '../stages/size.js';
import { formatDuration } from '../time/duration.js';
import { PaperFleet } from '../fleet/paper-fleet.js';
import { fleetBackend, startingReplicas } from './fleet.js';
import { replaying, type Simulation, STEPS_A_TURN } from './simulate.js';
import { createVirtualClock, yieldTurn } from './virtual-clock.js';

type Recorded = Pick<Simulation, 'setup' | 'forecasts'>;

/** Takes the fleet through one step. */
type Step = (step: number) => Frame | Promise<Frame>;

/**
 * The counts that another policy would have chosen from a simulation's forecasts, in a part of its time. They are
 * those of a new simulation if the lead, the events and the time zone are the same, and its quantiles were forecast.
 * Of a forecast, a stage sees the grid and the predictor's name. It rejects if a stage fails or drops a frame.
 */
export async function replaySizing(
  simulation: Pick<Simulation, 'setup' | 'forecasts'>,
  { stages = [], ...options }: Policy,
  onFrame?: (frame: Frame, step: number) => void,
): Promise<Int32Array> {
  const { setup } = simulation;
  const sizing = resolveSizing(options);
  const fleet = new PaperFleet(setup.leadMs, startingReplicas(setup, sizing));
  const pipeline = [size(options), ...stages, graduate({ ...options, maxReplicas: sizing.maxReplicas })];
  const take =
    stages.length === 0 ? directly(simulation, pipeline, fleet) : inLoop(simulation, pipeline, fleet, options);

  const counts = new Int32Array(setup.trace.values.length);
  for (let step = 0; step < counts.length; step++) {
    const taken = take(step);
    const frame = taken instanceof Promise ? await taken : taken;
    counts[step] = fleet.requested;
    onFrame?.(frame, step);
  }
  return counts;
}

/** Our own stages answer at once and read little of a frame, so they can do without a loop, which is far quicker. */
function directly({ setup, forecasts }: Recorded, pipeline: readonly Stage[], fleet: PaperFleet): Step {
  const { trace, capacityPerReplica } = setup;
  const frames = new Subject<Frame>();
  let last: Frame | undefined;
  pipeline.reduce((piped, next) => next(piped), frames.asObservable()).subscribe((frame) => (last = frame));
  const read = forecasts.reader();
  const { runtime, memory } = createFrame({ now: 0 });

  return (step) => {
    const [now, value] = [trace.start + step * trace.stepMs, trace.values[step]!];
    const [{ requested }, ready, found] = [fleet, fleet.readyAt(now), read(step)];
    const { doubt } = found;
    const believed = value >= 0 && !voidsValue(doubt) ? value : undefined;
    const frame = createFrame({
      now,
      intervalMs: trace.stepMs,
      state: last?.state,
      memory,
      runtime,
      demands: { demand: { kind: forecasts.kind, capacityPerReplica, value: believed, doubt } },
      capacity: { requested, desired: requested, ready, starting: requested - ready },
      forecasts: found.forecasts,
      bursts: found.bursts,
    });
    frames.next(frame);
    fleet.scaleTo(last!.decision!.desired, now);
    return last!;
  };
}

/** Another's stage may take its time, and read the history or the clock, so it gets all of the loop but the predictor. */
function inLoop(
  simulation: Recorded,
  pipeline: readonly Stage[],
  fleet: PaperFleet,
  { events, timezone }: Policy,
): Step {
  const { trace, capacityPerReplica, leadMs } = simulation.setup;
  const [clock, backend] = [createVirtualClock(trace.start), fleetBackend(fleet)];
  const sourceOf = (values: ArrayLike<number>) => replaying(trace, values, simulation.forecasts.kind);
  const sides = Object.fromEntries(Object.entries(trace.sides ?? {}).map(([name, values]) => [name, sourceOf(values)]));
  const loop = createLoop({
    clock,
    interval: formatDuration(trace.stepMs),
    pipeline: [
      observe({ demand: sourceOf(trace.values), sides, capacityPerReplica, backend, events, timezone }),
      learnLead({ lead: formatDuration(leadMs) }),
      recall(simulation),
      ...pipeline,
      actuate({ backend }),
    ],
  });

  return async (step) => {
    if (step % STEPS_A_TURN === 0) await yieldTurn();
    clock.set(trace.start + step * trace.stepMs);
    const frame = await loop.tick();
    if (frame.decision) return frame;
    throw frame.errors[0] ?? new PrescaleError('invalid-input', 'A stage gave no frame');
  };
}

/** Stands in for `predict` and `detectBursts`. */
function recall({ setup: { trace }, forecasts: log }: Recorded): Stage {
  const read = log.reader();
  let since: number | undefined;
  return map((frame) => {
    const { forecasts, bursts } = read(Math.round((frame.now - trace.start) / trace.stepMs));
    const [forecast, burst] = [forecasts.demand, bursts.demand];
    since = burst && (since ?? frame.now);
    return {
      ...frame,
      // The reader's arrays are only lent, and a stage may keep what it sees.
      forecasts: forecast ? { demand: { ...forecast, values: forecast.values.map((row) => row.slice()) } } : forecasts,
      bursts: burst ? { demand: { ...burst, since: since! } } : bursts,
    };
  });
}
