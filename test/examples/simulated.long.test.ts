import { expect, it, vi } from 'vitest';

async function linesOf(run) {
  const lines = [];
  const log = vi.spyOn(console, 'log').mockImplementation((...words) => lines.push(words.join(' ')));
  await run().finally(() => log.mockRestore());
  return lines;
}

it('quick-start has enough replicas ready when the rush begins', async () => {
  const lines = await linesOf(() => import('../../packages/examples/src/quick-start.js'));
  expect(lines[0]).toMatch(/^05:30 .*demand 14 now/);
  expect(4 * Number(/(\d+) replicas are ready/.exec(lines.at(-1))[1])).toBeGreaterThanOrEqual(70);
});

it('own-stage stops at half of the peak, in the name of its stage, and lets go later', async () => {
  const lines = await linesOf(() => import('../../packages/examples/src/own-stage.js'));
  const [first, second] = lines.filter((line) => line.includes(' -> '));
  expect(first).toMatch(/^minute 14: 20 -> 10: wanted 10 \(keep-warm\)/);
  expect(second).toMatch(/^minute 4\d: 10 -> 5: wanted 5 \(keep-warm\)/);
});
