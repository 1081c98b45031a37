import { type Observable, Subject } from 'rxjs';
import type { LoopEvent, Notice } from '../contracts/context.js';
import type { Mode } from '../contracts/mode.js';
import { isPrescaleError } from '../errors.js';
import { failure, type Moment } from '../frame/calls.js';
import { createFrame, DEFAULT_INTERVAL_MS, DEFAULT_TIMEOUT_MS } from '../frame/frame.js';
import type { Frame, Stage } from '../frame/frame.js';
import { checkOptions, optionError } from '../options/check-options.js';
import { requireMethods } from '../options/require-methods.js';
import { systemClock } from '../time/clock.js';
import { parseDuration } from '../time/duration.js';
import { createSnapshotKeeper } from '../snapshot/snapshot-keeper.js';
import { loopSchema, type LoopSettings } from './loop-options.js';
import { oneAtATime } from './one-at-a-time.js';
import { LoopState } from './loop-state.js';
import { type PipelineRun, runPipeline } from './run-pipeline.js';
import { runUntilAborted } from './run-until-aborted.js';

/** Resolves to a function that ends the turn, or to nothing if there is no turn to be had for now. */
export type TakeTurn = () => Promise<(() => void) | undefined>;

/** A pipeline, and how to run it. */
export interface LoopOptions extends LoopSettings {
  /** The stages in order, or one operator made of them with RxJS's `pipe`. */
  pipeline: Stage | readonly Stage[];
}

/** The owner of a pipeline's time and state. Making one starts nothing. */
export interface Loop {
  /** Each tick's frame as it came out. Operators that span ticks, such as `pairwise`, belong here. */
  readonly frames$: Observable<Frame>;
  /** What the loop, its stages and its plugins have to say. Nothing is replayed, so subscribe before the first tick. */
  readonly events$: Observable<LoopEvent>;
  /** The mode from the options or from `setMode`. The target may ask for a stricter one. */
  readonly mode: Mode;
  /** Takes effect at once: a tick under way obeys it if it has not yet written, and a running loop ticks. */
  setMode(mode: Mode): void;
  /** Runs one tick, after the one under way if there is one. Never rejects: see the frame's `errors`. */
  tick(): Promise<Frame>;
  /**
   * Ticks now and then on every interval, each time `offsetMs` later (default 0), until `signal` is aborted. Stopping
   * saves the snapshot, and leaves capacity as it is.
   */
  run(options?: { signal?: AbortSignal; offsetMs?: number }): Promise<void>;
}

/** Room for a read, a load of history, learning and a write, each at its own limit. */
const TIMEOUTS_A_TICK = 12;

/** Makes a loop that sends one frame through the pipeline on each tick. No error ends it. */
export function createLoop(options: LoopOptions): Loop {
  return createLoopAmongOthers(options, undefined);
}

/** With `takeTurn`, many loops take turns at loading and learning long histories, and at their last save. */
export function createLoopAmongOthers(options: LoopOptions, takeTurn: TakeTurn | undefined): Loop {
  const { pipeline, clock = systemClock, store, owns = () => true, ...settings } = options;
  checkOptions(loopSchema, settings);
  const stages = [pipeline].flat();
  if (!stages.every((one) => typeof one === 'function')) throw optionError(['pipeline'], 'must hold RxJS operators');
  requireMethods(['clock'], clock, 'a clock', ['now', 'after', 'pause']);
  if (store) requireMethods(['store'], store, 'a state store', ['load', 'save']);
  if (typeof owns !== 'function') throw optionError(['owns'], 'must be a function');

  const { name = 'default', saveEvery = '0s' } = settings;
  const intervalMs = settings.interval ? parseDuration(settings.interval) : DEFAULT_INTERVAL_MS;
  const timeoutMs = settings.timeout ? parseDuration(settings.timeout) : DEFAULT_TIMEOUT_MS;
  const loopState = new LoopState(store && createSnapshotKeeper(store, name), parseDuration(saveEvery));
  const frames = new Subject<Frame>();
  const events = new Subject<LoopEvent>();
  let mode = settings.mode ?? 'active';
  let underWay: PipelineRun | undefined;
  let turn: ReturnType<TakeTurn> | undefined;
  let phase: 'idle' | 'running' | 'stopping' = 'idle';

  const momentAt = (now: number): Moment => ({
    now,
    runtime: {
      name,
      clock,
      timeoutMs,
      owns,
      mode: () => mode,
      takeTurn: async () => !takeTurn || (await (turn ??= takeTurn())) !== undefined,
      emit(notice) {
        // What a stop cuts short has not failed.
        if (notice.data?.error !== 'aborted') events.next({ time: now, ...notice });
      },
    },
  });
  const mayAct = (): boolean => phase !== 'stopping' && owns();

  const tick = oneAtATime(async (): Promise<Frame> => {
    const moment = momentAt(clock.now());
    const remembered = mayAct() ? await loopState.recall(moment) : undefined;
    const input = createFrame({ now: moment.now, runtime: moment.runtime, intervalMs, ...remembered });
    if (!remembered || !mayAct()) return { ...input, outcome: { status: 'held' } };

    underWay = runPipeline(input, stages, TIMEOUTS_A_TICK * timeoutMs);
    const frame = conclude(input, await underWay.result);
    void turn?.then((endTurn) => endTurn?.());
    underWay = turn = undefined;
    loopState.keep(frame);
    frames.next(frame);
    if (store) await loopState.saveIfDue(moment);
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
      const { emit } = momentAt(clock.now()).runtime;
      emit({ level: 'info', code: 'mode-changed', message: `Mode is ${mode}`, data: { mode } });
      if (phase === 'running') void tick();
    },
    tick,
    async run({ signal, offsetMs = 0 } = {}) {
      const interrupt = (): void => {
        phase = 'stopping';
        underWay?.cancel();
      };
      phase = 'running';
      await runUntilAborted({ tick, interrupt, clock, intervalMs, offsetMs, signal });
      phase = 'stopping';
      // It does nothing but wait for a tick that someone else began.
      await tick();
      // Loops that stop together would hold all their snapshots at once. One that gets no turn saves all the same.
      const endTurn = store && takeTurn && owns() ? await takeTurn() : undefined;
      await loopState.putAway(momentAt(clock.now()));
      endTurn?.();
      phase = 'idle';
    },
  };
}

/** The frame that ends a tick. Where none came out, it is the one that went in, so state and capacity are held. */
function conclude(input: Frame, result: Awaited<PipelineRun['result']>): Frame {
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
