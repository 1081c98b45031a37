import { map } from 'rxjs';
import type { Context, Notice } from '../contracts/context.js';
import { PrescaleError } from '../errors.js';
import type { Frame, Stage } from '../frame/frame.js';
import { sharedKey, type StateSlot, wired } from '../frame/wiring.js';
import { effect } from './effect.js';

/** What the function of a `stage` returns. */
export interface StageResult<State> {
  /** What it gets at the next tick. */
  state: State;
  /** The frame to pass on. */
  frame: Frame;
  /** What to say on `events$`. Default: nothing. */
  notices?: readonly Notice[];
}

/**
 * Makes a stage with memory out of a pure step. The state must be plain data: the loop keeps it under `key`, which
 * no other stage may share, and puts it in snapshots. Return a new state rather than changing the old one.
 *
 * ```ts
 * const highWaterMark = stage('high-water-mark', 0, (highest, frame) => {
 *   const state = Math.max(highest, frame.capacity?.ready ?? 0);
 *   return { state, frame: { ...frame, plan: atLeast(frame.plan, Math.ceil(state / 4), 'high-water-mark') } };
 * });
 * ```
 */
export function stage<State>(
  key: string,
  initialState: State,
  step: (state: State, frame: Frame) => StageResult<State>,
): Stage {
  const slot = slotFor('stage', key, initialState, step);
  return wired(
    { slot },
    map((frame) => settle(slot, step(stateIn(frame, key, initialState), frame))),
  );
}

/**
 * A `stage` whose step may wait, as for another service. It is called as a source is: `context.signal` is aborted after
 * the loop's `timeout`, on a stop, and when this copy no longer owns the workload. If it fails, the count is held.
 *
 * ```ts
 * const priceCap = asyncStage('price-cap', undefined, async (state, frame, { signal }) => {
 *   const max = await mostAffordable({ signal });
 *   return { state, frame: { ...frame, limits: [...frame.limits, { name: 'price', max }] } };
 * });
 * ```
 */
export function asyncStage<State>(
  key: string,
  initialState: State,
  step: (state: State, frame: Frame, context: Context) => Promise<StageResult<State>>,
): Stage {
  const slot = slotFor('asyncStage', key, initialState, step);
  return wired(
    { slot },
    effect(async (frame, calls) => {
      const state = stateIn(frame, key, initialState);
      return settle(slot, await calls.run((context) => step(state, frame, context)));
    }),
  );
}

function slotFor(name: string, key: unknown, initialState: unknown, step: unknown): StateSlot {
  if (typeof key !== 'string' || typeof step !== 'function')
    throw new PrescaleError('invalid-options', `${name} takes a key, a first state and a function, in that order`);
  return { key, startsEmpty: isEmpty(initialState) };
}

const isEmpty = (state: unknown): boolean => state === null || state === undefined;

function stateIn<State>(frame: Frame, key: string, initialState: State): State {
  if (!frame?.runtime) throw new PrescaleError('invalid-response', `A stage before "${key}" must pass on the frame`);
  return Object.hasOwn(frame.state, key) ? (frame.state[key] as State) : structuredClone(initialState);
}

function settle({ key, isShared }: StateSlot, result: StageResult<unknown>): Frame {
  if (!result?.frame?.runtime) throw badResult(key, result);
  const { state, frame, notices } = result;
  if (isShared && !isEmpty(state)) throw sharedKey(key);
  for (const notice of notices ?? []) frame.runtime.emit(notice);
  return withState(frame, key, state);
}

function badResult(key: string, result: unknown): PrescaleError {
  const isAsync = result instanceof Promise;
  // Unheard, its rejection would end the process.
  if (isAsync) result.catch(() => {});
  const how = isAsync ? 'and not a promise. To wait for something, use asyncStage' : 'with the whole frame';
  return new PrescaleError('invalid-response', `The stage "${key}" must return { state, frame }, ${how}`);
}

export function withState(frame: Frame, key: string, value: unknown): Frame {
  // Several times faster than a spread with a computed key, on a path that a backtest takes at every step.
  const state: Record<string, unknown> = Object.assign({}, frame.state);
  state[key] = value;
  return { ...frame, state };
}
