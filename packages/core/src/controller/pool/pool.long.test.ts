import { describe, expect, it } from 'vitest';
import { explain, PrescaleError } from '../../index.js';
import { fakeSource, foreseeing, hanging, memoryStore, MINUTE, START } from '../../rig.fixture.js';
import { PaperFleet, fleetBackend } from '../../internal/index.js';
import { createRandom } from '../../simulate/index.js';
import { createVirtualClock } from '../../testing/index.js';
import { createController } from '../index.js';

const [POD_LEAD, NODE_LEAD] = [3, 20];
const minuteOf = (time) => (time - START) / MINUTE;
const between =
  (from, to, high, low = 1) =>
  (minute) =>
    minute >= from && minute < to ? high : low;

/** Workloads whose need, in replicas of one GPU, is foreseen exactly, on nodes of four GPUs. */
function rig(needs, { pool = {}, workload = {}, nodeCount = 1, ...shared } = {}) {
  const clock = createVirtualClock(START);
  const nodes = new PaperFleet(NODE_LEAD * MINUTE, nodeCount);
  const requests = [];
  const packer = {
    found: {},
    async survey(request) {
      requests.push(request);
      const gpus = (replicas) =>
        Object.entries(replicas).reduce((sum, [name, count]) => sum + count * request.shapes[name].requests.gpu, 0);
      return { nodesFor: (replicas) => Math.ceil(gpus(replicas) / 4) + (packer.faulty ?? 0), ...packer.found };
    },
  };
  const pods = {};
  const workloads = Object.entries(needs).map(([name, need]) => ({
    name,
    pool: 'l4',
    demand: fakeSource((now) => need(minuteOf(now))),
    predictor: foreseeing((time) => need(minuteOf(time))),
    backend: {
      ...fleetBackend((pods[name] = new PaperFleet(POD_LEAD * MINUTE, Math.ceil(need(0))))),
      replicaShape: async () => ({ requests: { gpu: 1 } }),
    },
    capacityPerReplica: 1,
    targetUtilization: 1,
    lead: `${POD_LEAD}m`,
    maxReplicas: 100,
    ...workload,
  }));
  const backend = fleetBackend(nodes);
  const pools = [{ name: 'l4', backend, packer, lead: `${NODE_LEAD}m`, maxNodes: 20, ...pool }];
  const controller = createController({ workloads, pools, clock, ...shared });
  const [events, rows] = [[], []];
  controller.events$.subscribe((event) => events.push(event));

  async function ticks(count, tick = () => controller.tick()) {
    for (let i = 0; i < count; i++) {
      const frames = await tick();
      const wanted = Object.values(pods).reduce((sum, { requested }) => sum + requested, 0);
      rows.push({ pods: wanted, nodes: nodes.requested, room: 4 * nodes.readyAt(clock.now()), frame: frames.l4 });
      clock.set(clock.now() + MINUTE);
    }
    return rows.at(-1);
  }
  const loopOf = (name) => controller.loops.find((loop) => loop.name === name);
  const said = (code) => events.filter((event) => event.code === code);
  return { controller, clock, nodes, backend, packer, requests, workloads, rows, ticks, loopOf, said };
}

