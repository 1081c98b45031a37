import { type Observable, Subject } from 'rxjs';
import type { LoopEvent, Notice } from '../contracts/context.js';
import type { Mode } from '../contracts/mode.js';
import { isPrescaleError, type PrescaleError } from '../errors.js';
import { failure, type Moment } from '../frame/calls.js';
import type { Outcome } from '../frame/decision.js';
import { createFrame, DEFAULT_INTERVAL_MS, DEFAULT_TIMEOUT_MS } from '../frame/frame.js';
import type { Frame, Stage } from '../frame/frame.js';
import { checkWiring } from '../frame/wiring.js';
import { checkOptions } from '../options/check-options.js';
import { requireFunction, requireMethods } from '../options/require-methods.js';
import { systemClock } from '../time/clock.js';
import { parseDuration } from '../time/duration.js';
import { createSnapshotKeeper } from '../snapshot/snapshot-keeper.js';
import { askOwns } from './ask-owns.js';
import { checkMode, loopSchema, type LoopSettings } from './loop-options.js';
import { oneAtATime } from './one-at-a-time.js';
import { LoopState, type Remembered } from './loop-state.js';
import { requireStages } from './require-stages.js';
import { type PipelineRun, runPipeline } from './run-pipeline.js';
import { runUntilAborted } from './run-until-aborted.js';

/** Resolves to a function that ends the turn, or to nothing if there is no turn to be had for now. */
export type TakeTurn = () => Promise<(() => void) | undefined>;

/** What a controller lends to one of its loops. */
export interface Company {
  /** Many loops take turns at loading and learning long histories, and at saving when all are asked to. */
  takeTurn?: TakeTurn;
  /** Without a store: what the loop that this one replaces remembered. */
  inherit?: () => Remembered | undefined;
}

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
   * Saves what the store still lacks, after the tick under way, if this copy owns the workload. If you call `tick`
   * yourself and have a `saveEvery`, call this before you exit or hand over. Never rejects: a failure is an event.
   */
  save(): Promise<void>;
  /**
   * Ticks now and then on every interval, until `signal` is aborted. Stopping saves the snapshot, and leaves capacity
   * as it is.
   */
  run(options?: {
    signal?: AbortSignal;
    /** @internal A controller spreads its loops over the interval: each tick but the first is this much later. */
    offsetMs?: number;
  }): Promise<void>;
}

/** Room for a read, a load of history, learning and a write, each at its own limit. */
const TIMEOUTS_A_TICK = 12;
/** A host may tick only while it leads, so a tick this many intervals after the last may follow another copy's. */
const INTERVALS_AWAY = 1.5;

/**
 * Makes a loop that sends one frame through the pipeline on each tick. No error ends it.
 *
 * A pipeline is refused if the built-in stages are out of order, or two have one key or different leads. It is
 * subscribed anew for each tick, so `scan` there forgets: use `stage`. A stage that throws, drops the frame or adds a
 * malformed limit holds the count for that tick. A lead that is given to one stage holds for all.
 */
export function createLoop(options: LoopOptions): Loop {
  return createLoopAmongOthers(options, {});
}

export function createLoopAmongOthers(options: LoopOptions, { takeTurn, inherit }: Company): Loop {
  const { pipeline, clock = systemClock, store, owns: election, ...settings } = options;
  checkOptions(loopSchema, settings);
  const stages = [pipeline].flat();
  requireStages('pipeline', stages);
  const leadMs = checkWiring(stages);
  requireMethods(['clock'], clock, 'a clock', ['now', 'after', 'pause']);
  if (store) requireMethods(['store'], store, 'a state store', ['load', 'save']);
  if (election !== undefined) requireFunction(['owns'], election);

  const { name = 'default', saveEvery = '0s' } = settings;
  const intervalMs = settings.interval ? parseDuration(settings.interval) : DEFAULT_INTERVAL_MS;
  const timeoutMs = settings.timeout ? parseDuration(settings.timeout) : DEFAULT_TIMEOUT_MS;
  const loopState = new LoopState({
    keeper: store && createSnapshotKeeper(store, name, settings.name === undefined && !election),
    intervalMs,
    saveEveryMs: parseDuration(saveEvery),
    longestAbsenceMs: election ? INTERVALS_AWAY * intervalMs : Infinity,
    inherit,
  });
  const frames = new Subject<Frame>();
  const events = new Subject<LoopEvent>();
  let mode = settings.mode ?? 'active';
  let underWay: PipelineRun | undefined;
  let turn: ReturnType<TakeTurn> | undefined;
  let phase: 'idle' | 'running' | 'stopping' = 'idle';
  /** How the election has failed in this tick, if it has. It is asked many times, and reported once. */
  let fault: PrescaleError | undefined;

  function owns(): boolean {
    const answer = !election || askOwns(election);
    if (answer === true) return true;
    loopState.standAside();
    if (answer && !fault) {
      fault = answer;
      events.next({ time: clock.now(), ...failure('ownership-failed', 'Could not tell who owns the workload', fault) });
    }
    return false;
  }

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

  /** The frame of a tick that was not allowed to act. */
  function refused(frame: Frame): Frame {
    if (fault) return { ...frame, errors: [fault], outcome: { status: 'failed', error: fault } };
    return { ...frame, outcome: { status: phase === 'stopping' ? 'held' : 'not-owned' } };
  }

  const inOrder = oneAtATime();
  const tick = inOrder(async (): Promise<Frame> => {
    fault = undefined;
    const moment = momentAt(clock.now());
    const remembered = mayAct() ? await loopState.recall(moment) : undefined;
    const input = createFrame({ now: moment.now, runtime: moment.runtime, intervalMs, leadMs, ...remembered });
    if (!remembered || !mayAct()) return refused(input);

    underWay = runPipeline(input, stages, TIMEOUTS_A_TICK * timeoutMs);
    let frame = conclude(input, await underWay.result);
    if (isCutShort(frame.outcome) && !owns()) frame = refused(frame);
    void turn?.then((endTurn) => endTurn?.());
    underWay = turn = undefined;
    loopState.keep(frame);
    frames.next(frame);
    if (store) await loopState.saveIfDue(moment, phase !== 'idle');
    return frame;
  });
  const save = inOrder(async (): Promise<void> => {
    if (!loopState.isUnsaved || !owns()) return;
    // Loops that save together would hold all their snapshots at once. One that gets no turn saves all the same.
    const endTurn = takeTurn && (await takeTurn());
    await loopState.save(momentAt(clock.now()));
    endTurn?.();
  });

  return {
    frames$: frames.asObservable(),
    events$: events.asObservable(),
    get mode() {
      return mode;
    },
    setMode(next) {
      checkMode(next);
      if (next === mode) return;
      mode = next;
      const { emit } = momentAt(clock.now()).runtime;
      emit({ level: 'info', code: 'mode-changed', message: `Mode is ${mode}`, data: { mode } });
      if (phase === 'running') void tick();
    },
    tick,
    save,
    async run({ signal, offsetMs = 0 } = {}) {
      const interrupt = (): void => {
        phase = 'stopping';
        underWay?.cancel();
      };
      phase = 'running';
      await runUntilAborted({ tick, interrupt, clock, intervalMs, offsetMs, signal });
      phase = 'stopping';
      await save();
      loopState.putAway(owns());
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

function isCutShort(outcome: Outcome | undefined): boolean {
  return outcome?.status === 'failed' && outcome.error.code === 'aborted';
}

const DROPPED: Notice = {
  level: 'warning',
  code: 'frame-dropped',
  message: 'No frame came out of the pipeline, so capacity is held. Operators that span ticks belong on frames$',
};
