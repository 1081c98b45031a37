import { expect, it, vi } from 'vitest';
import { createHistory, GuardedModel, systemClock } from '../index.js';
import { foreseeing, MINUTE, rig } from '../rig.fixture.js';

const SPEC = { stepMs: MINUTE, horizonsMs: [MINUTE], quantiles: [0.5, 0.9, 0.95], timezone: 'UTC' };
const historyOf = (length) => createHistory({ values: Array(length).fill(1) });

function guard(model = {}) {
  const create = vi.fn(() => ({ learn: () => [undefined], forecast: () => ({ values: [[-1, 3, 2]] }), ...model }));
  return { create, guarded: new GuardedModel({ name: 'mine', create }, SPEC, 'saved') };
}

function ask(guarded, length) {
  Array.from(guarded.learn(historyOf(length)));
  return guarded.forecast(historyOf(length));
}

it('mends negative and crossing quantiles', () => {
  expect(ask(guard().guarded, 1).values).toEqual([[0, 3, 3]]);
});

it('keeps what was saved until it has learned, and gives it only to the first model', () => {
  const { guarded, create } = guard({ forecast: () => ({ values: [] }) });
  expect([guarded.save(), guarded.forecast(historyOf(1))]).toEqual(['saved', { warmingUp: expect.any(String) }]);
  for (const length of [1, 1, 2, 3]) expect(ask(guarded, length)).toMatchObject({ code: 'invalid-response' });
  expect(create.mock.calls.map(([, saved]) => saved)).toEqual(['saved', undefined]);
});

it('makes anew, with no wait and from what was saved, a model whose learning was left unfinished', () => {
  const { guarded, create } = guard({ save: () => 'half' });
  guarded.learn(historyOf(1)).next();
  expect([guarded.save(), guarded.forecast(historyOf(1))]).toEqual(['saved', { warmingUp: expect.any(String) }]);
  expect(ask(guarded, 1)).toHaveProperty('values');
  expect(create).toHaveBeenCalledTimes(2);
});

it('fails a model that learns for longer than the loop allows', async () => {
  function* learn() {
    for (;;) yield;
  }
  const clock = { ...systemClock, pause: () => new Promise((resolve) => setTimeout(resolve, 1)) };
  const { loop, said } = rig({ predictor: foreseeing(() => 10, { learn }), clock, timeout: '50ms' });
  await loop.tick();
  expect(said('predictor-failed')).toMatchObject([{ message: expect.stringContaining('no answer within') }]);
});
