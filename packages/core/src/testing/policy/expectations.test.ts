import { describe, expect, it } from 'vitest';
import { play, scenario } from '../index.js';

const policy = { capacityPerReplica: 4, lead: '20m' };
const morning = scenario({ start: '2026-01-05T05:00' }).steady({ at: 10, until: '06:00' });
const rush = await play(morning.spike({ to: 80, for: '1h' }).steady({ until: '08:00' }), policy);
const lulls = morning.spike({ to: 40, for: '30m' }).steady({ for: '10m' }).spike({ to: 40, for: '30m' });
const flapping = await play(lulls.steady({ for: '10m' }).spike({ to: 40, for: '30m' }), policy);

describe('each check holds at its edge, and fails just past it', () => {
  // prettier-ignore
  it.each([
    [(e) => e.readyBy('06:20'), (e) => e.readyBy('06:19'), 'enough replicas ready by 06:19, but at 06:19 it had 4 replicas ready, and a demand of 80 needs 20.'],
    [(e) => e.readyBy('06:20', { replicas: 24 }), (e) => e.readyBy('06:20', { replicas: 25 }), '25 replicas ready by 06:20, but at 06:20 it had 24 replicas ready.'],
    [(e) => e.downBy('07:06', { replicas: 4 }), (e) => e.downBy('07:05', { replicas: 4 }), 'at most 4 replicas by 07:05, but at 07:05 it had requested 29 replicas.'],
    [(e) => e.neverAbove(29), (e) => e.neverAbove(28), 'never to be above 28 replicas, but at 06:01 it had requested 29 replicas.'],
    [(e) => e.neverBelow(4), (e) => e.neverBelow(5), 'never to be below 5 replicas, but at 05:00 it had requested 4 replicas.'],
    [(e) => e.alwaysReady(4), (e) => e.alwaysReady(5), '5 replicas to be ready throughout, but at 05:00 it had 4 replicas ready.'],
    [(e) => e.atMostGpuHours(39.42), (e) => e.atMostGpuHours(39.41), 'at most 39.41 GPU-hours, but at 07:59 they ran out, and it used 39.42 in all.'],
    [(e) => e.servesAtLeast({ percent: 78.66 }), (e) => e.servesAtLeast({ percent: 78.67 }), '78.67% of demand to be served, but at 06:00 it dropped 64 of 80, and in all it served 78.66%.'],
    [(e) => e.always('calm', (step) => step.ready < 30), (e) => e.always('calm', (step) => step.ready < 29), '"calm" at every step, but at 06:21 that did not hold.'],
  ])('%#', (holds, fails, message) => {
    expect(holds(rush.expect)).toBe(rush.expect);
    expect(() => fails(rush.expect)).toThrow(`Expected ${message}`);
  });

  it('for replicas that are requested and not yet ready', () => {
    const booting = rush.between('06:01', '06:20').expect.neverBelow(29);
    expect(() => booting.alwaysReady(29)).toThrow('at 06:01 it had 4 replicas ready');
  });

  it('for flapping', () => {
    rush.expect.noFlapping({ within: '1d' });
    flapping.expect.noFlapping({ within: '4m' }).noFlapping({ atMost: 2 });
    expect(() => flapping.expect.noFlapping()).toThrow('at 06:40 it ordered 11 replicas only 4m after releasing some');
    expect(() => flapping.expect.noFlapping({ atMost: 1 })).toThrow(/at 07:20 .* flap number 2/);
  });

  it('within the hours that were chosen', () => {
    rush.between('05:00', '06:00').expect.neverAbove(4).atMostGpuHours(4).servesAtLeast({ percent: 100 });
    expect(() => rush.between('05:00', '06:01').expect.neverAbove(4)).toThrow('at 06:00');
    flapping.between('06:41', '07:20').expect.noFlapping();
    expect(() => flapping.between('06:40', '06:41').expect.noFlapping()).toThrow('at 06:40');
  });

  it('on every day, when no day is named', async () => {
    const day = scenario({ step: '1h' }).steady({ at: 1, for: '1d' });
    const days = await play(day.steady({ until: '06:00' }).spike({ to: 80, for: '1h' }), policy);
    days.expect.readyBy('day 1 06:00');
    expect(() => days.expect.readyBy('06:00')).toThrow('but at day 2 06:00');
  });
});

