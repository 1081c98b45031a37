import { expect, it, onTestFinished, vi } from 'vitest';
import { contextAt } from '../../shared/context.fixture.js';
import { faultTracker } from './card-faults.js';

const MADE_AT = Date.UTC(2026, 0, 1);
const exporter = { metadata: { name: 'dcgm-x7k2p', ownerReferences: [{ kind: 'DaemonSet' }] } };
const metadata = { name: 'gpu-a', creationTimestamp: new Date(MADE_AT).toISOString() };
const NODES = [{ node: { metadata, status: { capacity: { 'nvidia.com/gpu': '1' } } }, pods: [exporter] }];
const FAULT = { node: 'gpu-a', card: 'GPU-1', reason: 'XID 79' };

it.each([
  [{}, 1],
  [{ node: 'gpu-a.c.acme.internal' }, 1],
  [{ node: 'dcgm-x7k2p' }, 1],
  [{ node: 'gpu-b' }, 0],
  [{ seenAt: MADE_AT - 1 }, 0],
])('a fault with %j counts %d times', async (fault, count) => {
  const track = faultTracker({ faultyCards: () => Promise.resolve([1, 2].map(() => ({ ...FAULT, ...fault }))) });
  expect((await track(NODES, contextAt(MADE_AT)))[0].faults).toHaveLength(count);
});

it('does not spread a fault to a node whose name only begins alike', async () => {
  const nodes = ['aliyun.com055gpu', 'aliyun.com056gpu'].map((name) => ({
    node: { ...NODES[0].node, metadata: { name } },
    pods: [],
  }));
  const track = faultTracker({ faultyCards: async () => [{ ...FAULT, node: 'aliyun.com055gpu' }] });
  expect((await track(nodes, contextAt(MADE_AT))).map(({ faults }) => faults.length)).toEqual([1, 0]);
});

it('keeps its faults while the source fails or hangs, and forgets them once it says so', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const answers = [() => [FAULT], () => Promise.reject(new Error('down')), () => new Promise(() => {}), () => []];
  const track = faultTracker({ faultyCards: () => answers.shift()() });
  const context = contextAt(MADE_AT);
  const counts = [];
  while (answers.length > 0) {
    const [[{ faults }]] = await Promise.all([track(NODES, context), vi.runAllTimersAsync()]);
    counts.push(faults.length);
  }
  expect(counts).toEqual([1, 1, 1, 0]);
  expect(context.notices.map(({ code }) => code)).toEqual([
    'card-faulty',
    'card-faults-unknown',
    'card-faults-unknown',
  ]);
});

it('does not blame the source for a call that is cancelled', async () => {
  const track = faultTracker({ faultyCards: async ({ signal }) => signal.throwIfAborted() });
  const context = contextAt(MADE_AT, AbortSignal.abort());
  await expect(track(NODES, context)).rejects.toMatchObject({ name: 'AbortError' });
  expect(context.notices).toEqual([]);
});
