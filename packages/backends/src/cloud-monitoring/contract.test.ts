import { sourceContract } from '@prescale/core/testing';
import { describe, it } from 'vitest';
import { refusal } from '../google/server.fixture.js';
import { cloudMonitoring } from './index.js';
import { startMonitoring } from './monitoring.fixture.js';

const metric = 'custom.googleapis.com/load';

async function start(samples) {
  const { state, store, options } = await startMonitoring();
  const points = samples.map(({ time, value }) => ({
    interval: { endTime: new Date(time).toISOString() },
    value: { doubleValue: value },
  }));
  store({ metric: { type: metric }, resource: { type: 'global' }, points });
  return { state, source: cloudMonitoring({ ...options, metric }) };
}

const answering = (answer) => (rig) => void (rig.state.answer = answer);

const hooks = {
  timeout: '100s',
  keepsTimes: true,
  hasHistory: true,
  hang: answering('hang'),
  fail: {
    'permission-denied': answering(refusal(403, 'forbidden')),
    'rate-limited': answering(refusal(429, 'rateLimitExceeded')),
    unavailable: answering('drop'),
  },
};

describe('cloudMonitoring keeps the contract of a source', () => {
  for (const { name, run } of sourceContract(start, hooks)) it(name, run);
});
