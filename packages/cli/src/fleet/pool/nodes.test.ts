import { describe, expect, it } from 'vitest';
import { createPacker, Nodes } from './nodes.js';

const terms = { gpus: 4, leadMs: 20, minNodes: 0, maxNodes: 3 };

describe("a pool's nodes", () => {
  it.each([
    [[3, 1], [3, 2], 3],
    [[3, 2], [2, 1], 3],
    [[0.1], [40], 1],
    [[2], [0], 0],
    [[8], [4], 8],
    [[6, 1], [2, 4], 4],
  ])('hold replicas of %j GPUs, %j of each, on %i', (sizes, replicas, nodes) => {
    expect(createPacker(sizes, 4)(replicas)).toBe(nodes);
  });

  it('take pods in turn once they are ready, up to the maximum, and stay while pods need them', () => {
    const nodes = new Nodes(terms, createPacker([1, 1], 4), [1, 1]);
    const after = (now, pods, count) => (nodes.order(now, pods, count), [nodes.fleet.requested, ...nodes.placed]);
    expect(after(0, [9, 9], 5)).toEqual([3, 2, 2]);
    expect(after(10, [9, 9], 5)).toEqual([3, 2, 2]);
    expect(after(20, [9, 9], 5)).toEqual([3, 6, 6]);
    expect(after(30, [3, 2], 0)).toEqual([2, 3, 2]);
  });
});
