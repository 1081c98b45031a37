import { readFileSync } from 'node:fs';
import { DAY_MS, MINUTE_MS } from '@prescale/core';
import { replayServing, simulateServingHpa } from '@prescale/core/simulate';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { prescale, refusal, tempFile } from '../../cli.fixture.js';
import {
  END,
  ENGINE,
  HPA_TARGET,
  LEAD,
  morningRate,
  OBJECTIVE,
  recordedDays,
  workloadOf,
} from '../../latency/recorded.fixture.js';
import { findingsOf, startHistory } from '../../live/live.fixture.js';
import { isoTime } from '../../text/format.js';

const OWED = ['--first-token=2s', '--per-token=50ms'];
const INLINE = `--engine=${JSON.stringify(ENGINE)}`;
const byId = (runs) => Object.fromEntries(runs.map((run) => [run.id, run]));

/** Half an hour of requests, about one a second. */
const logFile = (header = 'seconds,input_tokens,output_tokens') =>
  tempFile(
    'log.csv',
    `${header}\n${Array.from({ length: 1800 }, (_, i) => `${i + ((i * i) % 7) / 8},900,${700 + (i % 9)}`).join('\n')}`,
  );

describe('a workload with an objective', () => {
  it('is fitted, and compared with what ran and with every peer', async () => {
    const recorded = recordedDays({ days: 5, warmupMs: 2 * DAY_MS });
    const [report, decisions] = [tempFile('report.html', ''), tempFile('decisions.csv', '')];
    const argv = [
      ...workloadOf(recorded),
      '--warmup=2d',
      '--price=2',
      `--report=${report}`,
      `--decisions=${decisions}`,
    ];
    const { verdict, comparison, runs, fit, engine, workload } = await findingsOf(argv);
    const { recorded: today, hpa, prescale: ours, [comparison.plain]: plain } = byId(runs);

    expect(fit).toMatchObject({ faults: [], isLimitSeen: true });
    expect(engine.stepMs / ENGINE.stepMs).toBeCloseTo(1, 0.7);
    expect(today.missed / recorded.score.missed).toBeCloseTo(1, 0.2);
    for (const run of [today, hpa]) expect(Math.abs(run.replicas / recorded.score.replicas - 1)).toBeLessThan(0.15);
    expect(hpa.settings['running + waiting requests'] / HPA_TARGET).toBeCloseTo(1, 0.7);

    expect(Object.keys(byId(runs))).toEqual(
      expect.arrayContaining(['tuned-hpa', 'fixed', 'keda-cron', 'knative', 'predictive-hpa', 'dynamo-kalman']),
    );
    expect(runs.filter(({ missed }) => missed > 0.01).map(({ id }) => id)).toEqual(['recorded', 'hpa']);
    expect(ours.gpuHours).toBeLessThan(0.97 * plain.gpuHours);
    expect(verdict.run).toBe('prescale');
    const page = readFileSync(report, 'utf8');
    for (const { cost, gpuHours } of [today, ours, plain]) {
      expect(cost).toBe(2 * gpuHours);
      for (const text of [verdict.sentence, page])
        expect(text).toContain(`$${Math.round(cost).toLocaleString('en-US')}`);
    }
    expect(workload).toMatchObject({ mode: 'shadow', objective: OBJECTIVE, goal: '1%' });
    expect(workload).not.toHaveProperty('capacityPerReplica');

    // The decisions, played on the servers that the history came from, do about as the backtest says.
    const [header, ...rows] = readFileSync(decisions, 'utf8').trim().split('\n');
    expect(header).toBe('timestamp,demand,forecast,upper,burst,desired,ready,capacity,missed');
    const { score } = replayServing(
      recorded.setup,
      rows.map((row) => Number(row.split(',')[5])),
    );
    expect(score.replicas).toBeCloseTo(ours.replicas, 6);
    expect(score.missed).toBeLessThan(0.015);
  });

  it('is refused if its source tells nothing of the servers', async () => {
    const { url } = await startHistory();
    expect(await refusal('backtest', url, '--query=load', ...OWED)).toMatch(/this source has none. Use a preset/);
  });

  it('names the series that are lacking if no tokens were counted', async () => {
    const recorded = recordedDays({ days: 0.25 });
    const none = { inputTokens: undefined, cachedTokens: undefined, outputTokens: undefined };
    const reports = recorded.reports.map((report) => ({ ...report, ...none }));
    expect(await refusal('backtest', ...workloadOf({ ...recorded, reports }))).toMatch(/vllm:request_prompt_tokens/);
  });

  it('asks for the engine if no replicas were recorded', async () => {
    const recorded = recordedDays({ days: 0.25 });
    const reports = recorded.reports.map((report) => ({ ...report, replicas: undefined }));
    expect(await refusal('backtest', ...workloadOf({ ...recorded, reports }))).toMatch(/cannot be fitted.*--engine/);
  });
});

