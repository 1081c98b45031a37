import { describe, expect, it } from 'vitest';
import { LLAMA, loadTest, QWEN } from './measured.fixture.js';

const errorOf = (ours, real) => Math.abs(ours / real - 1);

describe.each([QWEN, LLAMA])('the world, beside a real $name', (server) => {
  const name = 'at $rate a second of $mix.inputTokens:$mix.outputTokens';

  it.each(server.rows)(`is on the same side of the cliff, and within 20% a token, ${name}`, (row) => {
    const ours = loadTest(server, row);
    expect(ours.keptUp).toBe(row.keptUp);
    if (row.met !== undefined) expect(ours.met >= 0.95).toBe(row.met >= 0.95);
    if (row.keptUp) expect(errorOf(ours.perTokenMs, row.perTokenMs)).toBeLessThan(0.2);
  });
});

it('finishes within 20% of what a flooded server did', () => {
  expect(errorOf(loadTest(LLAMA, { ...LLAMA.rows[0], rate: 8 }).finished, 5.9)).toBeLessThan(0.2);
});
