import { expect, it } from 'vitest';
import { podNamesOf } from './pod-names.js';

const LONG = 'a'.repeat(50);

it.each([
  ['Deployment', 'llama', 'llama-75675f5897-7cj7x', true],
  ['Deployment', 'llama', 'llama-5d78c9869d-x2x4z', true],
  ['Deployment', 'llama', 'llama-guard-5d78c9869d-x2x4z', false],
  ['Deployment', 'llama', 'llama-guard-x2x4z', false],
  ['Deployment', 'llama', 'llama-8b-5d78c9869d-x2x4z', false],
  ['Deployment', 'llama', 'llama-8b-x2x4z', false],
  ['Deployment', 'llama', 'llama-0', false],
  ['Deployment', 'llama.3', 'llamax3-5d78c9869d-x2x4z', false],
  ['Deployment', LONG, `${LONG}-5d78c98x2x4z`, true],
  ['StatefulSet', 'llama', 'llama-12', true],
  ['StatefulSet', 'llama', 'llama-3-0', false],
  ['LeaderWorkerSet', 'llama', 'llama-3-1', true],
])('the %s %s has the pod %s: %s', (kind, name, pod, isOwn) => {
  expect(new RegExp(`^(?:${podNamesOf({ kind, name })})$`).test(pod)).toBe(isOwn);
});

it('knows no names that Kubernetes cuts too short to tell apart', () => {
  expect(podNamesOf({ kind: 'Deployment', name: 'a'.repeat(53) })).toBeUndefined();
});
