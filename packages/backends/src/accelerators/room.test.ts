import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ACK_MODE, CONNECTED_GPU, GPU, GPU_COMPUTE, GPU_COUNT, GPU_MEMORY } from './cards.js';
import { replicasPerNode, resourcesOfCards } from './index.js';
import { fill, occupy, roomOf, whyMisfit } from './room.js';

const withCards = (cards, labels = {}, more = {}) => ({
  allocatable: { ...resourcesOfCards(cards, labels), ...more },
  labels,
});
const gke = (cards, labels) =>
  withCards(
    cards,
    Object.fromEntries(Object.entries(labels).map(([key, value]) => [`cloud.google.com/gke-${key}`, value])),
  );
/** Cards of 22 GiB. */
const ack = (cards, mode, placement = 'binpack') =>
  withCards(cards, {
    [ACK_MODE]: mode,
    'ack.node.gpu.placement': placement,
    'aliyun.accelerator/nvidia_mem': '23028MiB',
  });
const pod = (requests, cards?) => ({ requests, labels: cards && { [GPU_COUNT]: `${cards}` } });
const ONE = pod({ [GPU]: 1 });

describe('replicasPerNode', () => {
  it.each([
    ['whole cards', withCards(8), pod({ [GPU]: 3 }), 2],
    ['CPU before cards', withCards(8, {}, { cpu: 7.91 }), pod({ [GPU]: 1, cpu: 2 }), 3],
    ['memory before cards', withCards(8, {}, { memory: 2 ** 35 }), pod({ [GPU]: 1, memory: 2 ** 34 }), 2],
    ['tenths of a core', { allocatable: { cpu: 0.3 } }, pod({ cpu: 0.1 }), 3],
    ['pod slots', { allocatable: { pods: 16 } }, pod({}), 16],
    ['time-sharing', gke(2, { 'gpu-sharing-strategy': 'time-sharing', 'max-shared-clients-per-gpu': '4' }), ONE, 8],
    ['MPS', gke(1, { 'gpu-sharing-strategy': 'mps', 'max-shared-clients-per-gpu': '4' }), pod({ [GPU]: 2 }), 2],
    ['partitions', gke(2, { 'gpu-partition-size': '1g.5gb' }), ONE, 14],
    ['large partitions', gke(2, { 'gpu-partition-size': '3g.40gb' }), ONE, 4],
    ['partitions that memory limits', gke(1, { 'gpu-partition-size': '1g.20gb' }), ONE, 4],
    ['time-shared partitions', gke(1, { 'gpu-partition-size': '2g.10gb', 'max-shared-clients-per-gpu': '2' }), ONE, 6],
    ['cGPU, card by card', ack(4, 'cgpu'), pod({ [GPU_MEMORY]: 12 }), 4],
    ['cGPU, at most 20 pods a card', ack(2, 'cgpu'), pod({ [GPU_MEMORY]: 1 }), 40],
    ['sharing without isolation', ack(2, 'share'), pod({ [GPU_MEMORY]: 1 }), 44],
    ['cGPU by compute', ack(2, 'core_mem'), pod({ [GPU_MEMORY]: 2, [GPU_COMPUTE]: 30 }), 6],
    ['a pod on four cards', ack(4, 'cgpu'), pod({ [GPU_MEMORY]: 28 }, 4), 3],
    ['pods on two of three cards, binpack', ack(3, 'cgpu'), pod({ [GPU_MEMORY]: 22 }, 2), 2],
    ['pods on two of three cards, spread', ack(3, 'cgpu', 'spread'), pod({ [GPU_MEMORY]: 22 }, 2), 3],
    ['connected cards', ack(8, 'topology'), pod({ [CONNECTED_GPU]: 3 }), 2],
    ['FPGAs', { allocatable: { 'xilinx.com/fpga-aliyun-f3': 2 } }, pod({ 'xilinx.com/fpga-aliyun-f3': 1 }), 2],
    ['NETINT', { allocatable: { 'netint.ca/Quadra': 12 } }, pod({ 'netint.ca/Quadra': 5 }), 2],
  ])('%s', (_, node, replica, count) => {
    expect(replicasPerNode(node, replica)).toBe(count);
    expect(whyMisfit(node, replica)).toBeUndefined();
  });

  it.each(
    Object.entries({
      '1g.24gb': 4,
      '1g.24gb.gfx': 4,
      '1g.24gb-me': 4,
      '1g.24gb.me': 1,
      '1g.24gb.me.all': 1,
      '2g.48gb': 2,
      '2g.48gb.gfx': 2,
      '2g.48gb-me': 2,
      '2g.48gb.me.all': 1,
      '4g.96gb.gfx': 1,
      '1g.5gb.me': 1,
    }),
  )('a card with the partition profile %s holds %i', (profile, count) => {
    expect(replicasPerNode(gke(1, { 'gpu-partition-size': profile }), ONE)).toBe(count);
  });

  it.each([
    [withCards(2), pod({ [GPU]: 4 }), `4 of ${GPU}, and a node offers 2`],
    [ack(4, 'cgpu'), ONE, `1 of ${GPU}, and a node offers 0`],
    [ack(4, 'topology'), pod({ [GPU_MEMORY]: 4 }), `4 of ${GPU_MEMORY}`],
    [ack(4, 'cgpu'), pod({ [GPU_MEMORY]: 4, [GPU_COMPUTE]: 10 }), `10 of ${GPU_COMPUTE}`],
    [ack(4, 'cgpu'), pod({ [GPU_MEMORY]: 30 }), 'has 4 with 22 of memory'],
    [ack(2, 'cgpu'), pod({ [GPU_MEMORY]: 8 }, 4), 'asks for 4 card(s)'],
    [ack(4, 'cgpu'), pod({ [GPU_MEMORY]: 9 }, 4), 'does not divide evenly'],
    [ack(4, 'core_mem'), pod({ [GPU_MEMORY]: 2, [GPU_COMPUTE]: 12 }), 'not a multiple of 5'],
    [withCards(1, { type: 'l4' }), { ...ONE, nodeSelector: { type: 't4' } }, 'selects type=t4, and a node has l4'],
  ])('says why none fits (%#)', (node, replica, why) => {
    expect(replicasPerNode(node, replica)).toBe(0);
    expect(whyMisfit(node, replica)).toContain(why);
  });
});

