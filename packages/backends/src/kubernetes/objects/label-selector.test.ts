import { expect, it } from 'vitest';
import { parseSelector } from './label-selector.js';

it.each([
  ['app=llama', true],
  ['app == llama, example.com/tier=a', true],
  ['app=llama,example.com/tier=b', false],
  ['app!=llama', false],
  ['absent!=x', true],
  ['absent=', false],
  ['example.com/tier in (b, a),app', true],
  ['app notin (llama,other)', false],
  ['!absent,!constructor', true],
  ['!app', false],
])('%s is %s', (selector, matches) => {
  expect(parseSelector(selector)({ app: 'llama', 'example.com/tier': 'a' })).toBe(matches);
});

it.each(['', 'app in (a', 'a b'])('refuses %j', (selector) => {
  expect(() => parseSelector(selector)).toThrow('is not a label selector');
});
