import { expect, it } from 'vitest';
import { selectorsOf } from './selectors.js';

it.each([
  ['up', ['up']],
  ['vllm:num_requests_running + vllm:num_requests_waiting', ['vllm:num_requests_running', 'vllm:num_requests_waiting']],
  ['sum(rate(requests_total{code=~"2.."}[5m]))', ['requests_total{code=~"2.."} over 5m']],
  ['sum by (pod, zone) (a) / SUM(b) WITHOUT (pod)', ['a', 'b']],
  ['a * on (pod) group_left (node) b or c unless ignoring(x) d', ['a', 'b', 'c', 'd']],
  ['a / on(pod) group_left b', ['a', 'b']],
  ['{__name__="a", path="/{id}"} > bool 1e3', ['{__name__="a", path="/{id}"}']],
  ["a { x = '}', y = `\"` } [ 1m ]", ["a{ x = '}', y = `\"` } over 1m"]],
  ['label_replace(a, "to", "$1", "from", "b{(.*)")', ['a']],
  ['a # and not b\n + 0x1F - Inf', ['a']],
  ['max_over_time(a[1h:1m]) + max_over_time(rate(b[2m])[1h:])', ['a', 'b over 2m']],
  ['a - b offset 1d + rate(c[5m] @ end())', ['a']],
  ['vector(1) + time()', []],
])('finds the selectors of %s', (query, expected) => {
  const found = selectorsOf(query).map(({ series, range }) => (range ? `${series} over ${range}` : series));
  expect(found).toEqual(expected);
});
