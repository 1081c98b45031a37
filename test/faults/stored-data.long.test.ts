import * as core from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { memoryStore, MINUTE, rig, START } from '../../packages/core/src/rig.fixture.js';
import { DAY, during, HOUR, lostMinutes, playWave } from './wave.fixture.js';

const play = (options) => playWave(core, { to: 3 * HOUR, days: 3, predictor: undefined, saveEvery: '0s', ...options });
const lostSince = (played, minute) => lostMinutes(core, played.at(minute).stored, played.files.get('llama'));

describe.each([30 * DAY, -30 * DAY, 3650 * DAY, -DAY, -10, 90])('a clock that is %i minutes off', (clock) => {
  it.each([1, 30])('for %i ticks loses no stored minute', async (length) => {
    expect(lostSince(await play({ faultAt: during(HOUR, length, { clock }) }), HOUR)).toBe(0);
  });

  it('loses none across restarts', async () => {
    const faultAt = (minute) => ({
      ...during(HOUR, 5, { clock })(minute),
      restarts: minute >= HOUR && minute < HOUR + 7,
    });
    expect(lostSince(await play({ faultAt }), HOUR)).toBe(0);
  });
});

it.each([
  [-DAY, 30 * DAY, 0],
  [-DAY, -2 * DAY, 0],
  [-DAY, -DAY, 20],
  [30 * DAY, 30 * DAY, 0],
])(
  'gives the forecast its history back after clocks %i and %i minutes off, and a stop of %i',
  async (one, other, stop) => {
    let known;
    const look = core.stage('look', 0, (state, frame) => {
      const { at, first, last } = frame.demands.demand.history;
      known = Array.from({ length: last - first }, (_, i) => at(first + i)).filter((value) => value > 0).length;
      return { state, frame };
    });
    const faultAt = (minute) => ({ clock: [0, one, other][Math.max(0, Math.floor(minute / 10) - 5)] ?? stop });
    const played = await play({ to: 90, faultAt, stages: [look] });
    expect(lostSince(played, HOUR)).toBe(0);
    expect(known).toBeGreaterThanOrEqual(3 * DAY + HOUR);
  },
);

describe('a store that is out of reach at a start', () => {
  const faultAt = (length) => (minute) => ({
    ...during(HOUR, length, { unreachable: true, factor: 0.5 })(minute),
    restarts: minute === HOUR,
  });

  it.each([1, 20, 100])(
    'for %i ticks is tried again, and keeps all that it had and all that came since',
    async (length) => {
      const played = await play({ faultAt: faultAt(length) });
      expect([...played.files.keys()]).toEqual(['llama']);
      const { values } = core.observedDemands(played.files.get('llama')).demand;
      expect(values.filter((value) => value > 0)).toHaveLength(3 * DAY + 3 * HOUR);
      expect(played.warnings).toContain('restore-failed');
    },
  );

  it('holds the count meanwhile', async () => {
    const played = await play({ faultAt: faultAt(40) });
    expect(played.at(HOUR + 39).requested).toBe(played.at(HOUR - 1).requested);
  });
});

it('keeps the history of a query that was changed by mistake', async () => {
  const store = memoryStore();
  const run = async (id, value, fromMinute) => {
    const demand = { kind: 'arrivals', id, read: async ({ now }) => ({ time: now, value }) };
    const { ticks, last } = rig({ name: 'llama', store, demand, saveEvery: '0s', start: START + fromMinute * MINUTE });
    await ticks(10);
    return last().demands.demand.history.at(START / MINUTE);
  };
  expect([await run('right', 10, 0), await run('wrong', 20, 10), await run('right', 10, 20)]).toEqual([10, NaN, 10]);
});

it('refuses to let two autoscalers without a name overwrite each other', async () => {
  const store = memoryStore();
  const [a, b] = [10, 20].map((value) => rig({ store, value, saveEvery: '0s' }));
  for (let tick = 0; tick < 6; tick++) for (const one of [a, b]) await one.ticks(1);
  expect([...a.said('save-failed'), ...b.said('save-failed')].at(-1).message).toContain('Give each one a name');
  const { values } = core.observedDemands(store.files.get('default')).demand;
  expect(new Set(values).size).toBe(1);
});
