import { expect, it } from 'vitest';
import { withoutFloor } from './metrics.js';

const external = (key, amounts) => ({ type: 'External', external: { metric: { name: 'rps' }, [key]: amounts } });
const cpu = (key, amounts) => ({ type: 'Resource', resource: { name: 'cpu', [key]: amounts } });
const metrics = [
  external('target', { type: 'AverageValue', averageValue: '7' }),
  cpu('target', { type: 'Utilization', averageUtilization: 50 }),
];
const readings = (averageValue, averageUtilization) => [
  external('current', { averageValue }),
  cpu('current', { averageUtilization, averageValue: '1' }),
];
const of = (status, spec = {}) =>
  withoutFloor({ spec: { metrics, ...spec }, status: { currentReplicas: 10, ...status } }, 8);

it('gives what the most demanding metric asks for, a total by all replicas and a utilisation by the ready ones', () => {
  expect(of({ currentMetrics: readings('3500m', 10) })).toEqual({ asks: 5, holdMs: 300_000 });
  const behavior = { scaleDown: { stabilizationWindowSeconds: 1800 } };
  expect(of({ currentMetrics: readings('3500m', 75) }, { behavior })).toEqual({ asks: 12, holdMs: 1_800_000 });
});

it.each([
  ['no readings', { currentMetrics: null }],
  ['a metric that failed', { currentMetrics: [readings('1', 1)[0], { type: '' }] }],
  ['no replicas', { currentMetrics: readings('1', 1), currentReplicas: 0 }],
  ['old readings', { currentMetrics: readings('1', 1), conditions: [{ type: 'ScalingActive', status: 'False' }] }],
])('gives nothing for %s', (_, status) => expect(of(status)).toBeUndefined());
