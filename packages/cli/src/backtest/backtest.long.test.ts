import { readFileSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { createRandom } from '@prescale/core/simulate';
import { describe, expect, it } from 'vitest';
import { minutesCsv, prescale, refusal, tempFile } from '../cli.fixture.js';
import { DAMAGED_MODEL, MODEL } from '../model.fixture.js';
import { PREDICTORS } from '../plugins/built-in.js';
import { flagNameOf } from '../plugins/catalogs.js';

async function backtest(csv, flags) {
  const trace = tempFile('trace.csv', csv);
  const result = await prescale('backtest', trace, '--decisions', `${trace}.out`, ...flags.split(' '));
  expect(result.status, result.stderr).toBe(0);
  return { ...result, decisions: readFileSync(`${trace}.out`, 'utf8') };
}

const PLAIN = '--capacity 10 --target-utilization 1 --predictor last-value --warmup 0s';

describe('backtest', () => {
  it('writes a row for every step, with what is unknown left empty', async () => {
    const csv = minutesCsv(['', 20, 20, 'absent', 20]).replace(/.*absent\n/, '');
    const { decisions } = await backtest(csv, `${PLAIN} --lead 2m`);
    expect(decisions.split('\n')).toEqual([
      'timestamp,demand,forecast,upper,burst,desired,ready',
      '2025-01-01T00:00:00Z,,,,0,1,1',
      '2025-01-01T00:01:00Z,20,20,20,0,2,1',
      '2025-01-01T00:02:00Z,20,20,20,0,2,1',
      expect.stringMatching(/^2025-01-01T00:03:00Z,,.*,0,2,2$/),
      '2025-01-01T00:04:00Z,20,20,20,0,2,2',
      '',
    ]);
  });

  it('says what it read, and what each scaler cost and left unserved', async () => {
    const values = Array(120).fill(40).fill('', 10, 13).fill('', 20, 21);
    const { stdout, stderr } = await backtest(minutesCsv(values), `${PLAIN} --max 3`);
    expect(stderr).toBe('');
    expect(stdout).toContain('2025-01-01T00:00:00Z to 2025-01-01T01:59:00Z');
    expect(stdout).toContain('120 steps of 1m, 4 missing in 2 gaps');
    expect(stdout).toMatch(/^Your HPA +6\.0 +3\.00 +25\.0%\nprescale under your HPA +6\.0 /m);
  });

  it('refuses a counter, though it has restarted once', async () => {
    const totals = Array.from({ length: 600 }, (_, minute) => 2400 * (minute % 400));
    const message = await refusal('backtest', tempFile('trace.csv', minutesCsv(totals)), ...PLAIN.split(' '));
    expect(message).toMatch(/as a counter does.*rate\(/);
  });

  it('scores no scaler on an absurd sample that nothing confirms', async () => {
    const scores = async (value) => {
      const { stdout } = await backtest(minutesCsv(Array(200).fill(40).fill(value, 150, 151)), `${PLAIN} --json`);
      const { prescale, hpa, oracle } = JSON.parse(stdout);
      return { prescale, hpa, oracle };
    };
    expect(await scores(1e12)).toEqual(await scores(''));
  });

  it('scores only what follows the warm-up', async () => {
    const { stdout } = await backtest(minutesCsv(Array(90).fill(40)), `${PLAIN} --warmup 1h --json`);
    expect(JSON.parse(stdout)).toMatchObject({
      trace: { step: '1m', steps: 90, gaps: 0, missingSteps: 0 },
      warmup: '1h',
      prescale: { steps: 30, replicas: 4, replicaHours: 2, unserved: 0 },
    });
  });

  it('warns of a trace too short to score or to learn from, and still gives its results', async () => {
    const { stdout, stderr, decisions } = await backtest(
      minutesCsv(Array(4).fill(35)),
      '--capacity 10 --predictor bi-lstm --json --warmup 7d',
    );
    expect(stderr).toMatch(
      /^warning: a warm-up of 7d leaves nothing of this 4m trace.*\nwarning: .*too short for bi-lstm/,
    );
    expect(JSON.parse(stdout)).toMatchObject({ warmup: '0s', prescale: { steps: 4, replicas: 5 } });
    expect(decisions.trim().split('\n')).toHaveLength(5);
  });

  it.each(Object.keys(PREDICTORS).map(flagNameOf))('runs with --predictor %s', async (predictor) => {
    const { stdout } = await backtest(minutesCsv(Array(30).fill(35)), `${PLAIN} --predictor ${predictor} --json`);
    expect(JSON.parse(stdout)).toMatchObject({ predictor, prescale: { unserved: 0 } });
  });

  it('shows how the members of auto stand, from the first hour', async () => {
    const csv = minutesCsv(Array.from({ length: 60 }, (_, t) => 30 + (t % 7)));
    const { stdout, stderr } = await backtest(csv, '--capacity 10 --warmup 0s');
    expect(stderr).toBe('');
    expect(stdout).toMatch(/weight +recent error\nlast-value +\d+% +[\d.]+\nbi-lstm +\d+% +[\d.]+\n/);
    const { members } = JSON.parse((await backtest(csv, '--capacity 10 --json')).stdout);
    expect(members.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1);
  });

  it("warns if the trace lacks a model's side signal", async () => {
    const flags = `${PLAIN} --predictor bi-lstm --model ${tempFile('model.json', MODEL)}`;
    const lacking = await backtest(minutesCsv(Array(9).fill(35)), flags);
    expect(lacking.stderr).toMatch(
      /^warning: .*model\.json was trained on the side signal "cpu", which the trace lacks/,
    );
    const whole = await backtest(minutesCsv(Array(9).fill('35,2')).replace('value', 'value,cpu'), flags);
    expect(whole.stderr).toBe('');
  });

  it('refuses a model that is damaged, would go unused or would be written over', async () => {
    const trace = tempFile('trace.csv', minutesCsv([1, 2]));
    const [damaged, model] = [tempFile('damaged.json', DAMAGED_MODEL), tempFile('model.json', MODEL)];
    const refused = (...flags) => refusal('backtest', trace, '--capacity=1', '--model', ...flags);
    expect(await refused(damaged)).toContain(`${damaged} is damaged`);
    expect(await refused(model, '--predictor=holt-winters')).toContain(
      '--model is for the predictors auto and bi-lstm',
    );
    expect(await refused(model, '--decisions', model)).toContain('other than the model');
  });

  it('has capacity ready for an event in --events, and names the line of a faulty one', async () => {
    const launch = '- name: launch\n  start: 2025-01-01T00:30\n  duration: 5m\n  minReplicas: 9\n';
    const csv = minutesCsv(Array(40).fill(10));
    const { decisions } = await backtest(csv, `${PLAIN} --events ${tempFile('events.yaml', launch)}`);
    expect(decisions).toMatch(/^2025-01-01T00:30:00Z,.*,9$/m);
    const faulty = tempFile('events.yaml', launch.replace('5m', '5'));
    expect(await refusal('backtest', 'a.csv', '--capacity=1', '--events', faulty)).toContain(
      'line 3: events[0].duration',
    );
  });

  it('warns of a trace that is mostly gaps', async () => {
    const { stderr } = await backtest(`${minutesCsv([1, 1, 1])}2025-01-01T01:39:00Z,1`, PLAIN);
    expect(stderr).toContain('96% of the steps of 1m');
  });

  it('gives the same bytes twice', async () => {
    const random = createRandom(7);
    const csv = minutesCsv(
      Array.from({ length: 3 * 1440 }, (_, t) => 100 + 50 * Math.sin(t / 200) + 20 * random.uniform()),
    );
    const first = await backtest(csv, '--capacity 10 --warmup 1d');
    expect(first.stderr).not.toContain('too short');
    expect(await backtest(csv, '--capacity 10 --warmup 1d')).toEqual(first);
  });

  it('never writes over the trace, under any name', async () => {
    const trace = tempFile('trace.csv', minutesCsv([1, 2]));
    symlinkSync(trace, `${trace}.link`);
    for (const target of [trace, `${trace}.link`]) {
      expect(await refusal('backtest', trace, '--capacity=1', '--decisions', target)).toContain('other than the trace');
    }
    expect(readFileSync(trace, 'utf8')).toBe(minutesCsv([1, 2]));
  });

  it('names a path that it cannot use', async () => {
    const trace = tempFile('trace.csv', minutesCsv([1, 2]));
    expect(await refusal('backtest', dirname(trace), '--capacity=1')).toContain('it is a folder');
    const message = await refusal('backtest', trace, '--capacity=1', '--decisions', `${trace}.d/out.csv`);
    expect(message).toMatch(/--decisions .*out\.csv cannot be written: no such file or folder/);
  });
});
