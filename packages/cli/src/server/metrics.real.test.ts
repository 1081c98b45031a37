import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { findProgram } from '../../../../test/programs/catalog.mjs';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { Subject } from 'rxjs';
import { formatMetrics } from './metrics.js';
import { Tally } from './tally.js';

const demand = { observed: 1e21, forecast: 2, upper: 3, predictor: 'auto', error: { predictor: 1, lastValue: 2 } };
const learned = { requestsPerSecond: 4.2, limit: 'cache', likely: [3.9, 4.6], incurable: 0.001 };
const settings = { margin: -0.3, targetUtilization: 0.9, releaseAfterMs: 300_000, floor: 0 };
const goal = { share: 0.01, missed: 0.02, cause: 'spikes', settings };
const last = {
  time: 1e12,
  tookMs: 0,
  intervalMs: 60_000,
  burst: true,
  measuredLeadMs: 90_000,
  decision: { desired: 3, wanted: 5, limit: 'a "budget"', leadMs: 600_000, goal },
  capacity: { requested: 3, ready: 1, starting: 2 },
  demands: { 'tokens\\s': demand, requests: { ...demand, learned } },
};
const side = { gpuHours: 2, missed: 1 };
const ledger = { active: { countedMs: 60_000, demand: 9, withPrescale: side, without: side } };

describeWith(['promtool'], 'the metrics', () => {
  it('all pass promtool, whatever the names, and are all in the manual', () => {
    const controller = { frames$: new Subject(), events$: new Subject() };
    const tally = new Tally(controller);
    const names = ['llama', 'a"} 1\nforged{b="\\', '模型'];
    controller.events$.next({ workload: 'llama', level: 'warning', code: 'shortfall' });
    const loops = names.map((name) => ({ name, kind: 'workload', mode: 'active', owned: true, last, ledger }));
    const input = formatMetrics(loops, tally, { loadedAt: 1e12, needsRestart: [] });

    const { status, stdout, stderr } = spawnSync(findProgram('promtool'), ['check', 'metrics'], { input });
    expect({ status, said: `${stdout}${stderr}` }).toEqual({ status: 0, said: '' });
    expect(input).not.toMatch(/^forged/m);
    const manual = readFileSync(new URL('../../../../docs/operating.md', import.meta.url), 'utf8');
    for (const [, name] of input.matchAll(/^# TYPE (\w+)/gm)) {
      expect(input).toMatch(new RegExp(`^${name}`, 'm'));
      expect(manual).toContain(`\`${name}\``);
    }
  });
});
