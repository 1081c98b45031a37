import type { LoopEvent } from '../contracts/context.js';
import type { Predictor } from '../contracts/predictor.js';
import { createAutoscaler, type Policy } from '../create-autoscaler.js';
import type { Frame } from '../frame/frame.js';
import type { Loop } from '../loop/create-loop.js';
import { MOST_REPLICAS } from '../options/schema.js';
import type { ObserveOptions } from '../stages/observe.js';
import type { Clock } from '../time/clock.js';
import { type Duration, formatDuration } from '../time/duration.js';
import type { Trace } from './trace.js';
import { createVirtualClock, yieldTurn } from './virtual-clock.js';

/** A loop, or what stands in for one. */
export interface Ticker {
  tick(): Frame | Promise<Frame>;
}

/** What a fleet does with its demand. It keeps its own books, to be read once it has been driven. */
export interface World<Driven = Ticker> {
  /** There is a tick at each of its steps. */
  readonly trace: Trace;
  /** The sources and the backend, which know nothing of the future. */
  readonly plugins: ObserveOptions;
  /** Brings the world up to the time of a tick. */
  before?(now: number, loop: Driven): void | Promise<void>;
  /** Notes what came of the tick. */
  after(frame: Frame, step: number): void;
}

/** What ties a loop to a world. */
export type Harness = ObserveOptions & { clock: Clock; interval: Duration };

/** The policy of a simulation, and ways to follow it. */
export interface RunOptions extends Policy {
  /** What forecasts the demand. Default: the last value. */
  predictor?: Predictor;
  /** Called after each step. */
  onFrame?: (frame: Frame, step: number) => void;
  /** Called with each of the loop's events. */
  onEvent?: (event: LoopEvent) => void;
  /** Ends the simulation early, rejecting with the signal's reason. */
  signal?: AbortSignal;
}

/** Steps between turns of the host's event loop. */
const STEPS_A_TURN = 64;

/** Takes a loop through a world, on a virtual clock. */
export async function drive<Driven extends Ticker>(
  world: World<Driven>,
  makeLoop: (harness: Harness) => Driven,
  { onFrame, signal }: Pick<RunOptions, 'onFrame' | 'signal'>,
): Promise<void> {
  const { start, stepMs, values } = world.trace;
  const clock = createVirtualClock(start);
  const loop = makeLoop({ ...world.plugins, clock, interval: formatDuration(stepMs) });
  for (let step = 0; step < values.length; step++) {
    if (step % STEPS_A_TURN === 0) await yieldTurn();
    signal?.throwIfAborted();
    clock.set(start + step * stepMs);
    if (world.before) await world.before(clock.now(), loop);
    const ticked = loop.tick();
    const frame = ticked instanceof Promise ? await ticked : ticked;
    world.after(frame, step);
    onFrame?.(frame, step);
  }
}

/** Takes the live loop through a world. */
export function driveAutoscaler(world: World<Loop>, options: RunOptions): Promise<void> {
  const { onFrame, onEvent, signal, maxReplicas = MOST_REPLICAS, ...policy } = options;
  const makeLoop = (harness: Harness): Loop => {
    const autoscaler = createAutoscaler({ ...policy, maxReplicas, ...harness });
    if (onEvent) autoscaler.events$.subscribe(onEvent);
    return autoscaler;
  };
  return drive(world, makeLoop, { onFrame, signal });
}
