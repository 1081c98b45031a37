import { firstValueFrom, map, Subject, tap } from 'rxjs';
import type { Policy } from '../create-autoscaler.js';
import { PrescaleError } from '../errors.js';
import type { PaperFleet } from '../fleet/paper-fleet.js';
import { voidsValue } from '../frame/doubt.js';
import { createFrame, type Frame, type Stage } from '../frame/frame.js';
import { createLoop } from '../loop/create-loop.js';
import { resolveSizing } from '../options/sizing-options.js';
import { actuate } from '../stages/actuate.js';
import { graduate } from '../stages/graduate.js';
import { learnLead } from '../stages/learn-lead.js';
import { observe } from '../stages/observe.js';
import { size } from '../stages/size.js';
import type { Clock } from '../time/clock.js';
import { formatDuration } from '../time/duration.js';
import { drive, type Ticker, type Harness } from './drive.js';
import { droppingWorld } from './fleet.js';
import type { Simulation } from './simulate.js';
import { stepAt } from './trace.js';

type Recorded = Pick<Simulation, 'setup' | 'forecasts'>;

/**
 * The counts that another policy would have chosen from a simulation's forecasts, in a part of its time. They are
 * those of a new simulation if the lead, the events and the time zone are the same, and its quantiles were forecast.
 * With a `goal`, that holds until the history is rewritten, as by a change of unit, from which a live goal starts anew.
 * Of a forecast, a stage sees the grid and the predictor's name. It rejects if a stage fails or drops a frame.
 */
export async function replaySizing(
  simulation: Pick<Simulation, 'setup' | 'forecasts'>,
  { stages = [], ...options }: Policy,
  onFrame?: (frame: Frame, step: number) => void,
): Promise<Int32Array> {
  const sizing = resolveSizing(options);
  const world = droppingWorld(simulation.setup, simulation.forecasts.kind, sizing);
  const pipeline = [size(options), ...stages, graduate({ ...options, maxReplicas: sizing.maxReplicas })];
  const makeLoop = (harness: Harness): Ticker =>
    stages.length === 0
      ? directly(simulation, pipeline, world.fleet, harness.clock)
      : inLoop(simulation, pipeline, { ...harness, events: options.events, timezone: options.timezone });
  await drive(world, makeLoop, { onFrame });
  return world.desired;
}

/** Our own stages seldom wait and read little of a frame, so they can do without a loop, which is far quicker. */
function directly({ setup, forecasts }: Recorded, pipeline: readonly Stage[], fleet: PaperFleet, clock: Clock): Ticker {
  const { trace, capacityPerReplica } = setup;
  const [input, output] = [new Subject<Frame>(), new Subject<Frame>()];
  let last: Frame | undefined;
  const actuated = tap((frame: Frame) => {
    fleet.scaleTo(frame.decision!.desired, frame.now);
    last = frame;
  });
  [...pipeline, actuated].reduce((piped, next) => next(piped), input.asObservable()).subscribe(output);
  const read = forecasts.reader();
  const { runtime, memory } = createFrame({ runtime: { clock } });

  function tick(): Frame | Promise<Frame> {
    const now = clock.now();
    const step = stepAt(trace, now);
    const [value, found] = [trace.values[step]!, read(step)];
    const { doubt } = found;
    const believed = value >= 0 && !voidsValue(doubt) ? value : undefined;
    const frame = createFrame({
      now,
      intervalMs: trace.stepMs,
      state: last?.state,
      memory,
      runtime,
      demands: { demand: { kind: forecasts.kind, capacityPerReplica, value: believed, doubt } },
      capacity: fleet.capacityAt(now),
      forecasts: found.forecasts,
      bursts: found.bursts,
    });
    input.next(frame);
    // A subject that has failed tells whoever subscribes later, so this also passes on a stage's error.
    return last?.now === now ? last : firstValueFrom(output);
  }
  return { tick };
}

/** Another's stage may take its time, and read the history or the clock, so it gets all of the loop but the predictor. */
function inLoop(simulation: Recorded, pipeline: readonly Stage[], { clock, interval, ...plugins }: Harness): Ticker {
  const lead = formatDuration(simulation.setup.leadMs);
  const { backend } = plugins;
  const whole = [observe(plugins), learnLead({ lead }), recall(simulation), ...pipeline, actuate({ backend })];
  const loop = createLoop({ clock, interval, pipeline: whole });
  return {
    async tick() {
      const frame = await loop.tick();
      if (frame.decision) return frame;
      throw frame.errors[0] ?? new PrescaleError('invalid-input', 'A stage gave no frame');
    },
  };
}

/** Stands in for `predict` and `detectBursts`. */
function recall({ setup: { trace }, forecasts: log }: Recorded): Stage {
  const read = log.reader();
  let since: number | undefined;
  return map((frame) => {
    const { forecasts, bursts } = read(stepAt(trace, frame.now));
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
