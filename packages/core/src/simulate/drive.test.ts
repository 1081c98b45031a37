import { expect, it } from 'vitest';
import { MINUTE, START } from '../rig.fixture.js';
import { fakeBackend } from '../testing/index.js';
import { driveAutoscaler } from './drive.js';

function loggingWorld(log) {
  const read = async ({ now }) => (log.push(`read ${(now - START) / MINUTE}`), { time: now, value: 1 });
  return {
    trace: { start: START, stepMs: MINUTE, values: [1, 1] },
    plugins: { demand: { kind: 'arrivals', read }, capacityPerReplica: 1, backend: fakeBackend() },
    async before(now) {
      await new Promise((resolve) => setImmediate(resolve));
      log.push(`before ${(now - START) / MINUTE}`);
    },
    after: (_, step) => log.push(`after ${step}`),
  };
}

it('moves a world on before each tick, and lets it take note before the caller does', async () => {
  const log = [];
  await driveAutoscaler(loggingWorld(log), { onFrame: (_, step) => log.push(`frame ${step}`) });
  expect(log).toEqual(['before 0', 'read 0', 'after 0', 'frame 0', 'before 1', 'read 1', 'after 1', 'frame 1']);
});

it('takes no step once it is aborted', async () => {
  const [log, stop] = [[], new AbortController()];
  const options = { signal: stop.signal, onFrame: () => stop.abort(new Error('enough')) };
  await expect(driveAutoscaler(loggingWorld(log), options)).rejects.toThrow('enough');
  expect(log).toEqual(['before 0', 'read 0', 'after 0']);
});
