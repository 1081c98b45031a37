import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'amqplib';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import {
  RABBITMQ_PROGRAMS,
  REDIS_PROGRAMS,
  startRabbitMq,
  startRedis,
} from '../../../../test/programs/brokers.fixture.js';
import { CELERY_PROGRAMS, createCeleryApp } from '../../../../test/programs/celery.fixture.js';
import { createCertificate, createScope, describeWith } from '../../../../test/programs/process.fixture.js';
import { startCompute } from '../mig/compute.fixture.js';
import { mig } from '../mig/index.js';
import { contextAt, everythingIn, failureOf } from '../shared/context.fixture.js';
import { celery } from './index.js';

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 100 });
const tasks = (labels: string, options = {}) => [...labels].map((label) => ({ label, queue: 'gpu', ...options }));

/** An app, and sources on its broker. Each look is a tick, ten seconds after the last. */
function setUp(broker: string, settings = {}, options = {}) {
  const app = createCeleryApp({ broker_url: broker, worker_prefetch_multiplier: 2, ...settings });
  onTestFinished(app.stop);
  const source = (more = {}) => celery({ broker, queues: ['gpu'], replyTimeout: '2s', ...options, ...more });
  let now = Date.now();
  const tick = (afterMs = 10_000) => contextAt((now += afterMs));
  const valueOf = (sample) => sample.value ?? sample;
  const sources = ['running', 'backlog', 'concurrency'].map((measure) => source({ measure }));
  const counts = async (context = tick()) => (await Promise.all(sources.map((s) => s.read(context)))).map(valueOf);
  const expectCounts = (running: number, waiting: number) =>
    eventually(async () => expect(await counts(tick(1))).toEqual([running, waiting, running + waiting]));
  const expectRunning = (labels: string) =>
    eventually(() => expect(Object.keys(app.running()).sort().join('')).toBe(labels));
  const read = async (from) => valueOf(await from.read(tick()));
  return { ...app, source, tick, read, counts, expectCounts, expectRunning, busy: () => sources[0].busyHosts(tick()) };
}

/** What must hold on every broker. */
async function countsAndProtects(broker: string, settings: object, options = {}) {
  const app = setUp(broker, settings, options);
  const arrivals = app.source({ measure: 'arrivals', tasks: ['hold'] });
  expect(await app.counts()).toEqual([0, 0, 0]);
  expect(await app.read(arrivals)).toHaveProperty('missing');

  // With no worker, so that the fleet wakes.
  await app.send(...tasks('ab'), ...tasks('cd', { priority: 4 }), ...tasks('efg', { priority: 9 }));
  expect(await app.read(arrivals)).toBe(0.7);
  await app.expectCounts(0, 7);

  // Two run, some are prefetched, and the rest stay in the broker.
  const [first] = await Promise.all([
    app.startWorker('w@gpu-03', '-c 2 -Q gpu'),
    app.startWorker('w@gpu-02.c.demo.internal', '-c 1 -Q video'),
  ]);
  await app.expectRunning('ab');
  await app.expectCounts(2, 5);
  expect(await app.read(arrivals)).toBe(0);
  expect(await app.busy()).toEqual(['gpu-03']);

  await app.send(...tasks('x', { queue: 'video', countdown: 86_400 }), ...tasks('vw', { queue: 'video' }));
  await app.expectRunning('abv');
  await app.expectCounts(2, 5);
  const both = app.source({ queues: ['gpu', 'video'] });
  await eventually(async () => expect(await app.read(both)).toBe(9));

  // The queue is now empty, and the worker is not idle.
  app.finish(...'abcdef');
  await app.expectRunning('gv');
  await app.expectCounts(1, 0);
  expect(await app.read(arrivals)).toBe(0);

  // Left to itself, the group would delete its newest instances.
  const compute = await startCompute({ size: 4 });
  const backend = mig({ ...compute.options, busyHosts: app.source() });
  async function shrink() {
    await backend.scaleTo(0, app.tick());
    compute.settle();
    return compute.names();
  }
  expect(await shrink()).toEqual(['gpu-02', 'gpu-03']);

  first.freeze();
  const context = app.tick();
  expect(await app.counts(context)).toEqual([2, 0, 2]);
  expect(context.notices.map(({ code }) => code)).toContain('celery-workers-silent');
  // A task that waits for its ETA does not hold a host.
  app.finish(...'vw');
  await app.expectRunning('g');
  await eventually(async () => expect(await shrink()).toEqual(['gpu-03']));

  first.thaw();
  app.finish('g');
  await app.expectCounts(0, 0);
  expect(await shrink()).toEqual([]);
}

