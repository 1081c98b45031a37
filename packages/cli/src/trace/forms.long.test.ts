import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { prescale, tempFile } from '../cli.fixture.js';
import { READING_FLAGS } from './flags.js';
import { FORMS, local, timesAs } from './forms.fixture.js';
import { CLEAN, csv, file, iso, MINUTE, plain, read, ROWS, rowsAs, START, TRACE } from './reading.fixture.js';

const HOUR = 60 * MINUTE;
const BERLIN = { timezone: 'Europe/Berlin' };
const valuesAs = (spell, gap = '') =>
  csv(
    '"Time","sum(rate(x{a=""b"",c=""d""}[2m]))"',
    (time, value) => `${plain(time)},"${value ? spell(Number(value)) : gap}"`,
  );

async function decisionsOf(content, options = {}) {
  const trace = tempFile('trace', content);
  const flags = Object.entries(options).flatMap(([key, value]) => [READING_FLAGS[key]?.name ?? `--${key}`, value]);
  const fixed = ['--capacity=100', '--predictor=last-value', '--warmup=0s', '--decisions', `${trace}.csv`];
  const { status, stderr } = await prescale('backtest', trace, ...fixed, ...flags);
  expect(status, stderr).toBe(0);
  return readFileSync(`${trace}.csv`, 'utf8');
}

describe('each form of a file', () => {
  let clean;

  it.each(FORMS)('gives the clean trace and decisions: %s', async (_, content, options) => {
    expect((await read(content, options)).trace).toEqual(TRACE);
    expect(await decisionsOf(content, options)).toBe((clean ??= await decisionsOf(CLEAN)));
  });

  it.each([
    ['epoch seconds', timesAs((time) => time / 1e3)],
    ['epoch seconds with a fraction', timesAs((time) => (time / 1e3).toFixed(3))],
    ['epoch milliseconds', timesAs((time) => time)],
    ['epoch microseconds', timesAs((time) => `${time}000`)],
    ['epoch nanoseconds', timesAs((time) => `${time}000000`)],
    ['scientific times', timesAs((time) => time.toExponential().toUpperCase())],
    ["Excel's serial days", timesAs((time) => ((time + HOUR) / 86_400_000 + 25_569).toFixed(8)), BERLIN],
    ['an offset', timesAs((time) => iso(time - 3.5 * HOUR).replace('Z', '-03:30')), BERLIN],
    ['no offset', timesAs((time) => plain(time + HOUR)), BERLIN],
    ['UTC in the header', timesAs(plain).replace('timestamp', 'Time (UTC)'), BERLIN],
    ['basic ISO 8601', timesAs((time) => iso(time).replace(/[-:]/g, ''))],
    ['digits alone', timesAs((time) => iso(time).replace(/\D/g, '').slice(0, 12))],
    ['m/d/yy h:mm AM', timesAs(local('en-US', { dateStyle: 'short', timeStyle: 'short' }))],
    ['dd/mm/yyyy', timesAs(local('en-GB', {}))],
    ['month names', timesAs(local('en-US', { dateStyle: 'full', timeStyle: 'long' }))],
    ['French month names', timesAs(local('fr-FR', { dateStyle: 'medium', timeStyle: 'short' }))],
    ['RFC 2822', timesAs((time) => new Date(time - 5 * HOUR).toUTCString().replace('GMT', 'EST'))],
    ["Apache's times", timesAs((time) => `[13/Jan/2025:${plain(time + HOUR).slice(11)} +0100]`)],
    ["date's times", timesAs((time) => `Mon Jan 13 ${plain(time).slice(11)} UTC 2025`)],

    ['thousands separators', valuesAs((value) => value.toLocaleString('en-US'), 'null')],
    ['spaces between thousands', valuesAs((value) => value.toLocaleString('fr-FR'), 'N/A')],
    ["Grafana's K", valuesAs((value) => (value < 1000 ? `${value}` : `${value / 1000} K`), 'undefined')],
    ["Grafana's Mil", valuesAs((value) => `${value / 1e6} Mil`, '-')],
    ["Grafana's req/s", valuesAs((value) => (value < 1000 ? `${value} req/s` : `${value / 1000}K req/s`), 'NaN')],
    ['percent signs', valuesAs((value) => `${value}%`)],
    [
      'spaces between thousands, in Windows-1252',
      Buffer.from(
        valuesAs((value) => value.toLocaleString('de-AT')),
        'latin1',
      ),
    ],

    [
      "Grafana's long form of two series",
      file('Series,Time,Value', [...rowsAs((time) => `cpu,${iso(time)},1`), ...ROWS.map((row) => `rps,${row}`)]),
      { column: 'rps' },
    ],
    [
      'Cloud Monitoring',
      csv(
        'TimeSeries ID,projects/acme/timeSeries/1\nproject_id,acme\nservice_name,llama',
        (time, value) =>
          `Mon Jan 13 2025 ${plain(time + HOUR).slice(11)} GMT+0100 (Central European Standard Time),${value}`,
      ),
    ],
    [
      'CloudWatch',
      csv(
        'Id,m1,m2\nStatusCode,Complete,Complete\nMessages,,\nFull label,AWS/ELB a,AWS/ELB b\nLabel,Errors,RequestCount',
        (time, value) => `${plain(time).replaceAll('-', '/')},0,${value}`,
      ),
      { column: 'RequestCount' },
    ],
    [
      'Azure Monitor',
      csv(
        'Requests,\nStart Time,1/13/2025 11:00 AM\nEnd Time,1/13/2025 12:30 PM\nTime Grain,1 minute\n,\n,Requests (Sum)',
        (time, value) => `${local('en-US', {})(time).replace(',', '')},${value}`,
      ),
    ],
  ])('gives the clean trace: %s', async (_, content, options) => {
    expect((await read(content, options)).trace).toEqual(TRACE);
  });

  it('gives the decisions of the rate, if it is a log', async () => {
    const counts = Array.from({ length: 30 }, (_, t) => (t === 9 ? 0 : 20 + ((t * 7) % 11)));
    const times = counts.flatMap((count, t) =>
      Array.from({ length: count }, (_, i) => START + Math.floor((t + i / count) * MINUTE)),
    );
    const rates = await decisionsOf(
      counts.map((count, t) => `${iso(START + t * MINUTE)},${(count * 900) / 60}`).join('\n'),
    );
    const csv = `time,tokens\n${times.map((time) => `${iso(time)},900`).join('\n')}`;
    const lines = times.map((ts) => JSON.stringify({ ts, usage: { tokens: 900 } })).join('\n');
    expect(await decisionsOf(csv, { weight: 'tokens' })).toBe(rates);
    expect(await decisionsOf(lines, { weight: 'usage.tokens' })).toBe(rates);
  });

  it('has nothing to say of the clean file', async () => {
    expect(await read(CLEAN)).toEqual({ trace: TRACE, label: 'value', recorded: {}, warnings: [] });
  });

  it('is the same a byte at a time', async () => {
    expect((await read(Buffer.from(`\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le'), {}, 1)).trace).toEqual(TRACE);
  });
});
