import { expect, it } from 'vitest';
import { contextAt } from '../../shared/context.fixture.js';
import { clusterPacker } from '../index.js';
import { readPackerOptions } from './options.js';

const SHARED = { 'cloud.google.com/gke-max-shared-clients-per-gpu': '4' };
const CGPU = { 'ack.node.gpu.schedule': 'cgpu' };

it.each([
  [null, 'the options must be'],
  [{ nodeSelector: {} }, 'nodeSelector must have at least 1'],
  [{ nodeSelector: { pool: 'a,b' } }, 'nodeSelector.pool must be'],
  [{ nodeSelector: { 'a,b': 'c' } }, 'is not the name of a label'],
  [{ node: {} }, 'node must have allocatable, cards or both'],
  [{ node: { allocatable: { memory: '16GB' } } }, 'node.allocatable.memory must be a quantity'],
  [{ node: { allocatable: { cpu: -1 } } }, 'node.allocatable.cpu must be a quantity'],
  [{ node: { allocatable: { 'nvidia.com/gpu': 1 }, labels: SHARED } }, 'Or give node.cards'],
  [{ node: { cards: 2, labels: CGPU } }, 'gpu-mem is required'],
  [{ faults: {} }, 'faults must be a source'],
  [{ provider: 'gce' }, 'provider must be'],
  [{ provider: {} }, 'provider.gpuLabel must be'],
])('refuses %j', (options, message) => {
  expect(() => clusterPacker(options)).toThrow(message);
});

it.each([
  [
    { cards: 2, labels: SHARED, allocatable: { cpu: '3920m' } },
    { 'nvidia.com/gpu': 8, cpu: 3.92 },
  ],
  [
    { cards: 2, labels: CGPU, allocatable: { 'aliyun.com/gpu-mem': 30 } },
    { 'aliyun.com/gpu-mem': 30, 'aliyun.com/gpu-count': 2 },
  ],
])('reads the node %j', (node, allocatable) => {
  expect(readPackerOptions({ node }).node.allocatable).toEqual(allocatable);
});

it('does not take the whole cluster for the pool', async () => {
  const kubeConfig = { getCurrentCluster: () => null, applyToHTTPSOptions: () => Promise.resolve() };
  const survey = clusterPacker({ kubeConfig }).survey({ shapes: {}, nodeLabels: {} }, contextAt());
  await expect(survey).rejects.toThrow('nodeSelector is required');
});
