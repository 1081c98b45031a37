import { expect, it } from 'vitest';
import { loadSignal } from './load-signal.js';

it('leaves partial samples out of a backtest, and says so', async () => {
  const samples = [
    { time: 0, value: 112 },
    { time: 1000, value: 28, partial: 'scrapes fail' },
  ];
  const warnings = [];
  const feedback = { warn: (message) => warnings.push(message) };
  const values = await loadSignal(
    { history: async () => samples },
    'the demand',
    { from: 0, to: 1000, stepMs: 1000 },
    feedback,
  );
  expect([...values]).toEqual([112, NaN]);
  expect(warnings).toEqual([expect.stringContaining('the demand is only a lower bound')]);
});
