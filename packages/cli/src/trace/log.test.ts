import { createRandom } from '@prescale/core/simulate';
import { describe, expect, it } from 'vitest';
import { file, iso, MINUTE, read, refused, START } from './reading.fixture.js';

const COUNTS = [120, 180, 0, 60, 150, 90];
const RATES = Float64Array.from(COUNTS, (count) => count / 60);
const random = createRandom(1);
const TIMES = COUNTS.flatMap((count, t) =>
  Array.from({ length: count }, () => START + Math.floor((t + random.uniform()) * MINUTE)),
).sort();
const lines = (record) => TIMES.map((time, i) => JSON.stringify(record(time, i))).join('\n');
const logOf = (header, row) => file(header, TIMES.map(row));
const inSeconds = (time) => iso(time - (time % 1000));

describe('a log of requests', () => {
  it.each([
    ['of times alone', TIMES.map(iso).join('\n')],
    ['in whole seconds', logOf('time,status,tokens', (time, i) => `${inSeconds(time)},200,${i}`)],
    ['in whole minutes', logOf('time,request_id', (time, i) => `${iso(time - (time % MINUTE))},r${i}`)],
    ['in no order', logOf('model,ts', (_, i) => `llama,${TIMES[(i * 37) % TIMES.length]}`)],
    ['as JSON Lines', lines((time) => ({ level: 'info', '@timestamp': iso(time), status: 200 }))],
    ["with Python's NaN", lines((ts) => ({ ts, score: 0 })).replaceAll(':0}', ': NaN}')],
    ['with a long prompt', lines((ts, i) => ({ prompt: 'a'.repeat(i ? 1 : 99_999), ts }))],
    ['with a nested time', lines((time) => ({ a: { b: time / 1000 }, ts: 1.7e9 })), { timeColumn: 'a.b' }],
  ])('is counted into a rate, in which an empty step is zero: %s', async (_, content, options) => {
    expect(await read(content, options)).toEqual({
      trace: { start: START, stepMs: MINUTE, values: RATES },
      label: 'requests per second',
      recorded: {},
      warnings: [expect.stringMatching(/^read as a log of 600 rows.* --capacity are in requests per second/)],
    });
  });

  it('adds up weights, and averages other columns', async () => {
    const log = lines((ts) => ({ ts, usage: { in: 7, out: 3 }, took: '500 ms' }));
    const { trace, label, recorded } = await read(log, {
      weight: 'usage.in+usage.out',
      latencyColumn: 'took',
      step: '2m',
    });
    expect([label, [...trace.values]]).toEqual(['usage.in + usage.out per second', [25, 5, 20]]);
    expect([...recorded.latency]).toEqual([0.5, 0.5, 0.5]);
  });

  it('has gaps if they are declared missing', async () => {
    expect((await read(TIMES.join('\n'), { gaps: 'missing' })).trace.values).toEqual(RATES.with(2, NaN));
  });

  it('loses the steps that it covers only in part', async () => {
    const cut = TIMES.filter((time) => time > START + 40_000 && time < START + 5.3 * MINUTE);
    const { trace, warnings } = await read(cut.join('\n'));
    expect(trace).toEqual({ start: START + MINUTE, stepMs: MINUTE, values: RATES.slice(1, 5) });
    expect(warnings.slice(0, 2).join()).toMatch(/step at 2025-01-13T11:00:00Z.* only part.* at 2025-01-13T11:05:00Z/);
  });

  it('names lines that are cut short or have no weight', async () => {
    const log = `${lines((ts, i) => ({ ts, tokens: i === 1 ? null : 1 }))}\n{"ts":17`;
    expect((await read(log, { weight: 'tokens' })).warnings.slice(0, 2)).toEqual([
      `left out line 2, at ${iso(TIMES[1])}: it has no weight`,
      'left out line 601, with no time: it is not a whole JSON object',
    ]);
  });

  it('passes twice through the hour that repeats', async () => {
    const start = Date.UTC(2025, 9, 25, 23, 30);
    const wall = (i) => new Date(start + i * 30_000).toLocaleString('sv-SE', { timeZone: 'Europe/Berlin' });
    const log = Array.from({ length: 360 }, (_, i) => wall(i)).join('\n');
    const { trace } = await read(log, { timezone: 'Europe/Berlin', rows: 'requests' });
    expect(trace).toEqual({ start, stepMs: MINUTE, values: new Float64Array(180).fill(2 / 60) });
  });

  it('says when it is silent for days', async () => {
    const { warnings } = await read([...TIMES, START + 3 * 1440 * MINUTE].join('\n'));
    expect(warnings.join()).toMatch(/silent for 71h after .* --gaps missing/);
  });

  it('is not assumed where it may be a series', async () => {
    const csv = logOf('time,n', (time, i) => `${iso(time)},${i}`);
    expect(await refused(csv)).toMatch(/may be a log or a series\. Give --rows requests/);
    expect((await read(csv, { rows: 'requests' })).trace.values).toEqual(RATES);
    expect((await read(csv, { rows: 'samples', step: '1m' })).label).toBe('n');
    expect(await refused(logOf('time,value', (time, i) => `${iso(time - (time % MINUTE))},${i}`))).toMatch(
      /595 rows share a step of 1m with a row of another value.* --rows requests/,
    );
  });
});
