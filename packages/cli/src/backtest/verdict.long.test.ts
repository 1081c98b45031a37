import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { prescale, refusal } from '../cli.fixture.js';
import { backtestOf, DAY, fileOf, generate, spiking, textOf, wave } from './verdict.fixture.js';

const QUICK = '--predictor seasonal-naive';
const oneLine = (text) => text.replace(/\s+/g, ' ');

describe('every figure', () => {
  const shapes = { wave, spiking, noise: (_, { normal }) => 150 + 35 * normal() };
  const cases = fc.record({
    ...{ seed: fc.nat(), shape: fc.constantFrom(...Object.keys(shapes)), days: fc.constantFrom(7, 9, 14) },
    goal: fc.constantFrom('', '--goal 0.1%', '--goal 1%', '--goal 3%', '--gpu-hours-per-month 30000'),
    today: fc.constantFrom('', '--alone', '--hpa-target-utilization 0.5 --hpa-min 12', '--quantile 0.8', '--max 22'),
    ...{ price: fc.integer({ min: 20, max: 900 }).map((cents) => cents / 100), gpus: fc.constantFrom(1, 2) },
  });

  it('is that of a replay, and the same on the page, in the terminal and in --json', async () => {
    const property = fc.asyncProperty(cases, async ({ seed, shape, days, goal, today, price, gpus }) => {
      const flags = `${QUICK} ${goal} ${today} --price ${price} --gpus-per-replica ${gpus}`;
      const found = await backtestOf(fileOf(generate(seed, days, shapes[shape])), flags);
      const { verdict, runs, period } = found;
      await found.expectReplay();
      expect(found.hpa).toMatchObject(verdict.today);
      expect(runs.find(({ id }) => id === verdict.run)).toMatchObject(verdict.proposal);

      const [page, terminal] = [textOf(found.page), oneLine(await found.terminal())];
      expect(terminal.startsWith(verdict.sentence)).toBe(true);
      for (const words of [verdict.sentence, ...verdict.steps])
        expect([page, terminal]).toEqual(Array(2).fill(expect.stringContaining(words)));
      const hours = days === 7 ? (Date.parse(period.to) - Date.parse(period.from)) / 3_600_000 : 730;
      const sums = runs.map(
        ({ replicas }) => `$${Math.round(price * (replicas * gpus * hours)).toLocaleString('en-US')}`,
      );
      for (const [i, { name, unserved }] of runs.slice(0, 3).entries()) {
        const share =
          unserved > 0 && unserved < 1e-4 ? '<0.01%' : `${(100 * unserved).toFixed(unserved < 0.1 ? 2 : 1)}%`;
        const row = new RegExp(`${name} [^$]*\\${sums[i]} [^$]*? ${share}`);
        expect([page, terminal]).toEqual(Array(2).fill(expect.stringMatching(row)));
        expect(verdict.sentence).toContain(sums[i]);
      }
      // Beside the runs' costs there is only the price, and the difference that the verdict gives.
      const others = page.match(/\$[\d,.]*\d/g).filter((sum) => !sums.includes(sum));
      expect(new Set(others).size).toBeLessThanOrEqual(2);
      expect(verdict.steps.join()).not.toMatch(/to (1(?!00)\d\d|[2-9]\d\d)%/);
      expect(found.configuration.includes('workloads:')).toBe(verdict.run === found.comparison.ours);
    });
    await fc.assert(property, { seed: 15, numRuns: 14, endOnFailure: true });
  });

  it.each([
    ['noise', (_, { normal }) => 200 + 40 * normal()],
    ['slight noise', (_, { normal }) => 200 + 4 * normal()],
    ['heavy tails', (_, { normal }) => 50 * Math.exp(0.7 * normal())],
    ['a small fleet', (_, { normal }) => 15 + 5 * normal()],
    ['level demand', () => 100],
    [
      'a random walk',
      (
        (level) =>
        (_, { normal }) =>
          (level *= Math.exp(0.02 * normal()))
      )(200),
    ],
  ])('on %s claims no saving that a replay does not show', async (name, valueAt) => {
    const found = await backtestOf(fileOf(generate(name.length, 9, valueAt)));
    const { kind, saving, today, proposal } = found.verdict;
    await found.expectReplay();
    expect(saving ?? 0).toBeCloseTo(kind === 'saves' ? 1 - proposal.replicas / today.replicas : 0);
    if (kind === 'saves') expect(proposal.replicas).toBeLessThan(1.03 * found.runs[2].replicas);
    expect(textOf(found.page)).not.toMatch(/NaN|Infinity|undefined/);
  });
});

