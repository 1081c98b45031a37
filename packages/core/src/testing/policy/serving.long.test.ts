import { beforeAll, describe, expect, it } from 'vitest';
import { play, scenario, scriptedPredictor } from '../index.js';

const engine = {
  stepMs: 7,
  promptTokenMs: 0.03,
  outputTokenMs: 0.03,
  contextTokenMs: 3e-5,
  batch: 128,
  cacheTokens: 4e5,
};
const serving = { engine, inputTokens: 4000, outputTokens: 300 };
const objective = { firstToken: '2s', perToken: '50ms' };
const rush = scenario().steady({ at: 6, until: '01:00' }).spike({ to: 30, for: '30m' }).steady({ for: '30m' });
const level = scenario().steady({ at: 6, for: '1h' });

function failureOf(check) {
  try {
    check();
  } catch (error) {
    return error;
  }
}

describe('a play with servers', () => {
  let surprised, foreseen;
  beforeAll(async () => {
    const policy = { serving, objective, capacityPerReplica: 4 };
    surprised = await play(rush, policy);
    foreseen = await play(rush, { ...policy, predictor: scriptedPredictor(rush) });
  });

  it('meets its limits when the rush is foreseen', () => {
    foreseen.expect
      .firstToken({ percent: 99, within: '2s' })
      .perToken({ percent: 99, within: '50ms' })
      .latency({ percent: 99, within: '30s' })
      .readyBy('01:00')
      .meetsGoal();
  });

  it.each([
    ['firstToken', '100ms', 'Expected 99% of first tokens within 100ms'],
    ['perToken', '9ms', 'Expected 99% of answers to have each token within 9ms'],
    ['latency', '3s', 'Expected 99% of whole answers within 3s'],
  ])('judges %s by the limit of the check, not of the objective', (kind, within, message) => {
    expect(() => foreseen.expect[kind]({ percent: 99, within })).toThrow(message);
  });

  it('shows the steps that led to the misses', () => {
    const { name, message } = failureOf(() => surprised.expect.firstToken({ percent: 99, within: '2s' }));
    expect(name).toBe('AssertionError');
    expect(message).toMatch(/^Expected 99% of first tokens within 2s, but at 01:00 [\d.]+% missed.* were in time/);
    expect(message).toMatch(/ready +requested +waiting +first +per token +whole +missed +why\n +00:47 +6 /);
    expect(message).toMatch(/\n> +01:00 +30 +[\d.]+ +3 +\d+ +[1-9]\d+ /);
  });

  it('counts misses against the goal, and only in the hours that are chosen', () => {
    expect(() => surprised.expect.meetsGoal()).toThrow(
      /at most 1% of requests to miss the objective, but at (00:59|01:00)/,
    );
    expect(() => surprised.expect.readyBy('01:00')).toThrow(/had 3 replicas ready, and a demand of 30 needs [78]/);
    expect(surprised.servedPercent).toBeLessThan(80);
    surprised.between('01:20', '02:00').expect.firstToken({ percent: 99, within: '2s' }).meetsGoal();
  });

  it('lets a policy read the queue', async () => {
    const played = await play(rush, { serving, kind: 'concurrency', capacityPerReplica: 20 });
    const { report, decision } = played.at('01:02');
    expect(decision.demands.demand.observed).toBe(report.running + report.waiting);
    expect(report.waiting).toBeGreaterThan(500);
  });

  it('follows a release, and prompts that change', async () => {
    const inputTokens = scenario().steady({ at: 4000, for: '40m' }).steady({ at: 500, for: '20m' });
    const changing = { ...serving, inputTokens, releases: { '00:20': { stepMs: 14 } } };
    const played = await play(level, { serving: changing, capacityPerReplica: 4 });
    expect(played.at('00:21').report.tokenGapMs / played.at('00:19').report.tokenGapMs).toBeGreaterThan(1.7);
    expect(played.at('00:45').report.inputTokens).toBeLessThan(600);
  });

  it('learns a capacity for an objective alone, from the history', async () => {
    const past = scenario().ramp({ to: 16, over: '6h' });
    const played = await play(past.asHistory().steady({ at: 12, for: '2h' }), { serving, objective });
    expect(played.steps[0].decision.demands.demand.learned.requestsPerSecond).toBeGreaterThan(2);
    played.between('06:20', '08:00').expect.firstToken({ percent: 99, within: '2s' }).neverAbove(7);
  });

  it.each([
    [{ objective }, 'objective needs servers with latency'],
    [{ serving }, 'capacityPerReplica is required, or else an objective'],
    [{ serving, objective, kind: 'concurrency' }, 'kind needs capacityPerReplica'],
    [{ objective, serving: { ...serving, inputTokens: '4k' } }, 'serving.inputTokens must be a number'],
    [{ objective, serving: { ...serving, releases: { '00:10': { step: 1 } } } }, 'Did you mean stepMs?'],
  ])('refuses what cannot be played: %#', async (options, message) => {
    await expect(play(level, options)).rejects.toThrow(message);
  });

  it('refuses a check that could not fail', async () => {
    const check = { percent: 99, within: '2s' };
    const dropping = await play(level, { capacityPerReplica: 4 });
    expect(() => dropping.expect.firstToken(check)).toThrow('give play the option serving');
    const speech = { ...serving, engine: { ...engine, streams: false } };
    const unstreamed = await play(level, { capacityPerReplica: 4, serving: speech });
    expect(() => unstreamed.expect.firstToken(check)).toThrow('not measured by this engine. Use latency');
    expect(() => foreseen.expect.firstToken({ percent: 99 })).toThrow('firstToken.within is required');
  });
});
