import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { createFrame } from '@prescale/core';
import { firstValueFrom, NEVER, of } from 'rxjs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { parse } from 'yaml';
import { spawnBin, tempFile } from '../../cli.fixture.js';
import { CORE, project, RXJS, WORKLOAD } from '../../plugins/plugins.fixture.js';
import { rehearse } from './rehearse.js';

const STAGES = `
import { writeFileSync } from 'node:fs';
import { withSchema } from '${CORE}';
import rxjs from '${RXJS}';
const { concatMap, filter, map, tap } = rxjs;
const taking = (properties, create) => withSchema({ type: 'object', properties }, create);
export const stages = {
  // It takes its time, and counts its steps outside the frame.
  capAtFirst: taking({ max: { type: 'integer' }, steps: { type: 'integer' } }, ({ max, steps }) =>
    concatMap(async (frame) => {
      await new Promise(setImmediate);
      return steps-- > 0 ? { ...frame, limits: [...frame.limits, { name: 'cap', max }] } : frame;
    }),
  ),
  announce: taking({ logFile: { type: 'string' }, hook: { type: 'string', writeOnly: true } }, ({ logFile }) =>
    tap(({ runtime }) => runtime.mode() === 'active' && writeFileSync(logFile, 'acted')),
  ),
  failing: taking({ key: { type: 'string', writeOnly: true } }, ({ key }) =>
    map(() => { throw new Error(key + ' is refused'); }),
  ),
  dropping: taking({}, () => filter(() => false)),
};`;

/** Four days by the half hour, which need from 3 to 15 replicas. */
const STEPS = 192;
const TRACE = Array.from({ length: STEPS }, (_, t) => {
  const time = new Date(Date.UTC(2025, 0, 1, 0, 30 * t)).toISOString();
  return `${time},${Math.round(60 + 40 * Math.sin((Math.PI * t) / 24))}\n`;
});

/** With no verdict, there is always a configuration. */
const UNJUDGED = '--warmup=2d';

function setUp(workload = {}) {
  const config = { workloads: [{ ...WORKLOAD, demand: { recorded: { value: 35 } }, ...workload }] };
  const made = project(config, { 'stages.mjs': STAGES, 'trace.csv': `timestamp,value\n${TRACE.join('')}` });
  const plugins = ['acme.mjs', 'stages.mjs'].map((name) => `--plugin=${relative('.', made.pathOf(name))}`);
  const ofTrace = [made.pathOf('trace.csv'), '--capacity=10', '--lead=30m', '--predictor=last-value', ...plugins];
  const run = (...argv) => spawnBin(['backtest', '--warmup=0s', ...argv]).finished;

  async function backtest(...argv) {
    const { status, stdout, stderr } = await run(...argv, '--json', '--decisions', made.pathOf('out.csv'));
    expect(status, stderr).toBe(0);
    const [, ...rows] = made.read('out.csv').trim().split('\n');
    const column = (index) => rows.map((row) => Number(row.split(',')[index]));
    const findings = JSON.parse(stdout);
    return { ...findings, stdout, config: parse(findings.configuration), forecast: column(2), desired: column(5) };
  }
  return { ...made, ofTrace, run, backtest };
}

