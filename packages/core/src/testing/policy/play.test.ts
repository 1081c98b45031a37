import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { atLeast, createHistory, stage } from '../../index.js';
import { simulate } from '../../simulate/index.js';
import { createVirtualClock, fakeBackend, play, scenario, scriptedPredictor } from '../index.js';

const rush = scenario({ start: '2026-01-05T05:00' })
  .steady({ at: 10, until: '06:00' })
  .spike({ to: 80, for: '1h' })
  .steady({ until: '08:00' });
const policy = { capacityPerReplica: 4, lead: '20m' };

describe('play', () => {
  it('decides and counts as the simulator does', async () => {
    const demand = scenario({ step: '5m' })
      .daily({ low: 5, high: 90, for: '1d' })
      .gap({ for: '1h' })
      .spike({ to: 200, for: '2h' })
      .noise({ percent: 20 });
    const played = await play(demand, policy);
    const { prescale } = await simulate({ trace: demand.trace, ...policy });
    expect(played.steps.map(({ requested }) => requested)).toEqual([...prescale.desired]);
    expect(played.steps.map(({ ready }) => ready)).toEqual([...prescale.ready]);
    expect(played.gpuHours).toBeCloseTo(prescale.score.replicaHours, 6);
    expect(played.servedPercent).toBeCloseTo(100 * (1 - prescale.score.unserved), 6);
    expect(played.servedPercent).toBeLessThan(99);
  });

  it('bills booting replicas, for each of their GPUs', async () => {
    const hour = scenario().steady({ at: 28, for: '1h' });
    const played = await play(hour, { ...policy, gpusPerReplica: 8, backend: fakeBackend({ bootTime: '2h' }) });
    expect(played.at('00:59')).toMatchObject({ ready: 1, billed: 10 });
    expect(played.gpuHours).toBeCloseTo((8 * (1 + 59 * 10)) / 60);
  });

  it('is on time with a predictor that foresees the rush, and a lead late without', async () => {
    const [foreseen, unforeseen] = [{ ...policy, predictor: scriptedPredictor(rush) }, policy];
    expect((await play(rush, foreseen)).servedPercent).toBe(100);
    const late = await play(rush, unforeseen);
    expect([late.at('06:19').ready, late.at('06:20').ready]).toEqual([4, 24]);
  });

  it('gives the predictor the history, and never a step that is still to come', async () => {
    const counting = scenario()
      .recorded(Array.from({ length: 60 }, (_, i) => i + 1))
      .asHistory()
      .recorded([61, 62, 63]);
    const seen = [];
    const forecast = (history) => {
      seen.push([history.at(history.last - 60), history.at(history.last), history.at(history.last + 1)]);
      return { warmingUp: 'only looking' };
    };
    const predictor = { name: 'looking', create: () => ({ learn: () => [], forecast }) };
    const played = await play(counting, { ...policy, predictor });
    expect(played.steps.map(({ demand }) => demand)).toEqual([61, 62, 63]);
    expect(seen.slice(-3)).toEqual([
      [1, 61, NaN],
      [2, 62, NaN],
      [3, 63, NaN],
    ]);
  });

  it('holds the count through a gap', async () => {
    const played = await play(scenario().steady({ at: 28, for: '10m' }).gap({ for: '1h' }), policy);
    expect(played.at('01:09')).toMatchObject({ demand: undefined, requested: 10 });
    expect(played.events.map(({ code }) => code)).toContain('signal-missing');
  });

  it('acts on the world at the times that are named', async () => {
    const played = await play(rush, {
      ...policy,
      at: {
        '05:30': ({ backend }) => backend.stockout({ left: 5 }),
        '06:30': ({ backend }) => backend.restock(),
        '06:55': ({ autoscaler }) => autoscaler.setMode('paused'),
      },
    });
    expect(['06:49', '06:50', '07:59'].map((time) => played.at(time).ready)).toEqual([9, 29, 29]);
  });

  it('reads times in the time zone of the scenario, and the calendar in that of the policy', async () => {
    const tokyo = scenario({ timezone: 'Asia/Tokyo', start: '2026-01-05T08:00' }).steady({ at: 1, for: '2h' });
    const events = [{ name: 'opening', cron: '0 9 * * *', duration: '30m', minReplicas: 7 }];
    const played = await play(tokyo, { ...policy, events, timezone: 'Asia/Tokyo' });
    expect(played.at('09:00')).toMatchObject({ time: Date.parse('2026-01-05T00:00Z'), ready: 7 });
    expect(played.at('08:00').ready).toBe(1);
    // Live, a policy that names no time zone follows UTC.
    expect((await play(tokyo, { ...policy, events })).at('09:00').ready).toBe(1);
  });

  it('refuses a backend whose boot time was left to chance beside another lead', async () => {
    await expect(play(rush, { ...policy, backend: fakeBackend() })).rejects.toThrow('Give it a bootTime');
    await expect(play(rush, { ...policy, lead: '10m', backend: fakeBackend() })).resolves.toBeDefined();
  });

  it('names a stockout at each step that it lasts', async () => {
    const played = await play(rush, { ...policy, at: { '05:00': ({ backend }) => backend.stockout({ left: 5 }) } });
    expect(() => played.expect.readyBy('06:50')).toThrow(/> +06:50 .* not coming \(stockout\)/);
  });

  it('says so if it was not awaited', async () => {
    const playing = play(rush, policy);
    expect(() => playing.expect).toThrow('await it');
    await playing;
  });

  it("runs under a test runner's fake timers", async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    expect((await play(rush, policy)).steps).toHaveLength(180);
    await createVirtualClock().advance('1m');
  });

  it("runs a user's stage", async () => {
    const floor = stage('floor', null, (state, frame) => ({
      state,
      frame: { ...frame, plan: atLeast(frame.plan, 6, 'floor') },
    }));
    expect((await play(rush, { ...policy, stages: [floor] })).at('05:30').decision).toMatchObject({ reason: 'floor' });
  });

  describe('with a stage or a predictor that throws', () => {
    const fault = new TypeError('a slip');
    const fail = () => {
      throw fault;
    };
    const stages = [stage('faulty', null, fail)];

    it('fails, as the held count would pass many a check', async () => {
      await expect(play(rush, { ...policy, stages })).rejects.toMatchObject({
        message: expect.stringMatching(/at 05:00 it failed.*a slip/),
        cause: fault,
      });
      const predictor = { name: 'faulty', create: () => ({ learn: () => [], forecast: fail }) };
      await expect(play(rush, { ...policy, predictor })).rejects.toThrow(/it failed.*a slip/);
    });

    it('plays on if that is allowed', async () => {
      expect((await play(rush, { ...policy, stages, allowFailures: true })).at('06:30').requested).toBe(4);
    });
  });

  it.each([
    [rush, {}, /capacityPerReplica is required/],
    [rush, { ...policy, maxReplica: 4 }, /maxReplica/],
    [rush.trace, policy, /needs a scenario/],
    [createHistory({ values: [1] }), policy, /needs a scenario/],
    [rush.asHistory(), policy, /has nothing to play/],
    [rush, { ...policy, timezone: 'Asia/Tokyo' }, /scenario\(\{ timezone: 'Asia\/Tokyo' \}\)/],
    [rush, { ...policy, at: { '09:00': () => {} } }, /09:00 is outside what is played/],
    [rush, { ...policy, at: { '06:00': 'stockout' } }, /must be a function/],
    [rush, { ...policy, at: { '06:00': undefined } }, /must be a function/],
    [rush, { ...policy, backend: { observe() {}, scaleTo() {} } }, /fakeBackend/],
  ])('refuses what it cannot play: %#', (given, options, message) =>
    expect(play(given, options)).rejects.toThrow(message),
  );
});