describe('a file with tokens', () => {
  it('gives advice that does as it says when it is followed', async () => {
    const [stepMs, steps] = [10 * MINUTE_MS, 576];
    const times = Array.from({ length: steps }, (_, t) => END + t * stepMs);
    // Too level for a forecast to gain, and today's HPA leaves half of each replica idle.
    const values = times.map((time) => 2 + morningRate(time) / 100);
    const rows = times.map((time, t) => [isoTime(time), ...[1, 900, 700].map((each) => 600 * values[t] * each)].join());
    const file = tempFile('sums.csv', `timestamp,requests,input_tokens,output_tokens\n${rows.join('\n')}`);
    const engine = tempFile('engine.yaml', stringify(ENGINE));
    const argv = [
      file,
      ...OWED,
      `--engine=${engine}`,
      `--lead=${LEAD}`,
      '--hpa-concurrency=6',
      '--predictor=last-value',
    ];
    const { verdict, runs, fit, workload, plain } = await findingsOf([...argv, '--warmup=1d']);
    const { hpa, [verdict.run]: advised } = byId(runs);

    expect([verdict.kind, fit]).toEqual(['retune', undefined]);
    const trace = { start: END, stepMs, values, inputTokens: 900, outputTokens: 700 };
    const setup = { trace, engine: ENGINE, objective: OBJECTIVE, leadMs: 20 * MINUTE_MS, warmupMs: DAY_MS };
    expect(simulateServingHpa(setup, { averageValue: 6 }).score.replicas / hpa.replicas).toBeCloseTo(1, 1);
    const followed = replayServing(setup, () => Math.round(advised.replicas)).score;
    expect(followed.missed).toBeLessThan(0.01);
    expect(followed.replicas).toBeLessThan(0.6 * hpa.replicas);
    expect([workload, verdict.replay.run, plain]).toEqual([undefined, 'plain', verdict.proposal]);
  });

  it('of under three days gets its runs, and first that it gets no verdict', async () => {
    const timeline = tempFile('timeline.csv', '');
    const flags = ['--predictor=last-value', '--hpa-concurrency=6', `--timeline=${timeline}`];
    const { status, stdout, stderr } = await prescale('backtest', logFile(), ...OWED, INLINE, ...flags);
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(/^The history is too short to tell: it has 21m of demand/);
    expect(stdout.replace(/\s+#?\s*/g, ' ')).toMatch(
      /preset: vllm.*target.averageValue of running \+ waiting requests from 6 to/,
    );
    expect(readFileSync(timeline, 'utf8')).toMatch(/^2024-01-01T00:29:00Z,[\d.]+,1,\d+,\d+,"[^"]+",\d+,\d+,,$/m);
    expect(stdout).toMatch(/^prescale under your HPA +[\d.]+ +[\d.]+ +[<\d.]+%$/m);
  });

  it.each([
    [OWED, /a file does not say how fast a replica is.*--engine '\{ stepMs/],
    [[...OWED, '--engine={ stepMs: 7 }'], /--engine.promptTokenMs is required/],
    [[...OWED, '--engine={ stepMs: 7'], /--engine must be a file, or/],
    [[...OWED, '--engine=absent.yaml'], /absent.yaml: cannot be read/],
    [[...OWED, INLINE, '--capacity=4'], /--capacity cannot stand beside an objective/],
    [[...OWED, INLINE, '--latency-goal=2s'], /--latency-goal is for estimating --capacity.*give --latency/],
    [['--first-token=2', INLINE], /--first-token must be a duration with a unit/],
    [['--capacity=4', INLINE], /--engine needs an objective/],
  ])('refuses %s', async (flags, expected) => {
    expect(await refusal('backtest', logFile(), ...flags)).toMatch(expected);
  });

  it("names the line of a fault in the engine's file, and a column that is missing", async () => {
    const engine = tempFile('engine.yaml', stringify({ ...ENGINE, batch: 0 }));
    expect(await refusal('backtest', logFile(), ...OWED, `--engine=${engine}`)).toMatch(/line 5: engine.batch must/);
    expect(await refusal('backtest', logFile('seconds,a,output_tokens'), ...OWED, INLINE)).toMatch(/--input-tokens/);
  });
});
