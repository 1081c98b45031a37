import { type Observable, Subject } from 'rxjs';
import type { LoopEvent, Notice } from '../contracts/context.js';
import { isPrescaleError } from '../errors.js';
import { failure } from '../frame/calls.js';
import { createFrame, DEFAULT_INTERVAL_MS, DEFAULT_TIMEOUT_MS } from '../frame/frame.js';
import type { Frame, Mode, Runtime, Stage } from '../frame/frame.js';
import { createMemory } from '../frame/memory.js';
import { checkOptions, optionError } from '../options/check-options.js';
import { requireMethods } from '../options/require-methods.js';
import { systemClock } from '../time/clock.js';
import { parseDuration } from '../time/duration.js';
import { createKeeper } from './keeper.js';
import { loopSchema, type LoopSettings } from './loop-options.js';
import { oneAtATime } from './one-at-a-time.js';
import { type Passage, runPipeline } from './run-pipeline.js';
import { runUntilAborted } from './run-until-aborted.js';

/** A pipeline, and how to run it. */
export interface LoopOptions extends LoopSettings {
  /** The stages in order, or one operator made of them with RxJS's `pipe`. */
  pipeline: Stage | readonly Stage[];
}

/** The owner of a pipeline's time and state. Making one starts nothing. */
export interface Loop {
  /** Each tick's frame as it came out. Operators that span ticks, such as `pairwise`, belong here. */
  readonly frames$: Observable<Frame>;
  readonly events$: Observable<LoopEvent>;
  readonly mode: Mode;
  /** Takes effect at once: a tick under way obeys it if it has not yet written. */
  setMode(mode: Mode): void;
  /** Runs one tick, after the one under way if there is one. Never rejects: see the frame's `errors`. */
  tick(): Promise<Frame>;
  /** Ticks now and then on every interval, until `signal` is aborted. Stopping leaves capacity as it is. */
  run(options?: { signal?: AbortSignal }): Promise<void>;
}

/** Room for a read, a load of history, learning and a write, each at its own limit. */
const TIMEOUTS_A_TICK = 12;

/** Makes a loop that sends one frame through the pipeline on each tick. No error ends it. */
export function createLoop({ pipeline, clock = systemClock, store, ...settings }: LoopOptions): Loop {
  checkOptions(loopSchema, settings);
  const stages = [pipeline].flat();
  if (!stages.every((one) => typeof one === 'function')) throw optionError(['pipeline'], 'must hold RxJS operators');
  requireMethods(['clock'], clock, 'a clock', ['now', 'after', 'pause']);
  if (store) requireMethods(['store'], store, 'a state store', ['load', 'save']);

  const intervalMs = settings.interval ? parseDuration(settings.interval) : DEFAULT_INTERVAL_MS;
  const timeoutMs = settings.timeout ? parseDuration(settings.timeout) : DEFAULT_TIMEOUT_MS;
  const keeper = store && createKeeper(store, settings.name ?? 'default');
  const frames = new Subject<Frame>();
  const events = new Subject<LoopEvent>();
  let mode = settings.mode ?? 'active';
  let remembered: Pick<Frame, 'state' | 'memory'> | undefined;
  let passage: Passage | undefined;
  let stopping = false;

  const runtimeAt = (time: number): Runtime => ({
    clock,
    timeoutMs,
    mode: () => mode,
    emit(notice) {
      // What a stop cuts short has not failed.
      if (notice.data?.error !== 'aborted') events.next({ time, ...notice });
    },
  });

  const tick = oneAtATime(async () => {
    const now = clock.now();
    const moment = { now, runtime: runtimeAt(now) };
    if (!remembered) {
      const snapshot = await keeper?.load(moment);
      remembered = { state: snapshot?.state ?? {}, memory: createMemory(snapshot?.memory) };
    }
    const { memory } = remembered;
    const input = createFrame({ now, runtime: moment.runtime, intervalMs, state: remembered.state, memory });
    if (stopping) return { ...input, outcome: { status: 'held' } } satisfies Frame;

    passage = runPipeline(input, stages, TIMEOUTS_A_TICK * timeoutMs);
    const frame = conclude(input, await passage.result);
    passage = undefined;
    remembered = { state: frame.state, memory };
    if (keeper) await keeper.save(() => ({ state: frame.state, memory: memory.save() }), moment);
    frames.next(frame);
    return frame;
  });

  return {
    frames$: frames.asObservable(),
    events$: events.asObservable(),
    get mode() {
      return mode;
    },
    setMode(next) {
      checkOptions({ ...loopSchema, required: ['mode'] }, { mode: next });
      if (next === mode) return;
      mode = next;
      runtimeAt(clock.now()).emit({ level: 'info', code: 'mode-changed', message: `Mode is ${mode}`, data: { mode } });
    },
    tick,
    async run({ signal } = {}) {
      const interrupt = (): void => {
        stopping = true;
        passage?.cancel();
      };
      await runUntilAborted({ tick, interrupt, clock, intervalMs, signal });
      stopping = false;
    },
  };
}

/** The frame that ends a tick. Where none came out, it is the one that went in, so state and capacity are held. */
function conclude(input: Frame, result: Awaited<Passage['result']>): Frame {
  if (isPrescaleError(result)) {
    input.runtime.emit(failure('tick-failed', 'The tick did not finish', result));
    return { ...input, errors: [result], outcome: { status: 'failed', error: result } };
  }
  if (result?.state) return result;
  input.runtime.emit(DROPPED);
  return { ...input, outcome: { status: 'held' } };
}

const DROPPED: Notice = {
  level: 'warning',
  code: 'frame-dropped',
  message: 'No frame came out of the pipeline, so capacity is held. Operators that span ticks belong on frames$',
};