describe('the verdict', () => {
  const spikes = () => fileOf(generate(1, 14, spiking));

  it("gives money as money, and the HPA's new target as a step", async () => {
    const { verdict, configuration, page } = await backtestOf(
      spikes(),
      '--goal 1% --price 2 --currency eur --hpa-target-utilization 0.3 --hpa-min 9',
    );
    expect(verdict.sentence).toMatch(
      /^Try prescale: it meets your goal of 1%, and costs \d+% \(€[\d,]+ a month\) less than today\./,
    );
    expect(verdict.savingPerMonth).toBeCloseTo((verdict.today.replicas - verdict.proposal.replicas) * 730 * 2);
    expect(verdict.steps.slice(2)).toEqual([
      expect.stringMatching(/from 30% to 100% .* target\.averageValue of 10, in the demand's unit\. .*GPU utilisation/),
      "Lower your HPA's minimum: set spec.minReplicas from 9 to 1.",
    ]);
    expect(parse(configuration).workloads[0]).toMatchObject({ goal: '1%', minReplicas: 1, mode: 'shadow' });
    expect(configuration).not.toMatch(/quantile|targetUtilization/i);
    expect(page).toContain('<title>prescale backtest: llama.csv</title>');
    expect(verdict.notes.join()).not.toMatch(/assumed|two weeks/);
  });

  it('needs only a week and no flag, says what it assumed, and makes no month of five days', async () => {
    const { verdict, warmup, runs, page } = await backtestOf(fileOf(generate(1, 7, wave)), `${QUICK} --price 2`);
    expect([verdict.proposal !== undefined, warmup, runs[0].costPerMonth]).toEqual([true, '2d', undefined]);
    expect(verdict.notes.join()).toMatch(/target was not read, so it is assumed to be 70%.*not scaled up to a month/);
    expect(textOf(page)).not.toMatch(/\d a month|Cost a month/);
  });

  it('names the count of a fixed fleet, and prints no configuration against it', async () => {
    const found = await backtestOf(
      fileOf(generate(1, 7, (_, { normal }) => 100 + 12 * normal())),
      `${QUICK} --goal 1%`,
      '--capacity 60 --lead 20m',
    );
    const { kind, steps, proposal } = found.verdict;
    expect([kind, steps]).toEqual(['retune', [expect.stringContaining(`spec.maxReplicas to ${proposal.replicas}.`)]]);
    expect(`${await found.terminal()}${found.page}`).not.toContain('workloads:');
  });

  it('says when no run meets the goal, and why', async () => {
    const { verdict } = await backtestOf(spikes(), `${QUICK} --goal 0.1% --max 20`);
    expect(verdict.sentence).toMatch(
      /^No run meets your goal of 0\.1% within the maximum of 20 replicas, and .* comes/,
    );
  });

  it('takes recorded counts for today', async () => {
    const file = fileOf(generate(1, 7, wave), { pods: (t) => (t % 9 ? 50 : '') });
    const { verdict } = await backtestOf(file, `${QUICK} --replicas-column pods`);
    expect([verdict.today, verdict.sentence]).toEqual([
      { replicas: 50, unserved: 0 },
      expect.stringContaining('what you ran'),
    ]);
  });

  it('says that something else holds the recorded counts, and takes none from a record that is mostly missing', async () => {
    const verdictOn = async (pods) =>
      (await backtestOf(fileOf(generate(1, 7, wave), { pods }), `${QUICK} --replicas-column pods`)).verdict;
    const [held, unknown] = [await verdictOn(() => 60), await verdictOn((t) => (t < 2 * DAY ? 60 : ''))];
    expect(held.steps.join()).toMatch(/spec.minReplicas to \d+, and stop whatever else sets the count/);
    expect(unknown.today.replicas).toBeLessThan(35);
    expect(unknown.notes.join()).toContain('recorded for only 0% of the period');
  });

  it.each([
    ['gaps', NaN, 7, /11% of the history is missing.*from 2025-01-13T00:00:00Z to 2025-01-13T18:00:00Z/, 7.75],
    ['days with no demand', 0, 5, /There was no demand from 2025-01-11T00:00:00Z to 2025-01-15T00:00:00Z/, 9],
  ])('names %s, and makes no month of them', async (_, value, from, note, to) => {
    const { verdict, period } = await backtestOf(fileOf(generate(1, 9, wave).fill(value, from * DAY, to * DAY)), QUICK);
    expect([verdict.notes.join(), period.isTypical]).toEqual([expect.stringMatching(note), false]);
  });

  it('buys the best service within an allowance, to which a goal gives way', async () => {
    const adviceFor = (flags) => backtestOf(spikes(), `${QUICK} ${flags}`);
    const { advice: strict } = await adviceFor('--goal 0.01%');
    const hours = Math.round(0.8 * strict.later.gpuHoursPerMonth);
    const { advice, verdict } = await adviceFor(`--goal 0.01% --price 2 --cost-per-month ${2 * hours}`);
    expect(advice.later.gpuHoursPerMonth).toBeLessThanOrEqual(hours);
    expect(verdict.notes).toContain(`For your allowance, prescale is given a goal of ${advice.settings.goal}.`);
    const { verdict: none, configuration } = await adviceFor('--price 2 --cost-per-month 200');
    expect(none.sentence).toMatch(
      /^No run meets your allowance of \$200 a month: even with a goal of 20%, prescale is [\d,]+% over/,
    );
    expect(configuration).not.toContain('workloads:');
  });

  it('says why a goal is missed', async () => {
    const { stderr } = await prescale(
      'backtest',
      spikes(),
      '--capacity=10',
      '--goal=1%',
      '--max=5',
      '--predictor=last-value',
    );
    expect(stderr).toMatch(/prescale alone missed the goal of 1%: [\d.]+% .* the limit maxReplicas/);
  });

  it.each([
    ['--goal=0.1', '--goal must be a percentage of demand with its sign, such as 1% or 0.1%'],
    ['--cost-per-month=900', '--cost-per-month needs --price'],
    ['--price=0', '--price must be a number above 0'],
    ['--currency=EUR', '--currency needs --price'],
    ['--currency=€', '--currency must be a code of three letters'],
  ])('refuses %s', async (flag, message) => {
    expect(await refusal('backtest', 'trace.csv', '--capacity=10', flag)).toContain(message);
  });
});

describe('too little data', () => {
  it.each([
    [
      'a gap',
      generate(1, 7, wave).fill(NaN, 5 * DAY + 5, -5),
      /too many gaps.*from 2025-01-11T00:50:00Z to 2025-01-12T23:10:00Z/,
    ],
    ['a warm-up that is dropped', generate(1, 3, wave), /too short to tell/],
    ['hardly any demand', generate(1, 7, wave).fill(0, 3 * DAY + 9), /above zero for 1h30m/],
    ['one step after the warm-up', generate(1, 3 + 1 / DAY, wave), /too short to tell: it has 10m of demand/],
  ])('gives no verdict and no ranking for %s', async (_, values, sentence) => {
    const found = await backtestOf(fileOf(values), `${QUICK} --warmup 3d --price 2`);
    expect(found.verdict).toEqual({
      kind: 'too-short',
      sentence: expect.stringMatching(sentence),
      steps: [],
      notes: expect.anything(),
    });
    expect([found.advice, found.curves, found.runs.length]).toEqual([undefined, [], 2]);
    expect(`${textOf(found.page)}${await found.terminal()}`).not.toMatch(/Oracle|Knative| a month/);
  });
});

it("exports the timeline's run with its reasons, and says on the page which run that is", async () => {
  const { timeline, page, runs } = await backtestOf(fileOf(generate(1, 7, spiking)), QUICK);
  const [head, ...rows] = timeline.trim().split('\n');
  expect(head).toBe('timestamp,demand,scored,desired,ready,reason,today_desired,today_ready,plain_desired,plain_ready');
  const cells = rows.map((row) => row.replace(/"[^"]*"/, 'reason').split(','));
  // A count is billed from the step after it is chosen.
  const billed = cells.filter((_, t) => cells[t + 1]?.[2] === '1');
  const meanOf = (column) => billed.reduce((sum, row) => sum + Number(row[column]), 0) / billed.length;
  expect([6, 3, 8].map(meanOf)).toEqual(runs.slice(0, 3).map(({ replicas }) => expect.closeTo(replicas, 9)));
  expect(timeline).toContain('"The forecast for one lead ahead needs this many"');
  expect(textOf(page)).toMatch(/prescale's run of the verdict, with a goal of [\d.]+%.*--timeline writes these counts/);
});
