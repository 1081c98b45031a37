import { expect, it } from 'vitest';
import { createProgress } from './progress.js';

function draw(isInteractive, times) {
  let [text, now] = ['', 0];
  const progress = createProgress({ isInteractive, err: (more) => (text += more) }, () => now);
  for (now of times) progress.show('Work', now / 1000);
  progress.clear();
  return text.split('\r\u001b[K').slice(1);
}

it('draws a bar on long work, not too often, and wipes it', () => {
  expect(draw(true, [100, 500, 550, 1000])).toEqual([
    `Work [${'#'.repeat(15)}${'.'.repeat(15)}] 50%`,
    `Work [${'#'.repeat(30)}] 100%`,
    '',
  ]);
});

it('draws nothing on short work, or into a file', () => {
  expect([draw(true, [100, 400]), draw(false, [500, 1000])]).toEqual([[], []]);
});
