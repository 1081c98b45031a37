import { simulate, simulateHpa, createRandom } from '@prescale/core/simulate';
import { auto, lastValue } from '@prescale/predictors';
import { describe, expect, it } from 'vitest';
import { prescale, refusal, tempFile } from '../cli.fixture.js';
import { replicasFor } from '../compare/curve.js';
import { analyse } from './analyse.js';

const [STEP_MS, DAY] = [300_000, 288];
const START = Date.UTC(2025, 0, 6);

function generate(seed, days, valueAt) {
  const random = createRandom(seed);
  return Array.from({ length: days * DAY }, (_, t) => Math.max(0, valueAt(t % DAY, random)));
}
const spiking = (time, { normal }) =>
  (100 + 40 * Math.sin((2 * Math.PI * time) / DAY) + (time % 96 < 12 ? 200 : 0)) * (1 + 0.03 * normal());

const policy = { lead: '30m' };
const simulated = (values, more) =>
  simulate({
    trace: { start: START, stepMs: STEP_MS, values },
    capacityPerReplica: 10,
    predictor: auto(),
    warmup: '7d',
    ...policy,
    ...more,
  });
const analysed = (simulation, more) =>
  analyse({
    ...{
      simulation,
      policy,
      predictor: 'auto',
      warmup: '7d',
      label: 'demand',
      hpa: { averageValue: 7 },
      isFloor: true,
    },
    ...{ wish: {}, gpusPerReplica: 1, configure: JSON.stringify, ...more },
  });
const findingsOf = async (simulation, more) => (await analysed(simulation, more)).findings;

const patterned = generate(1, 21, spiking);
const simulation = await simulated(patterned);

