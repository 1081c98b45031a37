import { expect, it, onTestFinished, vi } from 'vitest';
import { PrescaleError } from '../errors.js';
import { handBack } from './hand-back.js';

/** A floor of 5 over a minimum of 2, which falls by one at a time. */
function floor(name, more = {}) {
  const state = { requested: 5 };
  const backend = {
    observe: async () => ({ ...state, desired: 5, ready: 5, starting: 0, isFloor: true, min: 2, ...more }),
    release: async () => void (state.requested = Math.max(2, state.requested - 1)),
  };
  return { kind: 'workload', name, backend, state };
}

function begin(holders, ownership?) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const [stopper, events] = [new AbortController(), []];
  const done = handBack(holders, { ownership, signal: stopper.signal, emit: (event) => events.push(event) });
  return { done, stopper, events };
}

it('writes only while it holds the loops, and goes on until each floor is back', async () => {
  const one = floor('a');
  let host;
  const { done } = begin([one], { run: async (given) => void (host = given), owns: () => true });
  await vi.advanceTimersByTimeAsync(10_000);
  expect([one.state.requested, host.loopsOf(host.groups()[0])]).toEqual([5, ['workload/a']]);
  host.start(host.groups()[0]);
  await vi.advanceTimersByTimeAsync(10_000);
  expect([await done, one.state.requested, host.signal.aborted]).toEqual([[], 2, true]);
});

it('obeys a pause, passes over what is gone, and names what has failed', async () => {
  const [paused, gone, failing, sound] = [floor('paused', { mode: 'paused' }), floor('gone'), floor('b'), floor('c')];
  gone.backend.observe = () => Promise.reject(new PrescaleError('not-found', 'it is gone'));
  failing.backend.release = () => Promise.reject(new PrescaleError('permission-denied', 'no'));
  const { done, stopper, events } = begin([paused, gone, failing, sound]);
  await vi.advanceTimersByTimeAsync(10_000);
  stopper.abort();
  await vi.advanceTimersByTimeAsync(1000);
  expect([await done, paused.state.requested, sound.state.requested]).toEqual([[failing], 5, 2]);
  expect(events).toContainEqual(expect.objectContaining({ code: 'not-handed-back', workload: 'paused' }));
});