describe('shared cards', () => {
  const [small, whole] = [pod({ [GPU_MEMORY]: 4 }), pod({ [GPU_MEMORY]: 22 })];

  it.each([
    ['binpack', 1],
    ['spread', 0],
  ])('after two small pods, %s leaves %d of two cards whole', (placement, count) => {
    const { room } = fill(roomOf(ack(2, 'cgpu', placement)), small, 2);
    expect(fill(room, whole, 9).placed).toBe(count);
  });

  it('keeps running pods on the cards that they have', () => {
    const room = [0, 1].map((card) => ({ ...small, cards: [card] })).reduce(occupy, roomOf(ack(2, 'cgpu')));
    expect(fill(room, whole, 9).placed).toBe(0);
  });

  it('never mixes pods that ask for compute with those that do not', () => {
    const [empty, byCompute] = [roomOf(ack(2, 'core_mem')), pod({ [GPU_MEMORY]: 4, [GPU_COMPUTE]: 10 })];
    expect(fill(occupy(empty, small), byCompute, 1).placed).toBe(0);
    expect(fill(occupy(empty, byCompute), small, 1).placed).toBe(0);
    expect(fill(occupy(empty, byCompute), byCompute, 1).placed).toBe(1);
  });

  it('never overfills a card or a node, and takes exactly what it places', () => {
    const batch = fc.record({
      memory: fc.integer({ min: 1, max: 24 }),
      steps: fc.integer({ min: 1, max: 20 }),
      cards: fc.integer({ min: 1, max: 4 }),
      most: fc.nat(12),
    });
    const check = (count, placement, batches) => {
      const node = ack(count, 'core_mem', placement);
      let room = roomOf({ ...node, allocatable: { ...node.allocatable, cpu: 3 } });
      const taken = { pods: 0, memory: 0 };
      for (const { memory, steps, cards, most } of batches) {
        const filled = fill(
          room,
          pod({ [GPU_MEMORY]: memory * cards, [GPU_COMPUTE]: 5 * steps * cards, cpu: 0.3 }, cards),
          most,
        );
        room = filled.room;
        taken.pods += filled.placed;
        taken.memory += filled.placed * memory * cards;
      }
      expect(taken.pods).toBeLessThanOrEqual(10);
      expect(room.cards.free.filter(({ memory, compute }) => memory < 0 || compute < 0)).toEqual([]);
      expect(room.cards.free.reduce((sum, { memory }) => sum + memory, 0)).toBe(22 * count - taken.memory);
    };
    const placements = fc.constantFrom('binpack', 'spread');
    fc.assert(fc.property(fc.integer({ min: 1, max: 8 }), placements, fc.array(batch), check), { seed: 1 });
  });
});

describe('a faulty card', () => {
  const shared = gke(2, { 'max-shared-clients-per-gpu': '4' });
  const lowered = (to) => ({ capacity: { [GPU]: 4 }, allocatable: { [GPU]: to } });

  it.each([
    ['is not capacity', withCards(4), ONE, 3],
    ['is not taken off twice', lowered(3), ONE, 3],
    ['does not hide others that the plugin took off', lowered(1), ONE, 1],
    ['takes all of its shares with it', shared, ONE, 4],
    ['takes its memory with it', ack(2, 'cgpu'), pod({ [GPU_MEMORY]: 7 }), 3],
    ['leaves other devices alone', withCards(1, {}, { 'netint.ca/ASIC': 2 }), pod({ 'netint.ca/ASIC': 1 }), 2],
  ])('%s', (_, node, replica, count) => {
    expect(fill(roomOf(node, [0]), replica, Infinity).placed).toBe(count);
  });
});