describe('a pool', () => {
  it('has nodes ready before pods are ordered, orders pods only a pod lead ahead, and lets both go', async () => {
    const { ticks, rows } = rig({ chat: between(60, 120, 10), embed: between(70, 110, 5) });
    await ticks(160);
    expect(rows.filter(({ pods, room }) => pods > room)).toEqual([]);
    const [firstPod, firstNode] = [rows.findIndex(({ pods }) => pods > 2), rows.findIndex(({ nodes }) => nodes > 1)];
    expect(firstPod).toBeGreaterThanOrEqual(60 - POD_LEAD - 5);
    expect(firstNode).toBeGreaterThanOrEqual(firstPod - NODE_LEAD - 5);
    expect(Math.max(...rows.map(({ nodes }) => nodes))).toBe(4);
    expect(rows.at(-1)).toMatchObject({ pods: 2, nodes: 1 });
  });

  it('keeps ahead while the loops tick on their own, the pool reading plans that are a tick old', async () => {
    const { ticks, rows, loopOf } = rig({ chat: between(60, 120, 30) });
    await ticks(70, async () => ({ l4: await loopOf('l4').tick(), chat: await loopOf('chat').tick() }));
    expect(rows.at(-1).pods).toBe(30);
    expect(rows.filter(({ pods, room }) => pods > room)).toEqual([]);
  });

  it('lets workloads that peak apart share nodes', async () => {
    const { ticks, rows } = rig(
      { day: between(60, 90, 14), night: between(130, 160, 14) },
      { pool: { lead: '60m' }, workload: { lead: '5m' } },
    );
    await ticks(170);
    expect(Math.max(...rows.map(({ nodes }) => nodes))).toBe(4);
  });

  describe('with a forecast that is less sure the further it looks', () => {
    /** A spread of 2 in square roots past ten minutes: from 4 replicas to 16. */
    const unsure = {
      name: 'unsure',
      create: ({ horizonsMs, quantiles }) => ({
        learn: () => [],
        forecast: () => ({
          values: horizonsMs.map((ms) => quantiles.map((q) => (q > 0.5 && ms > 10 * MINUTE ? 16 : 4))),
        }),
      }),
    };
    const steady = (count) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`model-${i}`, () => 4]));
    const options = (workload) => ({ pool: { maxNodes: 99 }, workload: { predictor: unsure, ...workload } });

    it('keeps one margin for all, and not one for each', async () => {
      expect(await rig(steady(1), options()).ticks(3)).toMatchObject({ pods: 4, nodes: 16 / 4 });
      // Nine surprises of 12 make one of 36.
      expect(await rig(steady(9), options()).ticks(3)).toMatchObject({ pods: 36, nodes: (36 + 36) / 4 });
    });

    it('counts in full what each workload knows of', async () => {
      const events = [
        { name: 'launch', start: new Date(START + 22 * MINUTE).toISOString(), duration: '1h', minReplicas: 20 },
      ];
      expect(await rig(steady(9), options({ events })).ticks(3)).toMatchObject({ pods: 36, nodes: (9 * 20) / 4 });
    });
  });

  it('packs exactly the replicas that are foreseen, whatever their sizes', async () => {
    const { ticks, workloads, packer } = rig({ large: () => 3, small: () => 4 });
    workloads[0].backend.replicaShape = async () => ({ requests: { gpu: 3 } });
    const packed = new Set();
    packer.found = {
      node: { allocatable: { gpu: 4 } },
      nodesFor: (replicas) => (packed.add(JSON.stringify(replicas)), 4),
    };
    await ticks(3);
    expect([...packed]).toEqual(['{"large":3,"small":4}']);
  });

  it('keeps no nodes for bursts that have ended', async () => {
    const chat = (minute) => (minute < 2000 && minute % 360 < 90 ? 20 : 1);
    const { ticks } = rig({ chat }, { workload: { predictor: undefined } });
    expect(await ticks(2200)).toMatchObject({ pods: 1, nodes: 1 });
  });

  it('keeps more nodes for a stricter goal', async () => {
    const { normal } = createRandom(2);
    const walk = () => {
      let level = 0;
      const levels = Array.from({ length: 3000 }, () => 20 * Math.exp((level = 0.99 * level + 0.04 * normal())));
      return (minute) => levels[Math.max(0, minute)];
    };
    const needs = { chat: walk(), embed: walk() };
    async function spareWith(goal) {
      const workload = { goal, predictor: undefined, quantile: 0.9, releaseAfter: '5m' };
      const { ticks, rows } = rig(needs, { pool: { maxNodes: 99 }, workload });
      await ticks(2600);
      return rows.slice(1500).reduce((sum, { nodes, pods }) => sum + 4 * nodes - pods, 0);
    }
    expect(await spareWith('0.1%')).toBeGreaterThan(1.5 * (await spareWith('5%')));
  });

  it('orders nodes for the floor of a known event, a node lead before its pods', async () => {
    const at = (minute) => new Date(START + minute * MINUTE).toISOString();
    const events = [{ name: 'launch', start: at(60), end: at(90), minReplicas: 12 }];
    const { ticks, rows } = rig({ chat: () => 1 }, { workload: { events } });
    await ticks(61);
    expect(rows.at(-1).pods).toBe(12);
    expect(rows.filter(({ pods, room }) => pods > room)).toEqual([]);
  });

  it('orders at once for pods that nothing foresaw, and explains itself by workload', async () => {
    const { ticks } = rig({ chat: between(5, 99, 9) }, { workload: { predictor: undefined } });
    const { frame } = await ticks(6);
    expect(explain(frame.decision)).toMatch(/^1 -> \d+: wanted \d+ \(.*\); chat \d+ now, \d+ .* in 20m$/);
    expect(frame.decision.desired).toBeGreaterThanOrEqual(3);
  });

  it("buys no node for replicas past a workload's maximum, and keeps within its own limits", async () => {
    const capped = rig({ chat: between(10, 99, 80) }, { workload: { maxReplicas: 8 } });
    expect(await capped.ticks(30)).toMatchObject({ nodes: 2 });
    const full = rig({ chat: () => 80 }, { pool: { maxNodes: 5 } });
    expect((await full.ticks(3)).frame.decision).toMatchObject({ desired: 5, limit: 'maxNodes' });
    const floor = rig({ chat: () => 1 }, { pool: { minNodes: 3 } });
    expect((await floor.ticks(1)).frame.decision).toMatchObject({ desired: 3, limit: 'minNodes' });
  });

  it('makes room for what an HPA runs above the floor', async () => {
    const { ticks, workloads } = rig({ chat: () => 1 });
    workloads[0].backend.observe = async () => ({ requested: 1, desired: 13, ready: 4, starting: 9 });
    expect(await ticks(2)).toMatchObject({ nodes: 4 });
  });

  it('buys nothing for a workload in shadow mode, unless it is in shadow mode too', async () => {
    const { ticks, loopOf } = rig({ chat: between(20, 99, 20) }, { workload: { mode: 'shadow' } });
    expect((await ticks(5)).frame.decision.wanted).toBe(1);
    loopOf('l4').setMode('shadow');
    expect(await ticks(1)).toMatchObject({ nodes: 1, frame: { decision: { wanted: 5 } } });
  });

  it.each([
    ['a demand is missing', ({ workloads }) => (workloads[0].demand.value = undefined)],
    ['a backend cannot be read', ({ workloads }) => (workloads[0].backend.observe = () => Promise.reject(new Error()))],
    ['the nodes cannot be read', ({ packer }) => (packer.survey = () => Promise.reject(new Error('down')))],
    ['the packer gives no number', ({ packer }) => (packer.found = { nodesFor: () => NaN })],
  ])('does not shrink while %s', async (_, fail) => {
    const pool = rig({ chat: () => 1, embed: () => 1 }, { nodeCount: 6 });
    await pool.ticks(1);
    fail(pool);
    expect(await pool.ticks(60)).toMatchObject({ nodes: 6, frame: { decision: { limit: 'missing-data' } } });
    expect(await rig({ chat: () => 1 }, { nodeCount: 6 }).ticks(60)).toMatchObject({ nodes: 1 });
  });

  it('says whose plan is stale, and still grows for the others', async () => {
    const { ticks, loopOf, said } = rig({ chat: between(40, 99, 11), embed: () => 1 });
    await ticks(1);
    const last = await ticks(30, async () => ({ chat: await loopOf('chat').tick(), l4: await loopOf('l4').tick() }));
    expect(last.nodes).toBe(3);
    expect(said('signal-missing').map(({ message }) => message)).toEqual(['No value for embed: its plan is stale']);
  });

  it('runs on while a workload hangs', async () => {
    const { controller, clock, workloads, nodes } = rig(
      { chat: between(30, 99, 11), embed: () => 1 },
      { workload: { timeout: '1h' } },
    );
    workloads[1].demand.read = hanging();
    const stop = new AbortController();
    const running = controller.run({ signal: stop.signal });
    await clock.advance(15 * MINUTE);
    stop.abort();
    await running;
    expect(nodes.requested).toBe(3);
  });

  it('keeps the last shape of a replica that can no longer be read, and says so', async () => {
    const { ticks, workloads, said } = rig({ chat: between(30, 99, 12) });
    await ticks(1);
    workloads[0].backend.replicaShape = () => Promise.reject(new PrescaleError('permission-denied', 'no'));
    expect(await ticks(20)).toMatchObject({ nodes: 3 });
    expect(said('shape-failed')).not.toEqual([]);
  });

  it('remembers the shape of a node while it is empty, across a restart', async () => {
    const [store, node] = [memoryStore(), { allocatable: { gpu: 4 } }];
    const before = rig({ chat: () => 1 }, { store });
    before.packer.found = { node };
    await before.ticks(1);
    const after = rig({ chat: () => 1 }, { store });
    await after.ticks(2);
    expect(after.requests.map(({ lastNode }) => lastNode)).toEqual([node, node]);
  });

  it('orders one substitute for a faulty node, and removes that node once it is idle', async () => {
    const { ticks, packer, backend, nodes, said, loopOf } = rig({ chat: () => 8 }, { nodeCount: 2 });
    const removed = new Set();
    backend.removeHosts = async (names, { now }) => {
      if (!removed.has(names[0])) nodes.scaleTo(nodes.requested - 1, now);
      removed.add(names[0]);
    };
    packer.faulty = 1;
    expect(await ticks(25)).toMatchObject({ nodes: 3 });
    packer.found = { retired: ['node-1'] };
    loopOf('l4').setMode('shadow');
    await ticks(1);
    expect(removed.size).toBe(0);
    loopOf('l4').setMode('active');
    expect(await ticks(3)).toMatchObject({ nodes: 2 });
    expect([...removed]).toEqual(['node-1']);
    expect(said('node-retired')).toHaveLength(1);
  });

  it.each([
    [{ workload: { pool: 'a100' } }, 'workloads[0].pool must name one of the pools: l4'],
    [{ workload: { backend: fleetBackend(new PaperFleet(0, 1)) } }, 'workloads[0].pool needs a backend of pods'],
    [{ workload: { name: 'l4' } }, 'pools[0].name repeats l4'],
    [{ workload: { lead: 5 } }, 'workloads[0].lead must be a duration'],
    [{ pool: { minNodes: 30 } }, 'pools[0].maxNodes must be at least minNodes (30), not 20'],
    [{ pool: { maxNode: 3 } }, 'pools[0].maxNode is not an option. Did you mean maxNodes?'],
    [{ pool: { packer: {} } }, 'pools[0].packer must be a packer'],
  ])('refuses %j', (options, message) => {
    expect(() => rig({ chat: () => 1 }, options)).toThrow(message);
  });
});
