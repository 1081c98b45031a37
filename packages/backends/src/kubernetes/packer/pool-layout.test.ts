import { MINUTE_MS } from '@prescale/core';
import { expect, it } from 'vitest';
import { GPU } from '../../accelerators/cards.js';
import { nodeCounter } from '../../accelerators/node-counter.js';
import { PLACEHOLDER_LABEL } from '../objects/pods.js';
import { layoutOf } from './pool-layout.js';

const NOW = Date.UTC(2026, 0, 1);
const TYPE = { 'cloud.google.com/gke-accelerator': 'nvidia-l4' };
const shapes = { llama: { requests: { [GPU]: 1, cpu: 1 }, namespace: 'ml', selector: 'app=llama' } };

const pod = (metadata = {}, spec = {}, limits = {}) => ({
  metadata: { name: 'pod', namespace: 'ml', ...metadata },
  spec: { containers: [{ resources: { limits: { [GPU]: '1', ...limits } } }], ...spec },
});
const replica = (metadata = {}, limits = {}) => pod({ labels: { app: 'llama' }, ...metadata }, {}, limits);
const endingIn = (minutes) => replica({ deletionTimestamp: new Date(NOW + minutes * MINUTE_MS).toISOString() });
const member = (pods, { ready = 'True', spec = {}, gpus = '2', annotations = {}, ...more } = {}) => ({
  node: {
    metadata: { name: 'node', annotations },
    spec,
    status: { allocatable: { [GPU]: gpus, cpu: '8' }, conditions: [{ type: 'Ready', status: ready }] },
  },
  pods,
  faults: [],
  hasStarted: ready === 'True',
  ...more,
});
const on = (...args) => ({ members: [member(...args)] });
const waiting = (nodeSelector, spec = {}) => ({ pending: [pod({}, { nodeSelector, ...spec })] });
function rollout(revision, minutes) {
  const of = (hash) => replica({ labels: { app: 'llama', 'pod-template-hash': hash } });
  const old = { ...of('old'), spec: { ...pod().spec, nodeName: 'node' } };
  const lastTransitionTime = new Date(NOW - minutes * MINUTE_MS).toISOString();
  const conditions = [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', lastTransitionTime }];
  return { ...on([old, old]), pending: [{ ...of(revision), status: { conditions } }] };
}
const unseen = (hasStarted) => ({ members: [1, 2, 3].map(() => member([], { gpus: '0', hasStarted })) });
const faults = [{ card: 'a' }];
const service = { namespace: 'kube-system', ownerReferences: [{ kind: 'ReplicaSet' }] };

// Each case gives the nodes that are needed for 0, 1, 2 and 3 replicas, where a node has two cards.
it.each([
  ['a replica', on([replica()]), [0, 1, 1, 2]],
  ['its namesake in another namespace', on([replica({ namespace: 'other' })]), [1, 1, 2, 2]],
  ['a placeholder', on([pod({ labels: { [PLACEHOLDER_LABEL]: 'a' } })]), [0, 1, 1, 2]],
  ['a service of the cluster', on([pod(service)]), [0, 1, 2, 2]],
  ['a replica that ends soon', on([endingIn(1)]), [1, 1, 1, 2]],
  ['a replica with long to finish', on([endingIn(30)]), [1, 1, 2, 2]],
  ['a replica with an injected sidecar', on([replica({}, { cpu: '5' })]), [0, 1, 2, 3]],
  ['a rollout that is stuck', rollout('new', 3), [1, 1, 2, 2]],
  ['a rollout that has just begun', rollout('new', 1), [0, 1, 1, 2]],
  ['a replica that is pending', rollout('old', 3), [0, 1, 1, 2]],
  [
    'a node that prescale drains',
    on([], { spec: { unschedulable: true }, annotations: { 'prescale/cordoned': 'surplus' } }),
    [0, 1, 1, 2],
  ],
  ['a node that someone cordoned', on([], { spec: { unschedulable: true } }), [0, 2, 2, 3]],
  ['a starting node', on([], { hasStarted: false, gpus: '0' }), [0, 1, 1, 2]],
  ['a starting node with work', on([pod({}, {}, { [GPU]: '0' })], { hasStarted: false, gpus: '0' }), [1, 1, 1, 2]],
  ['Ready nodes that show no device, and none to learn from', { ...unseen(false), node: undefined }, [0, 3, 3, 3]],
  [
    'Ready nodes that are taken to have no device',
    { ...unseen(true), node: { allocatable: { cpu: 8 } } },
    [0, 3, 3, 3],
  ],
  ['a lost node', on([replica()], { ready: 'Unknown' }), [0, 1, 2, 2]],
  [
    'a node that is being removed',
    on([], { spec: { taints: [{ key: 'ToBeDeletedByClusterAutoscaler' }] } }),
    [0, 1, 1, 2],
  ],
  ['a faulty card that is free', on([replica()], { faults }), [1, 1, 2, 2]],
  ['a faulty card under a replica', on([replica(), replica()], { faults }), [1, 1, 2, 2]],
  ["a faulty card under another's pod", on([pod(), pod()], { faults }), [2, 2, 3, 3]],
  ['an idle faulty node', on([], { faults }), [1, 2, 2, 3]],
  ['a pod that waits for the pool', waiting({ pool: 'a' }), [1, 1, 2, 2]],
  ['a pod that waits for its type of GPU', waiting(TYPE), [1, 1, 2, 2]],
  ['a pod that waits for another pool', waiting({ ...TYPE, pool: 'b' }), [0, 1, 1, 2]],
  ['a pod that waits for any node', waiting(undefined), [0, 1, 1, 2]],
  ['a pod that a queue holds back', waiting({ pool: 'a' }, { schedulingGates: [{}] }), [0, 1, 1, 2]],
])('with %s', (_, given, counts) => {
  const node = { allocatable: { [GPU]: 2, cpu: 8 }, labels: TYPE };
  const nodesFor = nodeCounter(
    layoutOf({ shapes, members: [], pending: [], poolLabels: { pool: 'a' }, node, now: NOW, ...given }),
  );
  expect([0, 1, 2, 3].map((llama) => nodesFor({ llama }))).toEqual(counts);
});
