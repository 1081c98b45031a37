import { describe, expect, it } from 'vitest';
import { replayServing, servingCapacity, simulateServingHpa } from '../index.js';

const MINUTE = 60_000;
const engine = {
  stepMs: 7,
  promptTokenMs: 0.03,
  outputTokenMs: 0.03,
  contextTokenMs: 3e-5,
  batch: 128,
  cacheTokens: 4e5,
};
const objective = { firstToken: '2s', perToken: '50ms' };
const times = (count, value) => Array(count).fill(value);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const meanOf = (reports, pick) => sum(reports.map(pick)) / reports.length;

const setupOf = (values, { trace, engine: changes, ...more } = {}) => ({
  trace: { start: 0, stepMs: MINUTE, values, inputTokens: 2000, outputTokens: 300, ...trace },
  ...{ engine: { ...engine, ...changes }, objective, leadMs: 5 * MINUTE, ...more },
});
const steady = (rate, replicas, options, minutes = 20) =>
  replayServing(setupOf(times(minutes, rate), options), times(minutes, replicas));
/** Requests that never meet, of the same lengths. */
const alone = (options = {}) =>
  steady(1 / 60, 1, { ...options, trace: { spread: 0, evenlySpaced: true, ...options.trace } }).reports.at(-1);

describe('a replica', () => {
  it('takes the time that its engine gives', () => {
    const { firstToken, perToken } = alone();
    expect(firstToken.meanMs).toBeCloseTo(7 + 2000 * (0.03 + 3e-5), 6);
    expect(perToken.meanMs).toBeCloseTo(7 + 0.03 + 3e-5 * 2150, 6);
  });

  it('computes a long prompt in chunks, and not the part that is cached', () => {
    expect(alone({ engine: { chunkTokens: 500, contextTokenMs: 0 } }).firstToken.meanMs).toBeCloseTo(4 * 7 + 60, 6);
    const cached = alone({ engine: { contextTokenMs: 0 }, trace: { cachedTokens: 1500 } });
    expect(cached).toMatchObject({ inputTokens: expect.closeTo(2000), cachedTokens: expect.closeTo(1500) });
    expect(cached.firstToken.meanMs).toBeCloseTo(7 + 15, 6);
  });

  it("keeps Little's law", () => {
    const { reports } = steady(20, 4, {}, 60);
    const inside = meanOf(reports, ({ running, waiting }) => running + waiting);
    expect(inside / meanOf(reports, ({ finished, latency }) => (finished * latency.meanMs) / 1000)).toBeCloseTo(1, 1);
  });

  it('waits as an M/D/1 queue does, with a batch of one', () => {
    const one = { stepMs: 100, promptTokenMs: 0, outputTokenMs: 0, contextTokenMs: 0, batch: 1 };
    const { reports } = steady(6, 1, { engine: one, trace: { outputTokens: 1, spread: 0 } }, 120);
    const waitMs = (0.6 * 100) / (2 * (1 - 0.6));
    expect(meanOf(reports, ({ latency }) => latency.meanMs) / (100 + waitMs)).toBeCloseTo(1, 1);
  });

  it('queues at its batch cap, until requests give up', () => {
    const { reports, score } = steady(6, 1, { engine: { batch: 8 }, patienceMs: 20_000 });
    const { running, waiting, arrived, finished, aborted, firstToken, perToken } = reports.at(-1);
    expect(running).toBeCloseTo(8, 1);
    expect(waiting / (20 * arrived)).toBeCloseTo(1, 0);
    expect((finished + aborted) / arrived).toBeCloseTo(1, 0);
    expect(firstToken.meanMs).toBeGreaterThan(19_000);
    expect(perToken.meanMs).toBeLessThan(12);
    expect(score.missedBy).toMatchObject({ perToken: 0, gaveUp: expect.closeTo(0.5, 0) });
    expect(score.missed).toBe(1);
  });

  it('preempts when answers outgrow its cache, which shows in the time for a token', () => {
    const trace = { inputTokens: 100, outputTokens: 3000 };
    const [roomy, tight] = [4e5, 2e4].map((cacheTokens) => steady(0.6, 1, { engine: { cacheTokens }, trace }));
    expect(meanOf(tight.reports, ({ cacheUse }) => cacheUse)).toBeGreaterThan(0.85);
    expect(meanOf(roomy.reports, ({ perToken }) => perToken.meanMs / 9)).toBeLessThan(1.1);
    expect(meanOf(tight.reports, ({ perToken, tokenGapMs }) => perToken.meanMs / tokenGapMs)).toBeGreaterThan(1.2);
  });

  it('turns away a request that its cache could never hold', () => {
    expect(steady(1, 1, { engine: { cacheTokens: 2200 }, trace: { spread: 0 } }).score.missedBy.gaveUp).toBe(1);
  });

  it('gains several tokens a step by speculation, as its acceptance allows', () => {
    const guessing = (more) => ({ contextTokenMs: 0, speculation: { draftTokens: 2, acceptance: 0.5, ...more } });
    expect(alone({ engine: guessing() }).tokenGapMs).toBeCloseTo((7 + 3 * 0.03) / 1.75, 6);
    const gaps = steady(0.2, 1, { engine: guessing({ swing: 0.5 }) }, 300).reports.map((one) => one.tokenGapMs);
    expect(Math.max(...gaps) / Math.min(...gaps)).toBeCloseTo(3, 0);
  });

  it('does half of the work in split serving', () => {
    const prefill = alone({ engine: { role: 'prefill' }, objective: { firstToken: '2s' } });
    expect([prefill.latency.meanMs, prefill.perToken]).toEqual([alone().firstToken.meanMs, undefined]);
    const decode = alone({ engine: { role: 'decode' }, objective: { perToken: '50ms' } });
    expect(decode.firstToken).toBeUndefined();
    expect(alone().latency.meanMs - decode.latency.meanMs).toBeCloseTo(prefill.latency.meanMs, 0);
  });

  it('reports only whole answers if it does not stream', () => {
    const report = alone({ engine: { streams: false }, objective: { latency: '3s' } });
    expect(Object.keys(report).join(' ')).toBe('time replicas arrived finished aborted running waiting latency');
  });
});

