import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { clusterStore, leases } from '@prescale/backends/kubernetes';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { documentedRules, kubeConfigFrom } from '../packages/backends/src/kubernetes/kubeconfig.fixture.js';
import { contextAt } from '../packages/backends/src/shared/context.fixture.js';
import { createFleet, NAMES } from './copies.fixture.js';
import { CLUSTER_PROGRAMS, startCluster } from './programs/cluster.fixture.js';
import { describeWith } from './programs/process.fixture.js';
import { createWorkload, eventually } from './programs/workload.fixture.js';

const QUICK = { leases: { leaseDuration: '6s' }, workload: { interval: '1s', saveEvery: '1s', scaleUpPerMinute: 600 } };
const LONG = { timeout: 240_000 };

const dips = (seen: number[][]) => seen.filter((counts, i) => counts.some((count, j) => count < seen[i - 1]?.[j]));

describeWith(CLUSTER_PROGRAMS, 'two copies', () => {
  let cluster;
  beforeAll(async () => void (cluster = await startCluster()));
  afterAll(() => cluster?.stop());

  async function startPair(options?) {
    const fleet = await createFleet(cluster, options);
    const [a, b] = await Promise.all([fleet.startCopy('a'), fleet.startCopy('b')]);
    const said = () => [a, b].map(({ output }) => output.stderr.slice(-3000)).join('\n');
    const reaches = (counts: number[]) =>
      eventually(async () => expect(await fleet.replicas(), said()).toEqual(counts));
    /** Waits until each runs two of the workloads, and no other. */
    const divided = () =>
      eventually(async () => {
        const from = Date.now();
        await sleep(1500);
        const [ofA, ofB] = [a.ranSince(from), b.ranSince(from)];
        expect([ofA.length, [...ofA, ...ofB].sort()], said()).toEqual([2, NAMES]);
      });
    await reaches([3, 3, 3, 3]);
    return { ...fleet, a, b, divided, seen: fleet.watchReplicas() };
  }

  it('take over from one that is killed within 30 s and with no dip, at the default settings', LONG, async () => {
    const { a, b, needs, replicas, seen } = await startPair();
    await eventually(() => expect(a.ranSince(0).length).toBeGreaterThan(1));
    const [rising, falling] = a.ranSince(0).slice(-2);

    const killedAt = Date.now();
    await a.stop('SIGKILL');
    Object.assign(needs, { [rising]: 5, [falling]: 1 });
    await eventually(async () => {
      expect(b.ranSince(killedAt)).toEqual(expect.arrayContaining([rising, falling]));
      expect((await replicas())[NAMES.indexOf(rising)]).toBeGreaterThan(3);
    });
    expect(Date.now() - killedAt).toBeLessThan(30_000);

    expect(await b.stop('SIGTERM')).toBe(0);
    expect(dips(seen)).toEqual([]);
    expect(b.output.stderr).toContain('copy-lost');
    expect(b.output.stderr).not.toMatch(/restore-failed|save-failed|leases-failed|store-untidy/);
  });

  it(
    'let no write land from one that thaws past its Lease, and recover from a restart of the API server',
    LONG,
    async () => {
      const { a, b, needs, divided, seen } = await startPair(QUICK);
      const needAll = (count: number) => NAMES.forEach((name) => (needs[name] = count));
      await divided();
      const [userA, userB] = [await a.user(), await b.user()];

      for (const freeze of [() => a.freezeMidTick(40), async () => void a.stop('SIGSTOP')]) {
        await freeze();
        const frozenAt = Date.now();
        await eventually(() => expect(b.ranSince(frozenAt)).toEqual(NAMES));
        const thawedAt = cluster.audit().length;
        void a.stop('SIGCONT');
        await divided();

        // Before it tries any other write, it joins, the other copy releases, and it takes.
        const isOtherWrite = ({ user, objectRef }) => user.username === userA && objectRef.resource !== 'leases';
        await eventually(() => expect(cluster.audit().slice(thawedAt).some(isOtherWrite)).toBe(true));
        const writes = cluster.audit().slice(thawedAt);
        const first = writes.findIndex(isOtherWrite);
        const turns = writes
          .slice(0, first)
          .filter(
            ({ objectRef, responseStatus }) => objectRef.name === 'prescale-assignment' && responseStatus.code === 200,
          )
          .map(({ user }) => ({ [userA]: 'a', [userB]: 'b' })[user.username]);
        expect(first).toBeGreaterThan(0);
        expect(turns.join('')).toMatch(/ab+a/);
        expect(Math.max(...seen.flat())).toBeLessThan(10);
      }
      expect(a.output.stderr).toContain('lease-lapsed');

      await cluster.restartApiServer(() => sleep(6000));
      needAll(12);
      await divided();
      await eventually(() => expect(Math.min(...seen.at(-1))).toBeGreaterThanOrEqual(12));
      for (const { output } of [a, b]) expect(output.stderr).toMatch(/leases-failed.*leases-recovered/s);

      // A clean stop leaves the table itself, and so is not waited out.
      const [stoppedAt, earlier] = [Date.now(), b.output.stderr.length];
      expect(await a.stop('SIGTERM')).toBe(0);
      await eventually(() => expect(b.ranSince(stoppedAt)).toEqual(NAMES));
      expect(b.output.stderr.slice(earlier)).not.toContain('copy-lost');
      expect(dips(seen)).toEqual([]);
    },
  );

  it('keep a snapshot that is larger than a ConfigMap, with the rights that they check for', async () => {
    const { namespace, pathOf, kubeconfigWith } = await createWorkload(cluster);
    const kubeConfig = kubeConfigFrom(await kubeconfigWith(documentedRules('prescale-copies')));
    const [store, context, key] = [clusterStore({ namespace, kubeConfig }), contextAt(), '模型/🦙 \ud800'];
    const stored = async () =>
      (await cluster.kube.get(`${pathOf('/api/v1', 'configmaps')}?labelSelector=prescale/store`)).items;

    for (const [size, objects] of [
      [0, 1],
      [3_000_000, 4],
      [1_000_000, 2],
      [10, 1],
    ]) {
      const bytes = randomBytes(size);
      await store.save(key, bytes, context);
      expect([bytes.equals(await store.load(key, context)), (await stored()).length]).toEqual([true, objects]);
    }
    expect(context.notices).toEqual([]);

    for (const factory of [leases, clusterStore]) {
      expect(await factory({ namespace, kubeConfig }).check(context)).toEqual([]);
      const [{ message }] = await factory({ namespace: 'default', kubeConfig }).check(context);
      expect(message).toMatch(/Missing permission: (list leases|get configmaps)/);
    }
  });
});
