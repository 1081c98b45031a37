import { describe, expect, it } from 'vitest';
import { textOf } from '../backtest/verdict.fixture.js';
import { unpack } from './browser/unpack.js';
import { worstIncidents } from './incidents.js';
import { renderReport } from './render-report.js';
import { backtestOf, spikingDays } from './report.fixture.js';
import { subjectOf } from './subject.js';
import { wallClockIn, lengthOfTime } from './words.js';

const { findings, timeline } = await backtestOf(spikingDays(8), { price: 2.5 });
const report = renderReport(findings, timeline);

const seriesOf = (html) => unpack(/id="series">(.*?)<\/script>/.exec(html)[1]);

/** A minute a step, with a demand of 100 and `ready` replicas on both fleets, which a test then alters. */
function steady(steps, ready = 12) {
  const counts = () => new Int32Array(steps).fill(ready);
  const fleet = (from) => ({ ...from, desired: counts(), ready: counts() });
  return {
    ...timeline,
    ...{ trace: { start: 0, stepMs: 60_000, values: new Float64Array(steps).fill(100) }, scoredFrom: 0 },
    ...{ forecast: new Float64Array(steps), upper: new Float64Array(steps), burst: new Uint8Array(steps) },
    ...{ wanted: counts(), why: new Uint16Array(steps), ours: fleet(timeline.ours), today: fleet(timeline.today) },
  };
}

describe('the report', () => {
  it('holds the verdict, every scaler and every assumption', () => {
    const { verdict, curves, assumptions } = findings;
    const peers = curves.flatMap(({ name, note }) => [name, note]);
    for (const words of [verdict.sentence, ...verdict.notes, ...peers, ...assumptions]) {
      expect(textOf(report)).toContain(words);
    }
  });

  it('is the same for the same input', async () => {
    const again = await backtestOf(spikingDays(8), { price: 2.5 });
    expect(renderReport(again.findings, again.timeline) === report).toBe(true);
  });

  it('forbids every request, and carries the licence of its charts', () => {
    expect(report).toMatch(/Content-Security-Policy" content="default-src &#39;none&#39;; script-src &#39;sha256-/);
    expect(report).not.toContain('unsafe-');
    expect(report).toContain('Permission is hereby granted');
  });

  it('draws a scaler that has one point', () => {
    const points = [{ replicas: 9, unserved: 0.6, settings: {} }];
    const lone = { id: 'lone', name: 'Lone', note: '', points, replicasAt: { goal: null } };
    const html = renderReport({ ...findings, curves: [...findings.curves, lone] }, timeline);
    expect(textOf(html)).toContain('Lone: 9.00 replicas, 60.00% unserved');
  });
});

describe('the series', () => {
  it('has each forecast at the step that it was for', () => {
    const { columns, leadSteps } = seriesOf(report);
    expect(leadSteps).toBe(6);
    expect([...columns.forecast.slice(0, 6)]).toEqual(Array(6).fill(NaN));
    expect(columns.forecast.slice(6)).toEqual(Float32Array.from(timeline.forecast.slice(0, -6)));
  });

  it('keeps every minute of 60 days within 5 MB, even with the widest numbers', () => {
    const wide = steady(86_401, 100_000);
    wide.why[0] = 300;
    const html = renderReport(findings, wide);
    expect(seriesOf(html).columns.step).toHaveLength(86_401);
    expect(Buffer.byteLength(html)).toBeLessThan(5e6);
    expect(textOf(html)).not.toContain('thinned');
  });

  it('thins 2,000,000 steps to under 5 MB, keeps what matters, and says so', () => {
    const long = steady(2_000_000);
    // Every group has a peak, a burst and two with unserved demand, all at different steps: the most that can be kept.
    for (let t = 0; t < 2_000_000; t += 8) {
      [long.trace.values[t], long.burst[t + 1], long.ours.ready[t + 2], long.today.ready[t + 3]] = [110, 1, 9, 9];
    }
    [long.trace.values[1_234_565], long.ours.ready[1_234_566], long.today.ready[1_234_567]] = [119, 1, 2];
    const html = renderReport(findings, long);
    expect(Buffer.byteLength(html)).toBeLessThan(5e6);
    expect([1_234_565, 1_234_566, 1_234_567].map((step) => seriesOf(html).columns.step.includes(step))).not.toContain(
      false,
    );
    expect(textOf(html)).toContain('the timeline is thinned');
  });
});

describe('the incidents', () => {
  const drawn = steady(5000);
  drawn.trace.values.fill(400, 1000, 1010);
  drawn.ours.ready.fill(13, 1000, 1010);
  drawn.today.ready.fill(5, 2000, 2020);
  drawn.ours.ready.fill(9, 3000, 3005);
  const listed = (input) =>
    worstIncidents(subjectOf(findings, input)).map(({ from, to, unserved, distinctions }) => ({
      ...{ from, to, ...unserved },
      as: distinctions.map(({ fleet, kind }) => `${fleet} ${kind}`).sort(),
    }));

  it('include the one where prescale did worse, and list a shared one once', () => {
    expect(listed(drawn)).toEqual([
      { from: 1000, to: 1010, ours: 2700, today: 2800, as: ['ours worst', 'today worst'] },
      { from: 2000, to: 2020, ours: 0, today: 1000, as: ['today behind', 'today second'] },
      { from: 3000, to: 3005, ours: 50, today: 0, as: ['ours behind', 'ours second'] },
    ]);
  });

  it('are the same with the sides swapped', () => {
    const swapped = listed({ ...drawn, ours: drawn.today, today: drawn.ours });
    expect(swapped.map(({ from, today }) => [from, today])).toEqual(
      listed(drawn).map(({ from, ours }) => [from, ours]),
    );
  });

  it('leave out the warm-up', () => {
    expect(listed({ ...drawn, scoredFrom: 2500 }).map(({ from }) => from)).toEqual([3000]);
  });
});

it('spells lengths of time, and times on the clock of a zone', () => {
  expect([500, 90_000, 5_400_000, 86_400_000].map(lengthOfTime)).toEqual([
    '500 ms',
    '1 min 30 s',
    '1 h 30 min',
    '1 day',
  ]);
  const { moment, clock } = wallClockIn('Europe/Berlin');
  expect(moment(Date.UTC(2025, 2, 30, 1))).toBe('Sun 30 Mar 2025, 03:00');
  expect([0, 15_000].map((ms) => clock(Date.UTC(2025, 0, 1, 23) + ms))).toEqual(['00:00', '00:00:15']);
});
