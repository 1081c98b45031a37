import { sourceContract } from '@prescale/core/testing';
import { expect, it, onTestFinished, vi } from 'vitest';
import { REDIS_PROGRAMS, startRedis } from '../../../../test/programs/brokers.fixture.js';
import { CELERY_PROGRAMS, createCeleryApp } from '../../../../test/programs/celery.fixture.js';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { celery } from './index.js';

/** A real Redis with as many tasks queued as the last sample says. */
async function start(samples) {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const broker = `${redis.url}/0`;
  const count = samples.at(-1)?.value;
  if (count === undefined) await hideTheLoad(broker);
  else if (count > 0) redis.cli('lpush', 'gpu', ...Array(count).fill('{}'));
  return { redis, source: celery({ broker, queues: ['gpu'], replyTimeout: '1s' }) };
}

/** A solo worker answers nothing while it runs a task. */
async function hideTheLoad(broker) {
  const app = createCeleryApp({ broker_url: broker });
  onTestFinished(app.stop);
  await app.startWorker('w@gpu-01', '-P solo -Q gpu');
  await app.send({ label: 'a', queue: 'gpu' });
  await vi.waitFor(() => expect(app.running()).toHaveProperty('a'), { timeout: 30_000, interval: 100 });
}

const hooks = {
  timeout: '100s',
  hang: ({ redis }) => redis.cli('client', 'pause', '100000'),
  fail: {
    'permission-denied': ({ redis }) => redis.cli('config', 'set', 'requirepass', 'another'),
    unavailable: ({ redis }) => redis.crash(),
  },
};

describeWith([...CELERY_PROGRAMS, ...REDIS_PROGRAMS], 'celery keeps the contract of a source, on Redis', () => {
  for (const { name, run } of sourceContract(start, hooks)) it(name, run);
});
