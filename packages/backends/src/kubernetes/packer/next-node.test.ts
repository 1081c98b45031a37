import { expect, it } from 'vitest';
import { GPU } from '../../accelerators/cards.js';
import { contextAt } from '../../shared/context.fixture.js';
import { nextNode } from './next-node.js';

const SHARED = { 'cloud.google.com/gke-max-shared-clients-per-gpu': '4' };
const asking = (cards) => ({ nodeResources: { [GPU]: cards } });

// The sizes are of the pool's nodes, oldest first.
it.each([
  ['the newest of two', [4, 8], {}, 8, []],
  ['the commonest', [4, 4, 1], {}, 4, []],
  ['the type that the pool has changed to', [4, 4, 4, 4, 4, 8, 8, 8], {}, 8, []],
  ['one that holds the pods', [4, 1, 1], { pod: 2 }, 4, []],
  ['H5: what the backend asks for', [4, 1, 1], asking(4), 4, []],
  ['that, although no node is', [8, 1], asking(4), 4, ['node-size-differs']],
  [
    'that, although the last was not',
    [],
    { ...asking(4), lastNode: { allocatable: { [GPU]: 1 } } },
    4,
    ['node-size-differs'],
  ],
  ['its nodes, if what is asked for holds no pod', [4], { ...asking(1), pod: 2 }, 4, []],
  ['its nodes, if a pod may ask for only one share', [4], { ...asking(1), labels: SHARED }, 4, []],
  ['nothing yet', [], asking(4), undefined, ['node-shape-unknown']],
])('a new node is like %s', (_, sizes, { pod = 1, labels, ...request }, cards, codes) => {
  const members = sizes.map((size, at) => {
    const [metadata, room] = [{ creationTimestamp: `2026-01-0${at + 1}`, labels }, { [GPU]: `${size}` }];
    return {
      node: { metadata, status: { capacity: room, allocatable: room } },
      pods: [],
      faults: [],
      hasStarted: true,
    };
  });
  const context = contextAt();
  const node = nextNode(undefined)(members, { shapes: { a: { requests: { [GPU]: pod } } }, ...request }, context);
  expect([node?.allocatable[GPU], context.notices.map(({ code }) => code)]).toEqual([cards, codes]);
});