describe('the verdict', () => {
  it('claims a saving on spikes that recur, in money too', async () => {
    const { verdict, advice } = await findingsOf(simulation, { wish: { goal: 0.005 }, price: 2, gpusPerReplica: 4 });
    expect(verdict).toMatchObject({
      kind: 'saves',
      sentence: expect.stringMatching(/as the floor of your HPA.* needed \d+% fewer.* a month/),
    });
    expect(verdict.saving).toBeGreaterThan(0.15);
    expect(verdict.notes.at(-1)).toContain(`from ${advice.judgedOn.from} on`);
    expect(advice.later.costPerMonth).toBeCloseTo(advice.later.replicas * 4 * 730 * 2);
    expect(verdict.savingPerMonth).toBeCloseTo(advice.today.costPerMonth - advice.later.costPerMonth);
  });

  it('says when something at hand meets a loose goal for less', async () => {
    const { verdict } = await findingsOf(simulation, { wish: { goal: 0.4 } });
    expect(verdict.notes).toContainEqual(expect.stringMatching(/^If 40.00% unserved will do, .* costs \d+% less/));
  });

  it.each([
    ['normal', (_, { normal }) => 200 + 40 * normal()],
    ['slight', (_, { normal }) => 200 + 4 * normal()],
    ['uniform', (_, { uniform }) => 300 * uniform()],
    ['heavy-tailed', (_, { normal }) => 50 * Math.exp(0.7 * normal())],
    ['small', (_, { normal }) => 15 + 5 * normal()],
  ])('claims none on %s noise, and says why', async (name, noise) => {
    const noisy = await simulated(generate(name.length, 16, noise));
    for (const more of [{}, { isFloor: false }, { wish: { goal: 0.001 } }]) {
      const { verdict } = await findingsOf(noisy, more);
      expect(verdict.sentence).toMatch(/^(Keep your HPA|What you run today).*too little pattern/);
      expect(verdict.saving).toBeUndefined();
    }
  });

  it("does not advise keeping poor service, and tips what meets the user's goal", async () => {
    const noisy = await simulated(generate(1, 9, (_, { normal }) => 90 + 25 * normal()));
    const { sentence, notes } = (await findingsOf(noisy)).verdict;
    expect(sentence).toMatch(/^What you run today leaves [\d.]+% of demand unserved\. Mend that first/);
    expect(notes[0]).toContain('--goal 5%');
    expect(notes[1]).toMatch(/a fixed fleet of about \d+ replicas leaves no more unserved than today's/);

    const { verdict } = await findingsOf(noisy, { wish: { goal: 0.001 } });
    expect(verdict.sentence).toMatch(/^Keep your HPA, but pin it to a fixed count/);
    expect(verdict.notes[0]).toMatch(/meets your goal of 0\.10%, on \d+% more GPU-hours than now/);
  });

  it('does not blame the demand when only one predictor has looked for a pattern', async () => {
    const values = generate(1, 4, (_, { normal }) => 200 + 40 * normal());
    const run = await simulated(values, { predictor: lastValue(), warmup: '1d' });
    const more = { predictor: 'last-value', warmup: '1d' };
    expect((await findingsOf(run, more)).verdict.sentence).toContain('--predictor auto may find more');
  });

  it.each([0, 70])('claims none on a constant %i', async (value) => {
    const { verdict } = await findingsOf(await simulated(Array(9 * DAY).fill(value)));
    expect(verdict.sentence).toMatch(/^Keep your HPA/);
    expect(verdict.notes.join()).not.toMatch(/NaN|Infinity|undefined/);
  });

  it('claims no more on a short history than the whole of it shows', async () => {
    const wave = (time, { normal }) => (200 + 120 * Math.sin((2 * Math.PI * time) / DAY)) * (1 + 0.08 * normal());
    for (const seed of [1, 2, 3]) {
      const { verdict, advice, curves } = await findingsOf(await simulated(generate(seed, 4, wave), { warmup: '0s' }));
      const costOf = (id) => replicasFor(curves.find((curve) => curve.id === id).points, advice.later.unserved);
      expect(verdict.saving ?? 0).toBeLessThanOrEqual(Math.max(0, 1 - costOf('floor') / costOf('tuned-hpa')) + 1e-9);
    }
  });

  it('says when the history is too short, which gaps do not lengthen', async () => {
    const { verdict, advice } = await findingsOf(await simulated(generate(1, 9, spiking).fill(NaN, DAY, 8 * DAY)));
    expect([verdict.kind, verdict.sentence, advice]).toEqual([
      'too-short',
      expect.stringContaining('2d of demand'),
      undefined,
    ]);
  });
});

describe('advice', () => {
  it('is chosen without a look at the later part', async () => {
    const changed = patterned.map((value, t) => (t < 14 * DAY ? value : 3 * value));
    const [before, after] = [await findingsOf(simulation), await findingsOf(await simulated(changed))];
    expect(before.advice.judgedOn.from).toBe('2025-01-20T00:00:00Z');
    expect([after.advice.settings, after.advice.earlier]).toEqual([before.advice.settings, before.advice.earlier]);
    expect(after.advice.later.replicas).toBeGreaterThan(2 * before.advice.later.replicas);
  });

  it('reports what a new simulation with its settings gives', async () => {
    const { findings, timeline } = await analysed(simulation, { wish: { goal: 0.001 } });
    const { hpaTargetUtilization, ...sizing } = findings.advice.settings;
    const { setup, prescale } = await simulated(patterned, { ...sizing, warmup: '14d' });
    const { score, desired } = simulateHpa(setup, { averageValue: 10 * hpaTargetUtilization }, prescale.desired);
    expect(findings.advice.later.replicas / score.replicas).toBeCloseTo(1, 2);
    expect(timeline.ours.desired.filter((count, t) => count !== desired[t]).length / desired.length).toBeLessThan(0.02);
    expect(new Set([...timeline.why].map((index) => timeline.reasons[index]))).toContain(
      'The forecast for one lead ahead needs this many',
    );
  });

  it('costs more for a stricter goal, and keeps within an allowance', async () => {
    const adviceFor = async (wish) => (await findingsOf(simulation, { wish })).advice;
    const [loose, strict] = [await adviceFor({ goal: 0.02 }), await adviceFor({ goal: 0.0001 })];
    expect([loose.earlier.unserved <= 0.02, strict.earlier.unserved <= 0.0001]).toEqual([true, true]);
    expect(strict.later.replicas).toBeGreaterThan(loose.later.replicas);
    const gpuHoursPerMonth = (loose.earlier.gpuHoursPerMonth + strict.earlier.gpuHoursPerMonth) / 2;
    const within = await adviceFor({ gpuHoursPerMonth });
    expect(within.earlier.gpuHoursPerMonth).toBeLessThanOrEqual(gpuHoursPerMonth);
    expect(within.earlier.unserved).toBeLessThanOrEqual(loose.earlier.unserved);
  });

  it('says when an allowance cannot be kept, in its own unit and beside a missed goal', async () => {
    const { advice, verdict } = await findingsOf(simulation, { wish: { gpuHoursPerMonth: 730, goal: 0 } });
    expect(advice.met).toBe(false);
    expect(verdict.notes.join()).toMatch(/allowance of 730 GPU-hours a month was missed.*0\.00% unserved was missed/);
  });

  it('takes recorded counts for today', async () => {
    const { advice } = await findingsOf(simulation, { recorded: patterned.map((_, t) => (t % 9 ? 50 : NaN)) });
    expect(advice.today).toMatchObject({ replicas: 50, unserved: 0 });
  });
});

describe('on the command line', () => {
  const rows = patterned.map((value, t) => `${new Date(START + t * STEP_MS).toISOString()},${value}\n`);
  const flags = ['--capacity=10', '--lead=30m'];

  it('ends with the verdict, after the peers and a configuration', async () => {
    const trace = tempFile('trace.csv', `timestamp,value\n${rows.join('')}`);
    const { stdout } = await prescale('backtest', trace, ...flags, '--goal=0.5%', '--price=2');
    expect(stdout).toMatch(/For 0\.50% unserved[^]*Your HPA[^]*mode: shadow[^]*cost a month[^]*would have needed/);
  });

  it('sizes by --goal, and advises that goal with no settings beside it', async () => {
    const trace = tempFile('trace.csv', `timestamp,value\n${rows.join('')}`);
    const { stdout } = await prescale('backtest', trace, ...flags, '--goal=2%', '--json', '--predictor=last-value');
    const { prescale: ours, advice, configuration } = JSON.parse(stdout);
    const setup = { trace: { start: START, stepMs: STEP_MS, values: patterned }, capacityPerReplica: 10, warmup: '7d' };
    expect(ours).toEqual((await simulate({ ...setup, lead: '30m', goal: '2%' })).prescale.score);
    expect(advice.settings.goal).toBe('2%');
    expect(configuration).toContain('goal: 2%');
    expect(configuration).not.toMatch(/quantile|targetUtilization/i);
  });

  it('lets the goal give way to an allowance, and says why a goal is missed', async () => {
    const trace = tempFile('trace.csv', `timestamp,value\n${rows.join('')}`);
    const run = (...more) =>
      prescale('backtest', trace, ...flags, '--goal=1%', '--json', '--predictor=last-value', ...more);
    const { advice, configuration } = JSON.parse((await run('--gpu-hours-per-month=3000')).stdout);
    expect(advice.settings.goal).toBeUndefined();
    expect(configuration).not.toContain('goal:');
    expect((await run('--max=5')).stderr).toMatch(/the goal of 1% was missed: [\d.]+% .* the limit maxReplicas/);
  });

  it('cautions against a target that a saturating metric cannot pass, and signs no zero', async () => {
    const flat = rows.slice(0, 4 * DAY).map((row) => row.replace(/,.*/, ',100'));
    const trace = tempFile('trace.csv', `timestamp,value\n${flat.join('')}`);
    const { stdout } = await prescale('backtest', trace, ...flags, '--predictor=last-value');
    expect(stdout.replace(/\n +#/g, '')).toContain('a metric that stops at 100%');
    expect(stdout).toMatch(/^prescale alone +10\.00 +0%$/m);
  });

  it.each([
    ['--goal=0.1', '--goal must be a percentage of demand with its sign, such as 1% or 0.1%'],
    ['--cost-per-month=900', '--cost-per-month needs --price'],
    ['--price=0', '--price must be a number above 0'],
  ])('refuses %s', async (flag, message) => {
    expect(await refusal('backtest', 'trace.csv', ...flags, flag)).toContain(message);
  });
});