describe('a backtest with plugins', () => {
  it('forecasts with a predictor, and suggests a configuration that loads it', async () => {
    const { ofTrace, backtest, pathOf } = setUp();
    const { predictor, forecast, config, configuration } = await backtest(
      ...ofTrace,
      '--predictor=times-last: { by: 2 }',
      UNJUDGED,
    );
    expect({ predictor, first: forecast[0] }).toEqual({ predictor: 'times-last', first: 120 });
    expect(config).toMatchObject({
      plugins: [pathOf('acme.mjs'), pathOf('stages.mjs')],
      workloads: [{ predictor: { timesLast: { by: 2 } } }],
    });
    const { stdout } = await spawnBin(['schema', tempFile('pasted.yaml', configuration)]).finished;
    expect(stdout).toContain('timesLast');
  });

  it('says for how much of the trace a predictor was set aside', async () => {
    const { ofTrace, run } = setUp();
    const { stderr } = await run(...ofTrace, '--predictor=times-last: { by: 9 }');
    expect(stderr).toMatch(/the last value stood in for times-last at [1-9][\d.]*% of the steps/);
  });

  it('applies stages to the decisions, to every setting that is compared, and to the advice', async () => {
    const { ofTrace, backtest } = setUp();
    const stages = ['--stage=keep-warm: { replicas: 6 }', `--stage=capAtFirst: { max: 7, steps: ${STEPS} }`];
    const [plain, staged] = [await backtest(...ofTrace, '--alone'), await backtest(...ofTrace, '--alone', ...stages)];
    const means = ({ curves, advice }) =>
      [...curves.find(({ id }) => id === 'prescale').points, advice.earlier, advice.later].map((one) => one.replicas);
    const isBounded = (count) => count >= 6 && count <= 7;

    expect([plain.desired, means(plain)].map((counts) => counts.every(isBounded))).toEqual([false, false]);
    expect([staged.desired, means(staged)].map((counts) => counts.every(isBounded))).toEqual([true, true]);
    expect(staged.hpa).toEqual(plain.hpa);
    expect(staged.stages).toEqual(['keepWarm', 'capAtFirst']);
    expect((await backtest(...ofTrace, ...stages, UNJUDGED)).config.workloads[0].stages).toEqual([
      { keepWarm: { replicas: 6 } },
      { capAtFirst: { max: 7, steps: STEPS } },
    ]);
  });

  it('lets no stage act, and prints no secret of one', async () => {
    const { ofTrace, backtest, pathOf } = setUp();
    const options = { logFile: relative('.', pathOf('log')), hook: 'https://example.com/open-sesame' };
    const stage = `--stage=announce: ${JSON.stringify(options)}`;
    const [staged, printed] = [await backtest(...ofTrace, stage), await backtest(...ofTrace, stage, UNJUDGED)];
    expect(existsSync(pathOf('log'))).toBe(false);
    expect(staged.curves).toEqual((await backtest(...ofTrace)).curves);
    expect(printed.config.workloads[0].stages).toEqual([
      { announce: { logFile: pathOf('log'), hook: '${ANNOUNCE_HOOK}' } },
    ]);
    expect(staged.stdout + printed.stdout).not.toContain('sesame');
  });

  it("uses a workload's source, predictor and stages, unless flags name others", async () => {
    const stages = [
      { keepWarm: { replicas: 9 } },
      { publishForecast: { project: 'acme', endpoint: 'http://127.0.0.1:1' } },
    ];
    const { file, backtest, pathOf } = setUp({ predictor: 'timesLast', stages });
    const own = await backtest(file, '--since=1h');
    expect([own.stages, own.forecast[0], own.desired.at(-1)]).toEqual([['keepWarm'], 43.75, 9]);
    expect(own.config).toMatchObject({
      plugins: [pathOf('acme.mjs')],
      workloads: [{ predictor: 'timesLast', stages, backend: { counter: { countFile: pathOf('count') } } }],
    });
    const other = await backtest(file, '--since=1h', '--predictor=last-value', '--stage=keepWarm: { replicas: 7 }');
    expect([other.forecast[0], other.desired.at(-1)]).toEqual([35, 7]);
    expect(existsSync(pathOf('count'))).toBe(false);
  });

  it.each([
    ['--plugin=acme-absent', 2, /--plugin names acme-absent, .* npm install acme-absent/],
    ['--stage=absent', 2, /--stage must be one of .*keep-warm.*not "absent"\. --plugin MODULE adds more/],
    ['--stage=keepWarm', 2, /--stage keepWarm\.replicas is required/],
    ['--stage=keepWarm: { replicas: 1', 2, /--stage must be a name, or 'NAME: \{ key: value \}'/],
    ['--predictor=timesLast: { by: -1 }', 2, /--predictor timesLast\.by must be a number of 0 or more/],
    ['--stage=failing: { key: open-sesame }', 1, /the stage failing failed at 2025-01-01T00:00:00Z: \*\*\* is refused/],
    ['--stage=dropping', 1, /the stage dropping failed at .*: it gave no frame/],
  ])('ends with one message on %s', async (flag, status, expected) => {
    const { ofTrace, run } = setUp();
    const result = await run(...ofTrace, flag);
    expect(result).toEqual({ status, stdout: '', stderr: expect.stringMatching(/^error: .*\n$/) });
    expect(result.stderr).toMatch(expected);
  });

  it('does not wait for ever on a stage', async () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const result = firstValueFrom(of(createFrame()).pipe(rehearse('stuck', () => NEVER))).catch((error) => error);
    await vi.runAllTimersAsync();
    expect((await result).message).toMatch(/the stage stuck failed at .*: no frame within 1m/);
  });
});