describe('a fleet', () => {
  it('is as slow as its replicas of each speed', () => {
    const tight = { objective: { perToken: '13ms' } };
    expect(steady(4, 4, tight).score.missed).toBeLessThan(0.01);
    expect(steady(4, 4, { ...tight, engine: { speeds: [1, 0.5] } }).score.missed).toBeCloseTo(0.5, 1);
    expect(steady(3, 3, { ...tight, engine: { speeds: [1, 0.5] } }).score.missed).toBeCloseTo(1 / 3, 1);
  });

  it('changes at a release', () => {
    const { reports } = steady(1, 1, { releases: [{ at: 10 * MINUTE, engine: { stepMs: 14 } }] });
    expect(reports.map(({ tokenGapMs }) => tokenGapMs > 14)).toEqual([...times(11, false), ...times(9, true)]);
  });

  it('shares out a queue when replicas arrive', () => {
    const ready = [...times(5, 1), ...times(5, 20)];
    const { reports, missed } = replayServing(setupOf(times(10, 30)), { ready });
    expect(reports.map(({ replicas }) => replicas)).toEqual(ready);
    expect(reports[4].waiting).toBeGreaterThan(1500);
    expect(reports[5].finished * 60).toBeGreaterThan(3000);
    expect([reports[6].waiting, missed[6]]).toEqual([0, 0]);
  });

  it('holds requests while it has no replica, and loses none from its books', () => {
    const ready = [4, 4, 0, 0, 0, 4, 4, 2, 9, 9, 9, 9];
    const { reports, missedBy, requests } = replayServing(setupOf([0, ...times(8, 10), 0, 0, 0]), { ready });
    expect(reports[3]).toMatchObject({ replicas: 0, finished: 0, running: 0 });
    expect(reports[3].waiting / 600).toBeCloseTo(1, 0.5);
    expect(missedBy.gaveUp[2]).toBe(requests[2]);
    expect(missedBy.gaveUp[4]).toBeLessThan(requests[4] / 10);
    expect(60 * sum(reports.map(({ finished, aborted }) => finished + aborted))).toBeCloseTo(sum(requests), 6);
  });

  it('has steadier reports from twins, with the same means', () => {
    const [one, two] = [false, true].map((twins) => {
      const { reports } = steady(12, 15, { twins, trace: { inputTokens: 4000, outputTokens: 2000 } }, 300);
      const mean = meanOf(reports, ({ running }) => running);
      return { mean, deviation: Math.sqrt(meanOf(reports, ({ running }) => (running - mean) ** 2)) };
    });
    expect(two.mean / one.mean).toBeCloseTo(1, 1);
    expect(two.deviation / one.deviation).toBeLessThan(0.7);
  });

  it('serves requests that are rarer than its replicas', () => {
    const { score, reports } = steady(0.05, 20, { objective: { firstToken: '1ms' } }, 100);
    expect(score.missed).toBeGreaterThan(0.9);
    expect(meanOf(reports, ({ finished }) => finished) / 0.05).toBeCloseTo(1, 0);
  });
});

