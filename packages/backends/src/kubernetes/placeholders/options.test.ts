import { expect, it } from 'vitest';
import { placeholders } from '../index.js';

const options = { namespace: 'ml', name: 'l4', nodeSelector: { pool: 'l4' }, requests: { 'nvidia.com/gpu': 4 } };

it.each([
  [{ nodeSelector: { 'pool,zone': 'a' } }, 'is not the name of a label'],
  [{ nodeSelector: { pool: 4 } }, 'nodeSelector.pool must be'],
  [{ requests: { memory: '16GB' } }, 'requests.memory must be a quantity above 0'],
  [{ requests: { cpu: 0 } }, 'requests.cpu must be a quantity above 0'],
])('refuses %j', (wrong, message) => {
  expect(() => placeholders({ ...options, ...wrong })).toThrow(message);
});
