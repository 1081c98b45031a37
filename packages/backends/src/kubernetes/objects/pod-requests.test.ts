import { expect, it } from 'vitest';
import { claimOf, requestsOf } from './pod-requests.js';

const cpu = (amount, more = {}) => ({ resources: { requests: { cpu: `${amount}` } }, ...more });
const sidecar = (amount) => cpu(amount, { restartPolicy: 'Always' });

it.each([
  ['containers add up', { containers: [cpu(1), cpu('500m'), {}] }, 1.5],
  ['a lone limit is a request', { containers: [{ resources: { limits: { cpu: '2' } } }] }, 2],
  [
    'a request wins over its limit',
    { containers: [{ resources: { limits: { cpu: '2' }, requests: { cpu: '1' } } }] },
    1,
  ],
  ['init containers run one by one', { containers: [cpu(1)], initContainers: [cpu(3), cpu(2)] }, 3],
  ['a sidecar runs beside the containers', { containers: [cpu(2)], initContainers: [cpu(2), sidecar(1)] }, 3],
  ['a sidecar runs beside later init containers', { containers: [cpu(1)], initContainers: [sidecar(1), cpu(4)] }, 5],
  ["the pod's own request wins", { containers: [cpu(1)], ...cpu(4) }, 4],
  ['overhead is added', { containers: [cpu(1)], overhead: { cpu: '250m' } }, 1.25],
])('%s', (_, spec, cores) => {
  expect(requestsOf(spec)).toEqual({ cpu: cores });
});

it.each([
  [{ 'scheduler.framework.gpushare.allocation': '{"0":{"1":2,"3":2},"2":{"1":7}}' }, [1, 3]],
  [{ ALIYUN_COM_GPU_MEM_IDX: '2' }, [2]],
  [{ 'scheduler.framework.gpushare.allocation': 'damaged' }, undefined],
])('reads the shared cards of a running pod from %j', (annotations, cards) => {
  const pod = { metadata: { name: 'a', annotations }, spec: { nodeName: 'n', containers: [] } };
  expect(claimOf(pod).cards).toEqual(cards);
});