describe('a playback of several days', async () => {
  const days = await play(scenario({ step: '1h' }).steady({ at: 1, for: '2d' }), policy);
  const hoursOf = ({ steps }) => steps.map(({ time }) => (time - days.steps[0].time) / 3_600_000);

  it('finds a step by its day or its date', () => {
    expect([days.at('day 2 06:00'), days.at('2026-01-06T06:30')]).toEqual([days.steps[30], days.steps[30]]);
    expect(() => days.at('06:00')).toThrow(/several days. Name one, as in day 1 06:00/);
    expect(() => days.at('day 3 06:00')).toThrow(/outside what is played/);
    expect(() => days.at('six')).toThrow(/is not a time such as 06:00/);
  });

  it('chooses the same hours of each day, or one stretch', () => {
    expect(hoursOf(days.between('06:00', '08:00'))).toEqual([6, 7, 30, 31]);
    expect(hoursOf(days.between('23:00', '01:00'))).toEqual([0, 23, 24, 47]);
    expect(hoursOf(days.between('23:00', '24:00'))).toEqual([23, 47]);
    expect(hoursOf(days.between('day 1 23:00', '01:00'))).toEqual([23, 24]);
    expect(hoursOf(days.between('day 1 22:00', 'day 2 00:00'))).toEqual([22, 23]);
    expect(days.between('06:00', '08:00').gpuHours).toBe(4);
    expect(() => days.between('day 3 01:00', 'day 3 02:00')).toThrow(/outside what is played/);
  });
});
