import { describe, expect, it } from 'vitest';
import { toSettings } from '../backtest/settings.js';
import { demandAimedAt } from './hpa-target.js';
import { startHistory } from './live.fixture.js';
import { findHpa, todaysHpa } from './todays-hpa.js';

const behavior = { scaleDown: { stabilizationWindowSeconds: 900, selectPolicy: 'Min' } };
const HPA = {
  metadata: { annotations: { 'prescale/original-min-replicas': '2', 'prescale/floor': '7' } },
  spec: {
    ...{ scaleTargetRef: { kind: 'Deployment', name: 'llama' }, minReplicas: 7, maxReplicas: 40, behavior },
    metrics: [
      { type: 'Pods', pods: { metric: { name: 'load' }, target: { type: 'AverageValue', averageValue: '5500m' } } },
    ],
  },
};

async function today(hpa, flags = {}, measured = 'sum(load)') {
  const { state, requests } = await startHistory();
  state.hpa = hpa;
  const warnings = [];
  const warn = (text) => warnings.push(text);
  const settings = toSettings({ capacity: '10', hpa: 'ml/llama', ...flags });
  const result = todaysHpa(settings, await findHpa(settings, warn), { measured, capacityPerReplica: 10 }, warn);
  expect(requests.map(({ method }) => method)).toEqual(['GET']);
  return { ...result, warnings };
}

describe("today's HPA", () => {
  it("has its owner's minimum, also under a raised floor", async () => {
    const { spec, warnings } = await today(HPA);
    expect([spec, warnings]).toEqual([{ averageValue: 5.5, minReplicas: 2, maxReplicas: 40, behavior }, []]);
  });

  it.each([
    ['Pods', 'Utilization', { averageValue: '5500m' }, 5.5],
    ['External', 'Value', { averageValue: '5500m', value: '90' }, 5.5],
    ['Object', 'Value', { averageValue: '5500m', value: '90' }, 7],
    ['Pods', 'AverageValue', {}, 7],
  ])('is read as Kubernetes reads a metric of %s with the type %s and %j', async (kind, type, target, averageValue) => {
    const metrics = [{ type: kind, [kind.toLowerCase()]: { metric: { name: 'load' }, target: { type, ...target } } }];
    expect((await today({ ...HPA, spec: { ...HPA.spec, metrics } })).spec).toMatchObject({
      averageValue,
      minReplicas: 2,
    });
  });

  it('gives way to flags', async () => {
    const { spec } = await today(HPA, { hpaTargetUtilization: '0.9', hpaMin: '3', max: '9', hpaScaleDownWindow: '1m' });
    const scaleDown = { stabilizationWindowSeconds: 60, selectPolicy: 'Min' };
    expect(spec).toEqual({ averageValue: 9, minReplicas: 3, maxReplicas: 9, behavior: { scaleDown } });
  });

  it('says what it assumes of a target in another unit, or of an HPA that cannot be read', async () => {
    const assumed = (text) => ({
      spec: { averageValue: 7 },
      metric: undefined,
      warnings: [expect.stringContaining(text)],
    });
    expect(await today(HPA, {}, 'sum(tokens)')).toMatchObject(
      assumed('on "load", cannot be put in the demand\'s unit'),
    );
    expect(await today(undefined)).toMatchObject(assumed('the HPA ml/llama was not read'));
  });

  it.each([
    ['sum(rate(http_requests_total{path="/a}"}[2m]))', 'http_requests_per_second', 'averageValue', 40],
    [
      'sum(vllm:num_requests_running{a="b"}) + sum(vllm:num_requests_waiting{a="b"})',
      'vllm_num_requests_running',
      'averageValue',
      40,
    ],
    [
      'sum(vllm:num_requests_running) + sum(vllm:num_requests_waiting)',
      'vllm_num_requests_waiting',
      'averageValue',
      undefined,
    ],
    ['sum(rate(container_cpu_usage_seconds_total[2m]))', 'cpu', 'averageUtilization', 4],
    ['sum(rate(http_requests_total[2m]))', 'cpu', 'averageUtilization', undefined],
    ['60 * sum(rate(http_requests_total[2m]))', 'http_requests', 'averageValue', undefined],
    ['avg(load)', 'load', 'averageValue', undefined],
    ['sum(load)', 'load', 'value', undefined],
  ])('relates %s to %s', (measured, name, field, expected) => {
    expect(demandAimedAt({ name, field, value: 40 }, { measured, capacityPerReplica: 10 })).toBe(expected);
  });
});
