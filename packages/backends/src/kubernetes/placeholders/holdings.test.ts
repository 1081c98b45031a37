import { expect, it } from 'vitest';
import { holdingsIn } from './holdings.js';

const GPU = 'nvidia.com/gpu';
const REFUSED = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message: 'No room' };
const idle = { node: { metadata: { name: 'a', labels: { card: 'l4', pool: 'small' } } }, pods: [] };

it.each([
  ['selects nothing', 4, undefined, [], 1],
  ['selects these nodes, and more', 4, { card: 'l4', zone: 'b' }, [], 1],
  ['selects only Linux', 4, { 'kubernetes.io/os': 'linux' }, [], 1],
  ['selects these nodes by another label', 4, { pool: 'small' }, [idle], 1],
  ['selects another card', 4, { card: 'a100' }, [idle], 0],
  ['selects other nodes by another label', 4, { pool: 'large' }, [idle], 0],
  ['selects a label that no node vouches for', 4, { pool: 'large' }, [], 0],
  ['asks for more cards than a node has', 8, { card: 'l4' }, [idle], 0],
])('counts the nodes that a waiting pod brings, if it %s', (_, cards, nodeSelector, nodes, forWork) => {
  const spec = { nodeSelector, containers: [{ resources: { limits: { [GPU]: `${cards}` } } }] };
  const pending = [{ metadata: { name: 'job' }, spec, status: { conditions: [REFUSED] } }];
  expect(holdingsIn({ placeholders: [], nodes, pending }, { card: 'l4' }, { [GPU]: 4 })).toMatchObject({ forWork });
});
