import { expect, it } from 'vitest';
import { GPU } from '../../accelerators/cards.js';
import { contextAt } from '../../shared/context.fixture.js';
import { claimedDevices } from '../packer/claimed-devices.js';
import { resourceOfClass } from './classes.js';
import { claimFiller, demandOf } from './demand.js';
import { deviceFiller } from './supply.js';

const NVIDIA = 'gpu.nvidia.com';
const MIG = 'mig.nvidia.com/device';
const has = (key, value) => `device.attributes['${NVIDIA}'].${key} == '${value}'`;
const classOf = (name, terms, spec = {}) => ({
  metadata: { name },
  spec: { selectors: [{ cel: { expression: [`device.driver == '${NVIDIA}'`, ...terms].join(' &&\n') } }], ...spec },
});
const classes = [
  classOf(NVIDIA, [has('type', 'gpu')]),
  classOf('mig.nvidia.com', [has('type', 'mig')]),
  classOf('h100', [has('productName', 'H100')]),
  classOf('named', [has('type', 'vfio')], { extendedResourceName: 'example.com/card' }),
];
const gpus = (more = {}) => ({ deviceClassName: NVIDIA, ...more });
const claimOf = (request, given?) => ({
  metadata: { name: 'claim', namespace: 'ml' },
  spec: { devices: { requests: [{ name: 'a', ...request }] } },
  status: given && { allocation: { devices: { results: given.map((request) => ({ request })) } } },
});
const EITHER = { firstAvailable: [gpus({ name: 'x', count: 2 }), { name: 'y', deviceClassName: 'mig.nvidia.com' }] };

it('names a class for what its devices are', () => {
  const names = [NVIDIA, 'h100', 'mig.nvidia.com', 'named', 'unknown'];
  expect(names.map((name) => resourceOfClass(name, classes))).toEqual([
    GPU,
    GPU,
    MIG,
    'example.com/card',
    'unknown/device',
  ]);
});

it.each([
  ['one by default', claimOf({ exactly: gpus() }), { [GPU]: 1 }],
  ['none to monitor', claimOf({ exactly: gpus({ adminAccess: true }) }), {}],
  ['the first alternative', claimOf(EITHER), { [GPU]: 2 }],
  ['the alternative that it got', claimOf(EITHER, ['a/y']), { [MIG]: 1 }],
  ['all that it got', claimOf({ exactly: gpus({ allocationMode: 'All' }) }, ['a', 'a', 'a']), { [GPU]: 3 }],
])('a claim takes %s', (_, claim, requests) => {
  expect(demandOf([claim], classes).requests).toEqual(requests);
});

it('counts a shared claim once', () => {
  const pod = { metadata: { namespace: 'ml' }, spec: { resourceClaims: [{ name: 'a', resourceClaimName: 'claim' }] } };
  const filled = [pod, pod].map(claimFiller([claimOf({ exactly: gpus() })], classes));
  expect(filled.map(({ spec }) => spec.claimed)).toEqual([{ [GPU]: 1 }, {}]);
});

it("counts a node's devices once, whichever classes, generations and plugins offer them", () => {
  const slice = (nodeName, generation, types) => {
    const devices = types.map((type) => ({
      attributes: { type: { string: type }, productName: { string: type === 'gpu' ? 'H100' : '' } },
    }));
    return { spec: { driver: NVIDIA, nodeName, pool: { name: nodeName, generation }, devices } };
  };
  const slices = [
    slice('a', 1, ['gpu']),
    slice('a', 2, ['gpu', 'mig']),
    slice('a', 2, ['gpu']),
    slice('b', 3, ['gpu']),
  ];
  const node = { metadata: { name: 'a' }, status: { allocatable: { cpu: '8', [GPU]: '2' } } };
  expect(deviceFiller(slices, classes)(node).status).toEqual({
    allocatable: { cpu: '8', [GPU]: '2', [MIG]: '1' },
    capacity: { [GPU]: '2', [MIG]: '1' },
  });
});

it('gives a claim of all a whole node, and lets a device that no node shows set no limit', () => {
  const context = contextAt();
  const shape = demandOf(
    [claimOf({ exactly: gpus({ allocationMode: 'All' }) }), claimOf({ exactly: { deviceClassName: 'link' } })],
    classes,
  );
  expect(claimedDevices().fit({ a: shape }, { allocatable: { [GPU]: 8 } }, context).a.requests).toEqual({ [GPU]: 8 });
  expect(context.notices).toMatchObject([{ code: 'devices-unseen', message: expect.stringContaining('link/device') }]);
});
