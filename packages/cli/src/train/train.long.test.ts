import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createRandom } from '@prescale/core/simulate';
import { readModelFile } from '@prescale/predictors';
import { describe, expect, it, vi } from 'vitest';
import { minutesCsv, prescale, refusal, spawnBin, tempFile } from '../cli.fixture.js';

const STEPS = 3 * 1440;

/** Wandering demand, and a column that shows it ten minutes early until the step `honestUntil`. */
function traceFile(honestUntil = STEPS) {
  const random = createRandom(1);
  let drift = 0;
  const levels = Array.from(
    { length: STEPS + 10 },
    () => 100 * Math.exp((drift = 0.99 * drift + 0.03 * random.normal())),
  );
  const rows = levels.slice(10).map((ahead, t) => `${levels[t]},${t < honestUntil ? ahead : 1e4 / ahead}`);
  return tempFile('trace.csv', minutesCsv(rows).replace('value', 'value,logins'));
}

describe('train', () => {
  it('writes a model that does better in a backtest', async () => {
    const trace = traceFile();
    const out = tempFile('model.json', 'the old model', trace);
    const { status, stdout, stderr } = await prescale('train', trace, '--out', out, '--batches=40');
    expect(status, stderr).toBe(0);
    expect(stderr).toMatch(/^Training on the CPU, with .* wasm backend.*\n {2}10%\n.* 100%, validating\n$/s);
    expect(stdout).toMatch(/^10m +-\d+\.\d% +-\d+\.\d%$/m);
    expect(stdout).toContain(`Wrote ${out}, which uses the side signals logins`);
    expect(readModelFile(out).sides).toEqual(['logins']);
    expect(readdirSync(dirname(out))).toEqual(['model.json', 'trace.csv']);

    const errorWith = async (...flags) => {
      const { stdout } = await prescale('backtest', trace, '--capacity=10', '--json', ...flags);
      return JSON.parse(stdout).members.find(({ name }) => name === 'bi-lstm').error;
    };
    expect(await errorWith('--model', out)).toBeLessThan(await errorWith());
  });

  it('leaves the file alone when the new weights are no better', async () => {
    const trace = traceFile(0.8 * STEPS);
    const out = tempFile('model.json', 'the old model', trace);
    const { status, stdout } = await prescale('train', trace, '--out', out, '--batches=30', '--json');
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      improved: false,
      out: null,
      validation: { objection: 'they are no better' },
    });
    expect(readFileSync(out, 'utf8')).toBe('the old model');
  });

  it('stops on Ctrl-C, and leaves nothing behind', async () => {
    const trace = traceFile();
    const { child, output, finished } = spawnBin(['train', trace, '--out', `${trace}.json`, '--batches=1000000']);
    await vi.waitFor(() => expect(output.stderr).toContain('Training on'), 60_000);
    child.kill('SIGINT');
    expect(await finished).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/Training was cancelled\n$/),
    });
    expect(readdirSync(dirname(trace))).toEqual(['trace.csv']);
  });

  it('refuses what it cannot use, before it trains', async () => {
    const trace = tempFile('trace.csv', minutesCsv([1, 2, 3]));
    const refused = (...flags) => refusal('train', trace, '--out', `${trace}.json`, ...flags);
    expect(await refused()).toContain(`${trace}: The trace is too short to train on`);
    expect(await refused('--out', trace)).toContain('other than the trace');
    expect(await refused('--out', dirname(trace))).toContain('it is a folder');
    expect(await refused('--out', '')).toContain('--out must name a file');
    expect(await refused('--out', join(trace, 'model.json'))).toContain('cannot be written: no such file or folder');
    expect(await refused('--model', trace)).toContain(`${trace} is not a model file`);
    expect(await refused('--timezone', 'Mars')).toContain('--timezone must be');
    expect(await refused('--batches', 'many')).toContain('--batches must be a whole number');
  });
});
