import { map } from 'rxjs';
import type { Notice } from '../contracts/context.js';
import type { Frame, Stage } from '../frame/frame.js';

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
  return map((input) => {
    const previous = Object.hasOwn(input.state, key) ? (input.state[key] as State) : structuredClone(initialState);
    const { state, frame, notices } = step(previous, input);
    for (const notice of notices ?? []) frame.runtime.emit(notice);
    return withState(frame, key, state);
  });
}

export function withState(frame: Frame, key: string, value: unknown): Frame {
  // Several times faster than a spread with a computed key, on a path that a backtest takes at every step.
  const state: Record<string, unknown> = Object.assign({}, frame.state);
  state[key] = value;
  return { ...frame, state };
}
