import { describe, expect, it } from 'vitest';
import { explain } from '../index.js';
import { createRandom, simulate } from '../simulate/index.js';
import { fakeSource, foreseeing, hanging, memoryStore, MINUTE, repeat, rig, START } from '../rig.fixture.js';
import { fakeBackend, play, scenario } from '../testing/index.js';

const STEP = 5 * MINUTE;
const DAY = 288;
const { normal } = createRandom(7);
const NOISE = Array.from({ length: 40 * DAY }, () => Math.exp(0.15 * normal()));
/** From 10 replicas to 30 and back each day, with noise. Steps count from `START`. */
const wavy = (step) => (200 + 100 * Math.sin((2 * Math.PI * step) / DAY)) * NOISE.at(step);
const stepOf = (time) => Math.round((time - START) / STEP);

async function run(policy, demand = wavy, days = 10) {
  const trace = { start: START, stepMs: STEP, values: Array.from({ length: days * DAY }, (_, step) => demand(step)) };
  const [events, goals] = [[], []];
  const watch = { onEvent: (event) => events.push(event), onFrame: ({ decision }) => goals.push(decision.goal) };
  const { prescale } = await simulate({ trace, capacityPerReplica: 10, warmup: '3d', ...policy, ...watch });
  const cost = (from, to) => prescale.desired.slice(from * DAY, to * DAY).reduce((sum, count) => sum + count);
  return { ...prescale.score, goals, cost, said: (code) => events.filter((event) => event.code === code) };
}

const live = (options) =>
  rig({ goal: '1%', targetUtilization: undefined, interval: '5m', value: (now) => wavy(stepOf(now)), ...options });
const withHistory = (days) => ({
  ...fakeSource((now) => wavy(stepOf(now))),
  history: async () =>
    Array.from({ length: days * DAY }, (_, i) => ({ time: START - (i + 1) * STEP, value: wavy(-i - 1) })),
});

