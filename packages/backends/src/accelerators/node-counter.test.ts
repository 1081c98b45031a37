import fc from 'fast-check';
import { expect, it } from 'vitest';
import { GPU } from './cards.js';
import { nodeCounter } from './node-counter.js';
import { roomOf } from './room.js';

const cards = (count, more = {}) => ({ requests: { [GPU]: count, ...more } });
const NODE = { allocatable: { [GPU]: 4 } };
const shapes = { small: cards(1), large: cards(4) };
const host = (small, more = {}) => ({
  room: roomOf(NODE),
  replicas: Array.from({ length: small }, () => ({ ...shapes.small, workload: 'small' })),
  ...more,
});
const sized = (cards) => host(0, { room: roomOf({ allocatable: { [GPU]: cards } }) });

it.each([
  ['nothing needs no node', {}, { small: 0, large: 0 }, 0],
  ['workloads share nodes', {}, { small: 5, large: 1 }, 3],
  ['free room is used first', { hosts: [host(1), host(3)] }, { small: 8 }, 2],
  ['free cards on two nodes do not make a large one', { hosts: [host(2), host(2)] }, { small: 4, large: 1 }, 3],
  ['surplus pods go from the most crowded node', { hosts: [host(4), host(1)] }, { small: 2 }, 2],
  ['surplus pods leave their room', { hosts: [host(2), host(2)] }, { small: 1, large: 1 }, 2],
  ['empty nodes do not count', { hosts: [host(0), host(1), host(0)] }, { small: 4 }, 1],
  ['empty nodes count once needed', { hosts: [host(0), host(1), host(0)] }, { small: 5 }, 2],
  ['any idle node may go, so the smallest count first', { hosts: [host(0), sized(1), sized(2)] }, { small: 3 }, 2],
  ['an idle node that is too small is no stand-in for a new one', { hosts: [sized(1)] }, { small: 0, large: 1 }, 2],
  ['a held node counts', { hosts: [host(0, { isHeld: true })] }, { small: 0 }, 1],
  ['a closed node offers nothing', { hosts: [host(1, { isClosed: true })] }, { small: 2 }, 2],
  ['an empty closed node is not needed', { hosts: [host(0, { isClosed: true }), host(1)] }, { small: 1 }, 1],
  ['an empty closed node is no stand-in for a new one', { hosts: [host(0, { isClosed: true })] }, { small: 1 }, 2],
  ['waiting pods take room', { waiting: [cards(3), cards(3)] }, { small: 3 }, 3],
  ['a pod that fits no node orders none', { waiting: [cards(5)] }, { small: 1 }, 1],
  ['a missing count is not zero', { hosts: [host(1), host(1)] }, {}, 2],
  ['NaN is not zero', { hosts: [host(1), host(1)] }, { small: NaN }, 2],
  ['an unknown shape asks for one node', { node: undefined }, { small: 50 }, 1],
  ['an unknown shape asks for none without replicas', { node: undefined }, { small: 0 }, 0],
  ['an absurd count is just a count', {}, { small: 4e12, large: 1e12 }, 2e12],
])('%s', (_, layout, replicas, nodes) => {
  expect(nodeCounter({ shapes, node: NODE, ...layout })(replicas)).toBe(nodes);
});

it('answers for an infinite count', () => {
  expect(nodeCounter({ shapes, node: NODE })({ small: Infinity })).toBeLessThan(Infinity);
});

/** The fewest nodes of 8 cards and 16 cores, by trying every way. */
function fewestNodes([pod, ...rest], nodes = []) {
  if (!pod) return nodes.length;
  const ways = [...nodes, [8, 16]].flatMap(([gpus, cpus], at) =>
    gpus >= pod[0] && cpus >= pod[1] ? [nodes.toSpliced(at, 1, [gpus - pod[0], cpus - pod[1]])] : [],
  );
  return Math.min(...ways.map((way) => fewestNodes(rest, way)));
}

function bothCounts(workloads) {
  const byName = (valueOf) => Object.fromEntries(workloads.map((workload, at) => [at, valueOf(workload)]));
  const node = { allocatable: { [GPU]: 8, cpu: 16 } };
  const nodesFor = nodeCounter({ node, shapes: byName(([gpus, cpu]) => cards(gpus, { cpu })) });
  const pods = workloads.flatMap(([gpus, cpu, count]) => Array.from({ length: count }, () => [gpus, cpu]));
  return [nodesFor(byName(([, , count]) => count)), fewestNodes(pods)];
}

it('never needs fewer nodes than the best packing, nor more than one over, on small cases', () => {
  const workload = fc.tuple(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 1, max: 16 }), fc.nat(3));
  const check = (workloads) => {
    const [counted, best] = bothCounts(workloads);
    expect([best, best + 1]).toContain(counted);
  };
  fc.assert(fc.property(fc.array(workload, { maxLength: 3 }), check), { seed: 1, numRuns: 300 });
});

it('finds the best packing when pods take 1, 2, 4 or 8 cards', () => {
  const workload = fc.tuple(fc.constantFrom(1, 2, 4, 8), fc.constant(1), fc.nat(3));
  const check = (workloads) => {
    const [counted, best] = bothCounts(workloads);
    expect(counted).toBe(best);
  };
  fc.assert(fc.property(fc.array(workload, { maxLength: 3 }), check), { seed: 1, numRuns: 200 });
});

it('never needs fewer nodes for more replicas of whole cards, whatever already runs', () => {
  const hosts = fc.array(fc.tuple(fc.nat(4), fc.boolean(), fc.boolean()), { maxLength: 6 });
  const counts = fc.record({ small: fc.nat(30), medium: fc.nat(6), large: fc.nat(4) });
  const check = (given, replicas, name) => {
    const hosts = given.map(([small, isHeld, isClosed]) => host(small, { isHeld, isClosed }));
    const nodesFor = nodeCounter({ shapes: { ...shapes, medium: cards(2) }, node: NODE, hosts });
    expect(nodesFor({ ...replicas, [name]: replicas[name] + 1 })).toBeGreaterThanOrEqual(nodesFor(replicas));
  };
  fc.assert(fc.property(hosts, counts, fc.constantFrom('small', 'medium', 'large'), check), { seed: 1, numRuns: 2000 });
});