async function refusesWithoutTelling(broker: string) {
  const error = await failureOf(() => celery({ broker: broker.replace('hunter2', 'hunter3') }).read(contextAt()));
  expect(error).toMatchObject({ code: 'permission-denied' });
  expect(everythingIn(error)).not.toContain('hunter');
}

describeWith([...CELERY_PROGRAMS, ...REDIS_PROGRAMS, 'openssl'], 'Celery on Redis', () => {
  const scope = createScope();
  let redis, certificate;
  beforeAll(async () => {
    certificate = createCertificate(scope.folder);
    redis = scope.keep(await startRedis(certificate));
  });
  afterAll(scope.stop);

  it('counts tasks and protects busy hosts, and leaves no keys', async () => {
    await countsAndProtects(`${redis.url}/0`, { task_acks_late: false });
    await eventually(() => expect(redis.cli('keys', '*prescale*')).toBe(''));
  });

  it('does so with acks_late, and with a layout of its own', async () => {
    const layout = { priority_steps: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], sep: ':', global_keyprefix: 'app.' };
    const options = { prioritySteps: layout.priority_steps, separator: ':', keyPrefix: 'app.' };
    const broker = `${redis.url}/1`;
    await countsAndProtects(broker, { task_acks_late: true, broker_transport_options: layout }, options);

    const failure = (wrong) => failureOf(() => celery({ broker, ...options, ...wrong }).busyHosts(contextAt()));
    expect(await failure({ separator: undefined })).toMatchObject({ code: 'invalid-options', path: ['separator'] });
    expect(await failure({ keyPrefix: undefined })).toMatchObject({ code: 'not-found' });
  });

  it('takes a task in the broker as backlog only once it is due', async () => {
    const app = setUp(`${redis.url}/2`);
    await app.send(...tasks('a', { countdown: 3600 }), ...tasks('b'));
    expect(await app.counts()).toEqual([0, 1, 1]);
    expect(await app.counts(app.tick(2 * 3600_000))).toEqual([0, 2, 2]);
  });

  it('counts the tasks of a killed worker once, also after a restart', async () => {
    const broker = `${redis.url}/7`;
    const routes = { gpu: { exchange: 'media', routing_key: 'render' }, video: {} };
    const layout = { unacked_key: 'held', global_keyprefix: 'app.' };
    const settings = { task_acks_late: true, task_queues: routes, broker_transport_options: layout };
    const app = setUp(
      broker,
      { ...settings, worker_prefetch_multiplier: 8 },
      { unackedKey: 'held', keyPrefix: 'app.' },
    );
    const worker = await app.startWorker('w@gpu-01', '-P threads -c 1 -Q gpu,video');
    await app.send(...tasks('a'));
    await app.expectRunning('a');
    const routed = { exchange: 'media', routing_key: 'render' };
    await app.send(...tasks('b', routed), ...tasks('c', { countdown: 3600 }), ...tasks('v', { queue: 'video' }));
    await eventually(() => expect(redis.cli('-n', '7', 'hlen', 'app.held')).toBe('4'));
    await app.expectCounts(1, 1);

    await worker.stop('SIGKILL');
    await app.expectCounts(1, 1);
    expect(await app.counts(app.tick(5 * 60_000))).toEqual([0, 2, 2]);
    // Other settings share no memory of workers, as after a restart.
    expect(await app.source({ forgetAfter: '1h' }).read(app.tick())).toEqual({ time: expect.any(Number), value: 2 });
    expect(await app.counts(app.tick(3600_000))).toEqual([0, 3, 3]);
    redis.cli('-n', '7', 'del', 'app.held');
    expect(await app.counts()).toEqual([0, 0, 0]);
  });

  it('reads on past tasks that are not due, and only a part of large ones', async () => {
    const client = new Redis(`${redis.url}/8`);
    onTestFinished(() => client.disconnect());
    const read = (queue) => celery({ broker: `${redis.url}/8`, queues: [queue] }).read(contextAt(++now));
    let now = Date.now();
    await client.lpush('later', ...Array(500).fill('{"headers":{"eta":"2999-01-01T00:00:00Z"}}'), '{}');
    expect(await read('later')).toMatchObject({ value: 1 });

    const large = JSON.stringify({ body: 'x'.repeat(2 ** 20) });
    await client.lpush('images', ...Array(70).fill(large));
    expect(await read('images')).toEqual({ time: now, value: 70 });
    await client.del('images');
    await client.hset('unacked', ...[...Array(12).keys()].flatMap((tag) => [tag, `[${large},"","images"]`]));
    expect(await read('images')).toMatchObject({ value: 8, partial: expect.stringContaining('too many') });
  });

  it('counts the queues for a user who may not read the unacknowledged tasks, and warns', async () => {
    redis.cli('acl', 'setuser', 'narrow', 'on', '>hunter2', '~*', '&*', '+@all', '-@hash');
    redis.cli('-n', '9', 'lpush', 'celery', '{}');
    const context = contextAt();
    const broker = `redis://narrow:hunter2@${new URL(redis.url).host}/9`;
    expect(await celery({ broker }).read(context)).toEqual({ time: context.now, value: 1 });
    expect(context.notices).toMatchObject([{ code: 'celery-unacked-unread' }]);
  });

  it('names a solo worker that has never answered, and counts its task', async () => {
    const app = setUp(`${redis.url}/3`);
    await app.startWorker('w@gpu-01', '-P solo -Q gpu');
    await app.send(...tasks('a'));
    await app.expectRunning('a');
    expect(await app.busy()).toEqual(['gpu-01']);
    expect((await app.counts())[0]).toHaveProperty('missing');
    await app.startWorker('w@gpu-02', '-P solo -Q gpu');
    await app.expectCounts(1, 0);
  });

  it('tells two queues of one worker apart, with one broadcast a tick, and holds a host that drains', async () => {
    const app = setUp(`${redis.url}/4`);
    const worker = await app.startWorker('w@gpu-01', '-c 3 -Q gpu,video --without-heartbeat');
    await app.send(...tasks('a'), ...tasks('vw', { queue: 'video' }));
    await app.expectRunning('avw');
    const video = app.source({ queues: ['video'] });
    const context = app.tick();
    redis.cli('config', 'resetstat');
    expect(await app.counts(context)).toEqual([1, 0, 1]);
    expect(await video.read(context)).toMatchObject({ value: 2 });
    expect(redis.cli('info', 'commandstats')).toContain('cmdstat_publish:calls=5,');

    void worker.stop('SIGTERM');
    await eventually(() => expect(worker.output.stdout + worker.output.stderr).toContain('Warm shutdown'));
    expect(await app.busy()).toEqual(['gpu-01']);
    await app.expectRunning('avw');
  });

  it('connects over TLS, with a URL from a file, and checks the certificate', async () => {
    const brokerFile = join(scope.folder, 'url');
    writeFileSync(brokerFile, `${redis.secureUrl}/5\n`);
    const { certFile, keyFile } = certificate;
    redis.cli('-n', '5', 'lpush', 'celery', '{}', 'not JSON');
    expect(await celery({ brokerFile, certFile, keyFile, caFile: certFile }).read(contextAt())).toMatchObject({
      value: 2,
    });
    expect(await failureOf(() => celery({ brokerFile, certFile, keyFile }).read(contextAt()))).toMatchObject({
      message: expect.stringContaining('SELF_SIGNED'),
    });
  });

  it('reports a wrong password, no password and a wrong database', async () => {
    await refusesWithoutTelling(redis.url);
    const failure = (broker) => failureOf(() => celery({ broker }).read(contextAt()));
    expect(await failure(redis.url.replace(/:hunter.*@/, ''))).toMatchObject({ code: 'permission-denied' });
    expect(await failure(`${redis.url}/99`)).toMatchObject({ code: 'not-found' });
  });

  it('keeps a running task in mind through a restart of the broker', async () => {
    const app = setUp(`${redis.url}/6`);
    await app.startWorker('w@gpu-01', '-P threads -c 1 -Q gpu');
    await app.send(...tasks('a'));
    await app.expectCounts(1, 0);
    await app.expectRunning('a');
    await redis.crash();
    expect(await failureOf(app.busy)).toMatchObject({ code: 'unavailable' });
    await redis.restart();
    expect(await app.counts()).toEqual([1, 0, 1]);
    app.finish('a');
    await eventually(async () => expect(await app.source().busyHosts(app.tick(1))).toEqual([]));
  });
});

