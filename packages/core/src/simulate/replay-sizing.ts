import { Subject } from 'rxjs';
import type { Policy } from '../create-autoscaler.js';
import { PrescaleError } from '../errors.js';
import type { Decision } from '../frame/decision.js';
import { createFrame, type Frame } from '../frame/frame.js';
import { resolveSizing } from '../options/sizing-options.js';
import { graduate } from '../stages/graduate.js';
import { size } from '../stages/size.js';
import { Fleet, startingReplicas } from './fleet.js';
import type { Simulation } from './simulate.js';

/**
 * The counts that another policy would have chosen from a simulation's forecasts, in a small part of its time. They are
 * those of a new simulation if the lead, the events and the time zone are the same, and its quantiles were forecast.
 * Stages must be synchronous.
 */
export function replaySizing(
  { setup, forecasts }: Pick<Simulation, 'setup' | 'forecasts'>,
  { stages = [], ...options }: Policy,
  onDecision?: (decision: Decision, step: number) => void,
): Int32Array {
  const { trace, capacityPerReplica, leadMs } = setup;
  const sizing = resolveSizing(options);
  const frames = new Subject<Frame>();
  const pipeline = [size(options), ...stages, graduate({ ...options, maxReplicas: sizing.maxReplicas })];
  let [last, failure]: [Frame?, unknown?] = [];
  pipeline
    .reduce((piped, next) => next(piped), frames.asObservable())
    .subscribe({ next: (frame) => (last = frame), error: (error: unknown) => (failure = error) });

  const fleet = new Fleet(leadMs, startingReplicas(setup, sizing));
  const read = forecasts.reader();
  const { runtime, memory } = createFrame({ now: 0 });
  return Int32Array.from(trace.values, (value, step) => {
    const now = trace.start + step * trace.stepMs;
    const [{ requested }, ready, found] = [fleet, fleet.readyAt(now), read(step)];
    const frame = createFrame({
      now,
      intervalMs: trace.stepMs,
      state: last?.state,
      memory,
      runtime,
      demands: { demand: { kind: forecasts.kind, capacityPerReplica, value: value >= 0 ? value : undefined } },
      capacity: { requested, desired: requested, ready, starting: requested - ready },
      forecasts: found.forecasts,
      bursts: found.bursts,
    });
    frames.next(frame);
    if (last?.now !== now)
      throw new PrescaleError('invalid-input', 'A stage failed, or gave no frame at once', { cause: failure });
    fleet.scaleTo(last.decision!.desired, now);
    onDecision?.(last.decision!, step);
    return fleet.requested;
  });
}
