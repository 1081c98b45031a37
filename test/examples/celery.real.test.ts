import { expect, it, onTestFinished } from 'vitest';
import { startCompute } from '../../packages/backends/src/mig/compute.fixture.js';
import { REDIS_PROGRAMS, startRedis } from '../programs/brokers.fixture.js';
import { CELERY_PROGRAMS, createCeleryApp } from '../programs/celery.fixture.js';
import { describeWith } from '../programs/process.fixture.js';
import { eventually } from '../programs/workload.fixture.js';
import { runOnce, withFakeGoogle } from './examples.fixture.js';

describeWith([...REDIS_PROGRAMS, ...CELERY_PROGRAMS], 'the Celery example', () => {
  it('orders a machine for each task, from the second region once the first is out of stock', async () => {
    const redis = await startRedis();
    onTestFinished(redis.stop);
    const app = createCeleryApp({ broker_url: redis.url, task_acks_late: true });
    onTestFinished(app.stop);
    const regions = await Promise.all([
      startCompute({ regional: true, region: 'us-central1', size: 1, eager: true }),
      startCompute({ regional: true, region: 'us-east4', size: 0, eager: true }),
    ]);
    const groupsIn = ({ workloads }) => workloads[0].backend.spill.backends.map(({ mig }) => mig);
    const file = withFakeGoogle('src/celery-in-two-regions/prescale.yaml', groupsIn, regions);

    async function decideAndWait() {
      await runOnce(file, { BROKER_URL: redis.url });
      for (const region of regions) region.settle();
      return regions.map((region) => region.machines());
    }

    const tasks = Array.from({ length: 6 }, (_, i) => ({ label: `frame-${i}`, queue: 'render' }));
    const [host] = regions[0].names();
    await Promise.all([app.startWorker(`celery@${host}`, '-Q render -P threads -c 1'), app.send(...tasks)]);
    await eventually(() => expect(Object.keys(app.running())).toHaveLength(1));
    regions[0].state.creationError = 'ZONE_RESOURCE_POOL_EXHAUSTED';

    expect(await decideAndWait()).toEqual([6, 0]);
    expect(await decideAndWait()).toEqual([1, 5]);
    expect(regions[0].names()).toEqual([host]);
  });
});