describeWith([...CELERY_PROGRAMS, ...RABBITMQ_PROGRAMS], 'Celery on RabbitMQ', () => {
  let rabbit;
  beforeAll(async () => void (rabbit = await startRabbitMq()));
  afterAll(() => rabbit?.stop());

  it('counts tasks and protects busy hosts', () => countsAndProtects(rabbit.url, { task_acks_late: true }));

  it('cannot tell which hosts are busy while a worker has never answered', async () => {
    const app = setUp(rabbit.url, { control_exchange: 'other' }, { queues: ['solo'], controlExchange: 'other' });
    await app.startWorker('w@gpu-01', '-P solo -Q solo');
    await app.send(...tasks('a', { queue: 'solo' }));
    await app.expectRunning('a');
    expect(await failureOf(app.busy)).toMatchObject({ message: expect.stringContaining('never answered') });
    app.finish('a');
    await app.expectCounts(0, 0);
    expect(await app.busy()).toEqual([]);
  });

  /** Stands in for a worker of Celery 5.7, whose control queue is exclusive. It answers with what `answers` has. */
  async function startExclusiveWorker(name: string) {
    const connection = await connect(rabbit.url);
    onTestFinished(() => connection.close());
    const channel = await connection.createChannel();
    await channel.assertExchange(`${name}.pidbox`, 'fanout');
    const declare = async (queue) => (await channel.assertQueue(queue, { exclusive: true, durable: false })).queue;
    const mailbox = await declare(`w@gpu-01.${name}.pidbox`);
    await channel.bindQueue(mailbox, `${name}.pidbox`, '');
    await channel.assertQueue(name);
    await channel.consume(name, () => {});
    const active_queues = [{ name }, { name: await declare(`${name}.own`) }];
    const answers = { active_queues, scheduled: [], reserved: [], active: [], stats: { total: {} } };
    await channel.consume(mailbox, ({ content }) => {
      const { ticket, reply_to } = JSON.parse(`${content}`);
      const body = Buffer.from(JSON.stringify({ 'w@gpu-01': answers[ticket] }));
      channel.sendToQueue(reply_to.routing_key, body, { contentType: 'application/json', headers: { ticket } });
    });
    const source = (more = {}) => celery({ broker: rabbit.url, queues: [name], controlExchange: name, ...more });
    return { answers, source };
  }

  it('takes a silent worker whose control queue is exclusive for connected, and busy', async () => {
    const { answers, source } = await startExclusiveWorker('locked');
    const workers = source({ replyTimeout: '1s' });
    await eventually(async () => expect(await workers.busyHosts(contextAt())).toEqual([]));
    const own = source({ replyTimeout: '1s', queues: ['locked.own'] });
    expect(await own.read(contextAt())).toMatchObject({ partial: expect.stringContaining('exclusive') });
    answers.active = undefined;
    const context = contextAt();
    expect(await workers.read(context)).toEqual({ time: context.now, value: 1 });
    expect(context.notices).toMatchObject([{ code: 'celery-workers-silent' }]);
  });

  it("refuses a worker's answer of over 64 MiB", async () => {
    const { answers, source } = await startExclusiveWorker('large');
    answers.active = [{ id: 'a', args: 'x'.repeat(65 * 2 ** 20) }];
    expect(await failureOf(() => source({ replyTimeout: '1m' }).read(contextAt()))).toMatchObject({
      code: 'invalid-response',
      message: expect.stringContaining('over 64 MiB'),
    });
  });

  it('reports a wrong password and a wrong virtual host', async () => {
    await refusesWithoutTelling(rabbit.url);
    const error = await failureOf(() => celery({ broker: `${rabbit.url}-other` }).read(contextAt()));
    expect(error).toMatchObject({ code: 'permission-denied' });
  });
});
