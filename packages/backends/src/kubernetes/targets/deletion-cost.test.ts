import { expect, it } from 'vitest';
import { costChanges } from './deletion-cost.js';

const COST = 'controller.kubernetes.io/pod-deletion-cost';
const ours = (cost) => ({ [COST]: cost, 'prescale/deletion-cost': cost });
const pod = (name, annotations = {}, { kind = 'ReplicaSet', ready = 'True' } = {}) => ({
  metadata: { name, annotations, ownerReferences: [{ kind }] },
  status: { phase: 'Running', conditions: [{ type: 'Ready', status: ready }] },
});
const changes = (pods, count, loads) =>
  Object.fromEntries(
    costChanges(pods, count, new Map(Object.entries(loads))).map((one) => [one.name, one.annotations]),
  );

it('gives the idlest the lowest cost, and writes to no other pod', () => {
  expect(changes([pod('a'), pod('b'), pod('c')], 2, { a: 3, b: 7, c: 0 })).toEqual({ c: ours('-2'), a: ours('-1') });
});

it('takes its cost off a pod that has become busy', () => {
  expect(changes([pod('a', ours('-1')), pod('b')], 1, { a: 9, b: 1 })).toEqual({ a: ours(null), b: ours('-1') });
});

it('writes nothing where the marks are as good as new ones', () => {
  expect(changes([pod('a'), pod('b', ours('-1'))], 1, { a: 0, b: 0 })).toEqual({});
});

it('marks no pod whose load is unknown, that is not Ready, or whose owner would not heed it', () => {
  const pods = [pod('unknown'), pod('b', {}, { ready: 'False' }), pod('c', {}, { kind: 'StatefulSet' }), pod('d')];
  expect(changes(pods, 4, { b: 0, c: 0, d: 5, neighbour: 0 })).toEqual({ d: ours('-1') });
});

it('leaves the order to an owner who sets a cost, also over ours', () => {
  const pods = [pod('a', { ...ours('-2'), [COST]: '100' }), pod('b', ours('-1')), pod('c')];
  expect(changes(pods, 2, { a: 0, b: 1, c: 0 })).toEqual({ b: ours(null) });
});