describe('replayServing', () => {
  const rising = Array.from({ length: 40 }, (_, step) => 5 + step);
  const follow = ({ arrived }) => Math.ceil(arrived / 5);

  it('gives every scaler the same arrivals, which the seed decides', () => {
    const [few, many] = [1, 9].map((count) => replayServing(setupOf(rising), times(40, count)));
    expect(few.requests).toEqual(many.requests);
    expect(few.score.missed).toBeGreaterThan(many.score.missed);
    expect(replayServing(setupOf(rising, { seed: 2 }), times(40, 1)).requests).not.toEqual(few.requests);
  });

  it("repeats a scaler's run from its counts", () => {
    const setup = setupOf(rising, { initialReplicas: 2, twins: true });
    const run = replayServing(setup, follow);
    expect(replayServing(setup, run.desired)).toEqual(run);
  });

  it('shows a scaler nothing of the future', () => {
    const [one, other] = [rising, rising.with(20, 500)].map((values) => replayServing(setupOf(values), follow));
    expect(one.reports.slice(0, 20)).toEqual(other.reports.slice(0, 20));
    const longer = { outputTokens: [300, 300, 20_000, 20_000] };
    expect(steady(0.5, 1, { trace: { ...longer, spread: 0 } }, 4).reports[2].outputTokens).toBeCloseTo(300);
  });

  it('bills a replica from its order, and serves with it a lead later', () => {
    const { ready, score } = replayServing(setupOf(times(10, 1), { warmupMs: 2 * MINUTE }), [1, 1, ...times(8, 3)]);
    expect([...ready]).toEqual([...times(8, 1), 3, 3]);
    expect(score).toMatchObject({ steps: 8, replicas: 22 / 8, replicaHours: 22 / 60, startsPerHour: 15 });
  });

  it('brings replicas in partway through a long step', () => {
    const { reports, missed, requests } = replayServing(setupOf([1, 30], { trace: { stepMs: 20 * MINUTE } }), [5, 5]);
    expect([reports[1].replicas, missed[1]]).toEqual([5, 0]);
    const late = replayServing(setupOf([1, 30], { trace: { stepMs: 20 * MINUTE }, initialReplicas: 1 }), [5, 5]);
    expect(late.reports[1].replicas).toBe(4);
    // Five minutes of the twenty, and then those that the queue takes to clear.
    expect(late.missed[1] / requests[1]).toBeCloseTo(0.33, 1);
  });

  it('has no report in a gap, and scores nothing there', () => {
    const { reports, requests } = replayServing(setupOf([5, NaN, 5]), [1, NaN, 1]);
    expect([reports[1], requests[1], reports[2].replicas]).toEqual([undefined, 0, 1]);
  });

  it('reports on the bounds either side of a limit, and scores on the limit itself', () => {
    const options = { objective: { perToken: '11ms' } };
    const { reports, score } = steady(7, 1, options);
    expect(reports[9].perToken.within.map(({ ms }) => ms)).toEqual([10, 25]);
    const exact = steady(7, 1, { ...options, bounds: { perToken: [11] } }).reports;
    expect(1 - meanOf(exact, ({ perToken }) => perToken.within[0].share)).toBeCloseTo(score.missed, 1);
  });

  it.each([
    [{ engine: { batch: 0 } }, 'engine.batch must be'],
    [{ engine: { streams: false } }, 'objective.firstToken is not measured by an engine that does not stream'],
    [{ engine: { role: 'prefill' } }, 'objective.perToken is not measured by an engine that has the role prefill'],
    [{ trace: { inputTokens: [1, 2] } }, 'trace.inputTokens must be a number, or an array of 3'],
    [{ trace: { cachedTokens: 3000 } }, 'trace.cachedTokens must be at most inputTokens'],
    [{ trace: { values: [1, 1, 9e4] } }, 'trace.values must be from 0 to 20000 requests a second, not 90000'],
  ])('refuses %j', (options, message) => expect(() => steady(1, 1, options, 3)).toThrow(message));

  it.each([
    [() => 1.5, 'gave 1.5 at step 0'],
    [() => undefined, 'gave undefined at step 0'],
    [[1], 'or 40 counts'],
  ])('refuses the scaler %s', (scaler, message) => {
    expect(() => replayServing(setupOf(rising, { initialReplicas: 1 }), scaler)).toThrow(message);
  });
});

it('simulateServingHpa holds the requests in each replica near its target', () => {
  const { reports } = simulateServingHpa(setupOf(times(90, 40), { initialReplicas: 20 }), { averageValue: 20 });
  expect(meanOf(reports.slice(30), ({ running, replicas }) => running / replicas) / 20).toBeCloseTo(0.85, 0.5);
});

describe('servingCapacity', () => {
  const options = { engine, objective, inputTokens: 2000, outputTokens: 300 };

  it('is the rate past which requests miss', () => {
    const capacity = servingCapacity(options);
    expect(steady(0.9 * capacity, 1, {}, 60).score.missed).toBeLessThan(0.01);
    expect(steady(1.1 * capacity, 1, {}, 60).score.missed).toBeGreaterThan(0.01);
  });

  it('is zero where no rate would do', () => {
    expect(servingCapacity({ ...options, objective: { perToken: '5ms' } })).toBe(0);
  });
});