it('prints the timeline from a lead before the failure, with the reasons', () => {
  expect(() => rush.expect.readyBy('06:10')).toThrowErrorMatchingInlineSnapshot(`
    [AssertionError: Expected enough replicas ready by 06:10, but at 06:10 it had 4 replicas ready, and a demand of 80 needs 20.

         UTC  demand  in 20m  ready  requested  why
       05:47      10      10      4          4  wanted 4 (forecast)
         ...
       05:59      10      10      4          4  wanted 4 (forecast)
       06:00      80      80      4         24  wanted 29 (forecast), bound by scaleUpPerMinute
       06:01      80      80      4         29  wanted 29 (forecast)
                                                burst-started: Burst: demand is far above its forecast
         ...
    >  06:10      80      80      4         29  wanted 29 (forecast)
         ...
       06:13      80      80      4         29  wanted 29 (forecast)
    ]
  `);
});

it('keeps the timeline of a failure short, however much happened', async () => {
  const restless = await play(morning.ramp({ to: 900, over: '4h' }), { ...policy, lead: '2h' });
  expect(() => restless.expect.readyBy('09:00', { replicas: 999 })).toThrow(
    expect.toSatisfy(({ message }) => message.split('\n').length < 40 && /^> +09:00/m.test(message)),
  );
});

it.each([
  [(e) => e.readyBy('09:00'), /09:00 is outside what is played: from 05:00 until just before 08:00/],
  [(e) => e.readyBy('06:00', { replica: 3 }), /replica/],
  [(e) => e.downBy('06:00', {}), /replicas is required/],
  [(e) => e.neverAbove(), /replicas is required/],
  [(e) => e.neverBelow(NaN), /replicas/],
  [(e) => e.atMostGpuHours('40'), /hours/],
  [(e) => e.servesAtLeast(99), /servesAtLeast/],
  [(e) => e.noFlapping({ within: 10 }), /within/],
  [(e) => e.always('later', async () => false), /returns true or false/],
  [() => rush.between('05:00', '05:30').expect.readyBy('06:00'), /outside the hours that were chosen/],
])('refuses a check that could not fail: %#', (check, message) => {
  expect(() => check(rush.expect)).toThrow(expect.objectContaining({ code: 'invalid-options' }));
  expect(() => check(rush.expect)).toThrow(message);
});

it('asks for a number where a gap hides what is needed', async () => {
  const played = await play(morning.gap({ for: '5m' }), policy);
  expect(() => played.expect.readyBy('06:02')).toThrow('06:02 is in a gap');
});

describe('a check that could not fail is refused', () => {
  it('for a window that was not all played', () => {
    expect(() => rush.between('day 1 06:00', 'day 9 06:00')).toThrow('day 9 06:00 is outside what is played');
    expect(() => rush.between('day 1 04:00', '07:00')).toThrow('day 1 04:00 is outside what is played');
    expect(rush.between('day 1 05:00', 'day 1 08:00').steps).toHaveLength(180);
  });

  it('for a flap that is shorter than a step', () => {
    expect(() => flapping.expect.noFlapping({ within: '1m' })).toThrow('must be over a step');
  });

  it('for service where there is no demand', async () => {
    const played = await play(morning.gap({ for: '1h' }), policy);
    expect(() => played.between('06:00', '07:00').expect.servesAtLeast({ percent: 100 })).toThrow('no demand');
  });
});

it('a time may name days of the week', async () => {
  const day = (at) => scenario({ step: '1h' }).steady({ at, for: '1d' });
  const week = await play(
    day(10)
      .repeat({ times: 5 })
      .followedBy(day(80).repeat({ times: 2 })),
    policy,
  );
  const daysOf = ({ steps }) => [...new Set(steps.map(({ time }) => new Date(time).getUTCDay()))];

  week.expect.downBy('weekdays 12:00', { replicas: 4 }).readyBy('weekends 12:00', { replicas: 20 });
  expect(() => week.expect.downBy('sat 12:00', { replicas: 4 })).toThrow('at day 6 12:00');
  expect(daysOf(week.between('weekdays 09:00', '18:00'))).toEqual([1, 2, 3, 4, 5]);
  expect(daysOf(week.between('fri 18:00', 'mon 08:00'))).toEqual([1, 5, 6, 0]);
});