describe('a goal', () => {
  it('is met without much to spare, and costs more the stricter it is', async () => {
    const runs = [];
    for (const percent of [5, 1, 0.2]) {
      runs.push(await run({ goal: `${percent}%` }));
      expect(100 * runs.at(-1).unserved).toBeLessThan(1.15 * percent);
      expect(100 * runs.at(-1).unserved).toBeGreaterThan(0.4 * percent);
    }
    expect(runs.map(({ replicas }) => replicas)).toEqual(runs.map(({ replicas }) => replicas).sort((a, b) => a - b));
    expect(runs[1].replicas).toBeLessThan(0.9 * (await run({})).replicas);
  });

  it('finds other settings when the workload changes', async () => {
    const smooth = (step) => wavy(step) / NOISE[step] ** 0.8;
    const spiky = (step) => smooth(step) * (step >= 7 * DAY && step % 37 < 2 ? 1.6 : 1);
    const { goals } = await run({ goal: '1%' }, spiky, 21);
    expect(goals.slice(7 * DAY).some(({ cause }) => cause)).toBe(true);
    expect(goals.at(-1).missed).toBeLessThan(0.0125);
  });

  it('orders exactly what a steady demand needs, once it has watched that for a day', async () => {
    const counts = await live({ value: 200, replicas: 20 }).ticks(2 * DAY, STEP);
    expect([counts[0], counts[12], counts.at(-1)]).toEqual([29, 29, 20]);
  });

  it.each([
    [{ targetUtilization: 0.9 }, { targetUtilization: 0.9 }, 'margin'],
    [{ quantile: 0.6 }, { quantile: 0.6, margin: undefined }, 'targetUtilization'],
    [{ releaseQuantile: 0.9 }, { releaseQuantile: 0.9 }, 'margin'],
    [{ releaseAfter: '10m' }, { releaseAfterMs: 10 * MINUTE }, 'margin'],
  ])('leaves %j as it is, and finds the rest', async (given, fixed, found) => {
    const { goals, unserved } = await run({ goal: '0.5%', ...given });
    for (const [key, value] of Object.entries(fixed))
      expect(new Set(goals.map(({ settings }) => settings[key]))).toEqual(new Set([value]));
    expect(goals.at(-1).settings[found]).toBeDefined();
    expect(unserved).toBeGreaterThan(0.002);
    expect(unserved).toBeLessThan(0.00625);
  });

  it('shows itself, what was missed and its settings in each decision', async () => {
    const { ticks, last } = live();
    await ticks(2 * DAY, STEP);
    expect(last().decision.goal).toMatchObject({ share: 0.01, missed: expect.closeTo(0.01, 1.7) });
    expect(explain(last().decision)).toMatch(/; missed [\d.]+% of a goal of 1%, with margin -?[\d.]+, hold \w+/);
  });

  it('lets an idle workload go to zero on time', async () => {
    const value = (now) => (stepOf(now) < 3 * DAY ? wavy(stepOf(now)) * (stepOf(now) % 9 ? 0.1 : 1) : 0);
    const { ticks, frames } = live({ value, minReplicas: 0, goal: '0.1%' });
    const counts = await ticks(4 * DAY, STEP);
    expect(frames[3 * DAY - 1].settings.floor).toBeGreaterThan(0);
    // A fall to nothing is doubted for two hours.
    expect(counts.slice(3 * DAY + 30)).toEqual(repeat(0, DAY - 30));
  });

  it("pays for an event's floor only while it lasts", async () => {
    const events = [{ name: 'meeting', cron: '0 9,13,17 * * *', duration: '1h', minReplicas: 45 }];
    const demand = (step) => ([9, 13, 17].includes(Math.floor(step / 12) % 24) ? 400 : 100) * NOISE[step] ** 0.3;
    const { replicas, unserved } = await run({ goal: '1%', events, lead: '20m' }, demand);
    expect([replicas < 22, unserved < 0.01]).toEqual([true, true]);
  });

  it('buys no floor for the first minutes after a wake from zero, which no floor would serve', async () => {
    const demand = (step) => (step % DAY >= 108 && step % DAY < 216 ? 200 * NOISE[step] ** 0.3 : 0);
    const { goals, said } = await run({ goal: '1%', minReplicas: 0 }, demand);
    expect(goals.at(-1).settings.floor).toBe(0);
    expect(said('goal-missed').at(-1).data.cause).toBe('idle');
  });

  it.each([
    [{ goal: 0.01 }, 'goal must be a percentage of demand with its sign'],
    [{ goal: '1' }, 'goal must be a percentage of demand with its sign'],
    [{ goal: '100%' }, 'goal must be a percentage'],
    [{ demand: fakeSource(1, 'utilization') }, 'goal needs a demand of the kind arrivals or concurrency'],
  ])('refuses %j', (options, message) => {
    expect(() => live(options)).toThrow(message);
  });

  it('leaves a utilisation beside its demand at the usual target', async () => {
    const demands = {
      requests: { source: fakeSource(10), capacityPerReplica: 10 },
      gpu: { source: fakeSource(7, 'utilization'), capacityPerReplica: 1 },
    };
    expect((await live({ demands, replicas: 10 }).ticks(2 * DAY, STEP)).at(-1)).toBe(10);
  });
});

describe('a goal that is missed', () => {
  it('by one spike is reported, and not paid for in the days after', async () => {
    const spike = (step) =>
      wavy(step) * (step >= 6 * DAY && step < 6 * DAY + 2 ? 1.9 : 1) * (step === 6 * DAY + 1 ? 9 : 1);
    const [calm, hit] = [await run({ goal: '1%' }), await run({ goal: '1%' }, spike)];
    expect(hit.unserved).toBeGreaterThan(0.0125);
    expect(hit.said('goal-missed').at(-1)).toMatchObject({ level: 'warning', data: { goal: 0.01, cause: 'spikes' } });
    expect(hit.cost(7, 10) / calm.cost(7, 10)).toBeLessThan(1.05);
  });

  it('by a limit names the limit, and is not made up for at other hours', async () => {
    const [free, capped] = [await run({ goal: '1%' }), await run({ goal: '1%', maxReplicas: 24 })];
    expect(capped.said('goal-missed').at(-1).message).toMatch(
      /against a goal of 1%, mostly because the limit maxReplicas/,
    );
    expect(capped.replicas).toBeLessThan(free.replicas);
  });

  it('is reported for the demand that is known, while another is missing', async () => {
    const demands = {
      a: { source: fakeSource(200), capacityPerReplica: 10 },
      b: { source: fakeSource(), capacityPerReplica: 1 },
    };
    const { ticks, last } = live({ demands, maxReplicas: 12, replicas: 12 });
    await ticks(12, STEP);
    expect(last().decision.goal).toMatchObject({ missed: expect.closeTo(0.4), cause: 'maxReplicas' });
  });

  it('only by an absurd surge is met again within two weeks', async () => {
    const value = (now) => (stepOf(now) >= 3 * DAY && stepOf(now) < 3 * DAY + 6 ? 1e12 : wavy(stepOf(now)));
    const { ticks, last, said } = live({ value, maxReplicas: 60, goal: '2%' });
    await ticks(14 * DAY, STEP);
    expect(said('goal-missed')).not.toEqual([]);
    expect(last().decision.goal.missed).toBeLessThan(0.025);
  });

  it('by a stockout says so, and says when it is met again', async () => {
    const backend = fakeBackend({ replicas: 25 });
    const { ticks, said } = live({ backend, goal: '3%' });
    await ticks(2.75 * DAY, STEP);
    backend.stockout();
    await ticks(DAY / 2, STEP);
    backend.restock();
    expect(said('goal-missed').at(-1).data.cause).toBe('not-ready');
    const met = said('goal-met').length;
    await ticks(12 * DAY, STEP);
    expect(said('goal-met').length).toBeGreaterThan(met);
  });
});

