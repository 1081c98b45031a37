import { describe, expect, it } from 'vitest';
import { minutesCsv } from '../cli.fixture.js';
import { CLEAN, csv, file, iso, MINUTE, plain, read, refused, ROWS, START, TRACE } from './reading.fixture.js';

const withColumns = (names, rows) => minutesCsv(rows).replace('value', names);
const valuesOf = async (content, options) => [...(await read(content, options)).trace.values];

describe('the columns of a series', () => {
  it('are side signals beside one named value', async () => {
    const { trace } = await read(withColumns('cpu,value,p95 latency,', ['5,1,,', ',2,0.25,']));
    expect(trace.values).toEqual(Float64Array.of(1, 2));
    expect(trace.sides).toEqual({ cpu: Float64Array.of(5, NaN), 'p95 latency': Float64Array.of(NaN, 0.25) });
  });

  it('are picked by flags', async () => {
    const csv = withColumns('RPS,logins,pods,gpu,p95,other', ['1,2,3,45%,250 ms,9', '4,5,6,50%,1.5 s,9']);
    const recorded = { replicasColumn: 'pods', utilizationColumn: '5', latencyColumn: 'p9' };
    const reading = await read(csv, { column: 'rps', sideColumn: ['logins'], ...recorded });
    expect(reading.label).toBe('RPS');
    expect(reading.trace.sides).toEqual({ logins: Float64Array.of(2, 5) });
    expect(Object.values(reading.recorded).map((signal) => [...signal])).toEqual([
      [3, 6],
      [45, 50],
      [0.25, 1.5],
    ]);
  });

  it.each([
    [withColumns('a,b', ['1,2', '1,2']), {}, /any of "a", "b" could be the demand\. Name it with --column/],
    [
      withColumns('a,b', ['1,2', '1,2']),
      { column: 'c' },
      /--column "c" names no column\. It has "timestamp", "a", "b"/,
    ],
    [withColumns('a,a', ['1,2', '1,2']), { column: 'a' }, /fits "a", "a".* its number: 2, 3/],
    [withColumns('value,a,a', ['1,2,3', '1,2,3']), {}, /two side signals are named "a"/],
    [CLEAN, { timeColumn: 'value' }, /--time-column "value" must hold ISO 8601/],
    [csv('time,pod,rps', (time) => `${iso(time)},a,1\n${iso(time)},b,2`), {}, /any of "a", "b" could/],
  ])('are never guessed (%#)', async (content, options, expected) => {
    expect(await refused(content, options)).toMatch(expected);
  });
});

describe('the decimal mark', () => {
  it('is settled by the last row of a long file', async () => {
    const many = Array(9000).fill('"1,234"');
    expect((await valuesOf(minutesCsv([...many, '"0,5"'])))[0]).toBe(1.234);
    expect((await valuesOf(minutesCsv([...many, '0.5'])))[0]).toBe(1234);
  });

  it('is asked for where nothing shows it', async () => {
    const csv = minutesCsv([987, '"1,234"']);
    expect(await refused(csv)).toMatch(/line 3: the comma in "1,234" may mark decimals or thousands\. Give --decimal/);
    expect(await valuesOf(csv, { decimal: 'point' })).toEqual([987, 1234]);
    expect(await valuesOf(csv, { decimal: 'comma' })).toEqual([987, 1.234]);
    expect(await refused(minutesCsv([987, '1.234']).replaceAll(',', ';'))).toContain('--decimal');
    expect(await refused(minutesCsv([1.5, '"1,5"']))).toMatch(/line 3: "1,5" has a decimal comma, and "1.5" on line 2/);
  });

  it('is a point in plain CSV, and is said where semicolons suggest it', async () => {
    expect(await valuesOf(minutesCsv([987, '1.234']))).toEqual([987, 1.234]);
    const { trace, warnings } = await read('2025-01-01;1,234\n2025-01-02;2,500');
    expect([[...trace.values], warnings]).toEqual([[1.234, 2.5], [expect.stringContaining('--decimal point')]]);
  });
});

describe('the order of day and month', () => {
  const days = (spell, count, stepMs) =>
    Array.from({ length: count }, (_, t) => `${spell(iso(Date.UTC(2025, 2, 4) + t * stepMs))},1`).join('\n');
  const [dmy, mdy] = ['$3/$2/$1 $4', '$2/$3/$1 $4'].map((to) => (text) => text.replace(/(.*)-(.*)-(.*)T(.*)Z/, to));

  it.each([dmy, mdy])('is settled by a late date, or by days that follow each other (%#)', async (spell) => {
    for (const count of [10 * 1440, 3 * 1440]) {
      const { trace } = await read(days(spell, count, MINUTE), {}, 65_536);
      expect([trace.start, trace.values.length]).toEqual([Date.UTC(2025, 2, 4), count]);
    }
  });

  it('is asked for where nothing shows it', async () => {
    const csv = days(dmy, 9, MINUTE);
    expect(await refused(csv)).toMatch(/"04\/03\/2025 00:00:00" may have the day or the month first.* --date-order/);
    expect((await read(csv, { dateOrder: 'mdy' })).trace.start).toBe(Date.UTC(2025, 3, 3));
    expect((await read(csv.replaceAll('/', '.'))).trace.start).toBe(Date.UTC(2025, 2, 4));
    expect(await refused('13/01/2025,1\n01/14/2025,1')).toMatch(
      /line 2: .* "13\/01\/2025" on line 1 has the day first/,
    );
  });
});

