import { sizingSchema } from '@prescale/core/internal';
import { describe, expect, it } from 'vitest';
import { refusal } from '../cli.fixture.js';
import { PREDICTORS } from '../plugins/built-in.js';
import { flagNameOf } from '../plugins/catalogs.js';
import { BACKTEST_FLAGS, BACKTEST_HELP } from './flags.js';
import { toSettings } from './settings.js';

describe('the flags of backtest', () => {
  it("cover every sizing option, and their help gives the library's defaults", () => {
    for (const [option, schema] of Object.entries(sizingSchema.properties)) {
      expect(BACKTEST_FLAGS[option]?.help, option).toContain(
        schema.default ? `(default: ${schema.default})` : 'default',
      );
    }
    const { help } = BACKTEST_HELP['Predictors and stages:'].predictor;
    for (const name of Object.keys(PREDICTORS)) expect(help).toContain(flagNameOf(name));
  });

  it("become the library's options", () => {
    expect(toSettings({ capacity: '2.5', min: '0', targetUtilization: '1', lead: '1h' })).toEqual({
      capacityPerReplica: 2.5,
      sizing: { minReplicas: 0, targetUtilization: 1, lead: '1h' },
      json: false,
      hpa: { assumedTarget: 1 },
      alone: false,
      wish: {},
      gpusPerReplica: 1,
    });
  });

  it("set a workload's fixed settings aside for a goal that it lacks, and leave its HPA as it was", () => {
    const workload = { capacityPerReplica: 4, targetUtilization: 0.6, quantile: 0.9 };
    const { sizing, hpa } = toSettings({ goal: '1%' }, workload);
    expect([sizing, hpa]).toEqual([{ goal: '1%' }, { assumedTarget: 0.6 }]);
    expect(toSettings({ goal: '1%' }, { ...workload, goal: '2%' }).sizing.quantile).toBe(0.9);
  });

  it('must include --capacity', async () => {
    expect(await refusal('backtest', 'a.csv')).toContain('--capacity is required, and must be a number above 0');
  });

  it.each([
    ['--capacity 0', '--capacity must be a number above 0, not 0'],
    ['--capacity 1,5', '--capacity must be a number above 0, not "1,5"'],
    ['--lead 10', '--lead must be a duration with a unit, from 1s to 6h, not "10"'],
    ['--min -1', '--min must be a whole number from 0'],
    ['--min=', '--min must be a whole number from 0'],
    ['--min 5 --max 2', '--max must be at least --min (5), not 2'],
    ['--target-utilization 70', '--target-utilization must be a number above 0 up to 1, not 70'],
    ['--release-quantile 0.9', '--release-quantile must be at least --quantile (0.95)'],
    ['--burst-scale-up-per-minute 1', '--burst-scale-up-per-minute must be at least --scale-up-per-minute (20)'],
    ['--timezone Mars', '--timezone must be an IANA time zone'],
    ['--hpa llama', '--hpa must be NAMESPACE/NAME'],
    ['--hpa-min 0', '--hpa-min must be a whole number from 1'],
    ['--hpa-scale-down-window 300', '--hpa-scale-down-window must be a duration with a unit'],
    ['--latency-goal fast', '--latency-goal must be a time such as 2s'],
    ['--query up', '--query is for a Prometheus URL, which starts with http:// or https://, and this is a file'],
    ['--warmup week', '--warmup must be a duration with a unit'],
    [
      '--predictor lead',
      '--predictor must be one of auto, last-value, quantile-regression, bi-lstm, holt-winters, seasonal-naive, not "lead"',
    ],
  ])('refuse %s by name', async (flags, expected) => {
    expect(await refusal('backtest', 'a.csv', '--capacity', '1', ...flags.split(' '))).toContain(expected);
  });
});