describe('what a goal has learned', () => {
  it('comes from the loaded history at the first tick', async () => {
    const [started, lived] = [live({ demand: withHistory(7), replicas: 20 }), live({ start: START - 7 * DAY * STEP })];
    const total = (counts) => counts.slice(-DAY).reduce((sum, count) => sum + count);
    const ratio = total(await started.ticks(DAY, STEP)) / total(await lived.ticks(8 * DAY, STEP));
    expect(ratio).toBeCloseTo(1, 1.2);
    expect(started.frames[0].settings.targetUtilization).toBeUndefined();
  });

  it('comes from forecasts that saw nothing of what followed them', async () => {
    const seen = [];
    const learn = (history) => (seen.push([history.last, history.at(history.last + 1)]), []);
    await live({ demand: withHistory(2), predictor: foreseeing(() => 200, { learn }) }).ticks(1);
    expect(new Set(seen.map(([last]) => last)).size).toBeGreaterThan(DAY);
    expect(seen.filter(([, next]) => !Number.isNaN(next))).toEqual([]);
  });

  it('is not waited for when the history takes too long', async () => {
    const { loop, clock, said } = live({ demand: withHistory(1) });
    let pauses = 0;
    clock.pause = () => (++pauses === 100 ? hanging()({}) : Promise.resolve());
    const tick = loop.tick();
    await clock.advance('3m');
    expect((await tick).decision.desired).toBeGreaterThan(1);
    expect(said('history-failed')).toHaveLength(1);
    expect((await loop.tick()).errors).toEqual([]);
  });

  it.each([{ minReplicas: 35 }, { maxReplicas: 10 }, { capacityPerReplica: 2 }])(
    'is learned anew after %j is taken away',
    async (old) => {
      const store = memoryStore();
      await live({ store, demand: withHistory(7), ...old }).ticks(2, STEP);
      const start = START + 2 * STEP;
      const source = {
        ...withHistory(7),
        history: async () =>
          (await withHistory(7).history()).concat(
            [0, 1].map((step) => ({ time: START + step * STEP, value: wavy(step) })),
          ),
      };
      const [restarted, fresh] = [live({ store, start }), live({ demand: source, start })];
      const [one, other] = [await restarted.loop.tick(), await fresh.loop.tick()];
      expect(one.settings).toEqual(other.settings);
    },
  );

  it('survives a restart exactly', async () => {
    const store = memoryStore();
    const whole = await live().ticks(3 * DAY, STEP);
    const first = live({ store, saveEvery: '1d' });
    const before = await first.ticks(2 * DAY, STEP);
    await first.loop.save();
    const second = live({ store, saveEvery: '1d', backend: first.backend, start: first.clock.now() });
    await second.ticks(DAY, STEP);
    expect([...before, ...second.frames.map(({ decision }) => decision.desired)]).toEqual(whole);
  });
});

it('is checked by the test kit', async () => {
  const day = scenario().steady({ at: 100, until: '06:00' }).spike({ to: 300, for: '1h' }).steady({ until: '24:00' });
  const policy = { capacityPerReplica: 10, goal: '5%' };
  (await play(day, policy)).expect.meetsGoal();
  const capped = await play(day, { ...policy, maxReplicas: 10 });
  expect(() => capped.expect.meetsGoal()).toThrow('Expected at most 5% of demand to go unserved, but at');
  const without = await play(day, { capacityPerReplica: 10 });
  expect(() => without.expect.meetsGoal()).toThrow('needs a policy with a goal');
});
