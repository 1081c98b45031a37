import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { findProgram } from '../../../../test/programs/catalog.mjs';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { everyMetric } from './metrics.fixture.js';

describeWith(['promtool'], 'the metrics', () => {
  it('all pass promtool, whatever the names', async () => {
    const input = await everyMetric(['llama', 'a"} 1\nforged{b="\\', '模型']);

    const { status, stdout, stderr } = spawnSync(findProgram('promtool'), ['check', 'metrics'], { input });
    expect({ status, said: `${stdout}${stderr}` }).toEqual({ status: 0, said: '' });
    expect(input).not.toMatch(/^forged/m);
    for (const [, name] of input.matchAll(/^# TYPE (\w+)/gm)) expect(input).toMatch(new RegExp(`^${name}`, 'm'));
  });
});