describe('a change of the clocks', () => {
  const timezone = 'Europe/Berlin';
  const wall = (time) => new Date(time).toLocaleString('sv-SE', { timeZone: timezone });

  it.each([
    ['back', Date.UTC(2025, 9, 25, 23), 10],
    ['back, in hours', Date.UTC(2025, 9, 25, 20), 60],
    ['back, before the first row', Date.UTC(2025, 9, 26, 1, 30), 10],
    ['forward', Date.UTC(2025, 2, 29, 23), 10],
  ])('is read rightly: %s', async (_, start, minutes) => {
    const values = Float64Array.from({ length: 30 }, (_, t) => t);
    const rows = [...values].map((t) => `${wall(start + t * minutes * MINUTE)},${t}`);
    for (const order of [
      rows,
      rows.toReversed(),
      rows.toSorted((a, b) => a.slice(0, 19).localeCompare(b.slice(0, 19))),
    ]) {
      expect((await read(order.join('\n'), { timezone })).trace).toEqual({ start, stepMs: minutes * MINUTE, values });
    }
  });

  it('leaves out a time that never was', async () => {
    const { trace, warnings } = await read('2025-03-30 01:00,1\n2025-03-30 02:00,9\n2025-03-30 03:00,2', { timezone });
    expect([...trace.values]).toEqual([1, 2]);
    expect(warnings).toEqual([
      expect.stringMatching(/line 2, at "2025-03-30 02:00": the clocks of Europe\/Berlin skip/),
    ]);
  });
});

describe('rows that are left out', () => {
  it('are named with their line and time, and their steps are gaps', async () => {
    const rows = ROWS.with(1, `${iso(START + MINUTE)},oops`).with(2, `${iso(START + 2 * MINUTE)},1,234`);
    const { trace, warnings } = await read(
      file('timestamp,value', [`${iso(START)},7`, ...rows, '2025-02-30,1', 'Total,9']),
    );
    expect(trace.values).toEqual(TRACE.values.with(1, NaN).with(2, NaN));
    expect(warnings).toEqual([
      'left out line 4, at 2025-01-13T11:01:00Z: the value must be a number, or empty for a gap, not "oops"',
      expect.stringMatching(/^left out line 5, at 2025-01-13T11:02:00Z: .* has 3 cells, not 2/),
      expect.stringMatching(/^left out line 93, with no time: the timestamp must be .* not "2025-02-30"/),
      'left out line 94, which has no time: "Total, 9"',
      'left out line 2, at 2025-01-13T11:00:00Z: it has 7, and line 3 has 900 for the same step',
    ]);
  });

  it('are counted after the first few', async () => {
    const { warnings } = await read(file('timestamp,value', [...ROWS, ...ROWS]));
    expect(warnings.slice(5)).toEqual(['left out 84 more rows that repeat another: 89 in all']);
  });

  it('include a faulty first row, which is no header', async () => {
    const { warnings } = await read(['yesterday,4', ...ROWS].join('\n'));
    expect(warnings).toEqual([expect.stringMatching(/line 1, .*yesterday/)]);
  });
});

describe('steps', () => {
  it('with no value are zero only if that is declared', async () => {
    const csv = [0, 2, 4, 5, 7, 9, 10, 12, 13, 15].map((t) => `${plain(START + t * MINUTE)},1`).join('\n');
    expect((await valuesOf(csv)).slice(0, 6)).toEqual([1, NaN, 1, NaN, 1, 1]);
    expect((await valuesOf(csv, { gaps: 'zero' })).slice(0, 6)).toEqual([1, 0, 1, 0, 1, 1]);
  });

  it('are the means of their rows under a longer --step', async () => {
    expect(await valuesOf(minutesCsv([1, 3, '', 4, '', '', 6]), { step: '2m' })).toEqual([2, 4, NaN, 6]);
  });

  it('keep to rows that are evenly off the minute', async () => {
    expect((await read(CLEAN.replaceAll(':00Z', ':17Z'))).trace).toEqual({ ...TRACE, start: START + 17_000 });
  });
});
