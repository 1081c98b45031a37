import { describe, expect, it } from 'vitest';
import { minutesCsv, tempFile } from '../cli.fixture.js';
import { readCsv } from './read-csv.js';
import { toTrace } from './to-trace.js';

const START = Date.UTC(2025, 0, 1);
const CLEAN = minutesCsv([1, 2.5, '', 0, 5]);
const [HEADER, ...ROWS] = CLEAN.trim().split('\n');
const respell = (spell) => CLEAN.replace(/^\d[^,]*/gm, (iso) => spell(Date.parse(iso), iso));
const withColumns = (names, rows) => minutesCsv(rows).replace('value', `value,${names}`);

function read(content, timezone = 'UTC') {
  const file = tempFile('trace.csv', content);
  return toTrace(file, readCsv(file, timezone));
}

describe('a CSV trace', () => {
  it.each([
    ['that is clean', CLEAN],
    ['with a byte-order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
    ['with mixed line ends', CLEAN.replace('\n', '\r\n')],
    ['with quotes and spaces', CLEAN.replace(/^(.*),(.*)$/gm, '"$1", "$2"')],
    ['with blank rows and trailing commas', `\n${CLEAN.replaceAll('\n', ',\n\n ,\n')}`],
    ['with no header', ROWS.join('\n')],
    ['with other names', ['Time,p95', ...ROWS].join('\n')],
    ['newest first', [HEADER, ...ROWS.toReversed()].join('\n')],
    ['with a row left out', [HEADER, ...ROWS.toSpliced(2, 1)].join('\n')],
    ['with NaN for a gap', minutesCsv([1, '25e-1', 'NaN', 0, 5])],
    ['in epoch seconds', respell((time) => time / 1000)],
    ['in epoch milliseconds', respell((time) => time)],
    ['with no offset', respell((_, iso) => iso.slice(0, 16).replace('T', ' '))],
    ['with an offset', respell((time) => new Date(time - 3.5 * 3600_000).toISOString().replace('Z', '-03:30'))],
  ])('is read %s', async (_, content) => {
    expect(await read(content)).toEqual({ start: START, stepMs: 60_000, values: Float64Array.of(1, 2.5, NaN, 0, 5) });
  });

  it('has side signals in the further columns that its header names', async () => {
    const { values, sides } = await read(withColumns('cpu,p95 latency,', ['1,5,', '2,,0.25,']));
    expect(values).toEqual(Float64Array.of(1, 2));
    expect(sides).toEqual({ cpu: Float64Array.of(5, NaN), 'p95 latency': Float64Array.of(NaN, 0.25) });
  });

  it('has times with no offset in the time zone, through a change of the clocks', async () => {
    const trace = await read('2025-03-30 01:00,1\n2025-03-30 03:00,2\n2025-03-30T02:00Z,3', 'Europe/Berlin');
    expect(trace).toEqual({ start: Date.UTC(2025, 2, 30), stepMs: 3600_000, values: Float64Array.of(1, 2, 3) });
  });

  it.each([
    ['', /it has 0 rows/],
    [minutesCsv([1]), /it has 1 row\./],
    [minutesCsv(['', '']), /it has no values/],
    [CLEAN.replaceAll(',', ';'), /line 1: "timestamp;value" has 1 column\. A row must have two/],
    [minutesCsv([1, '1,234']), /line 3: .* has 3 columns/],
    [minutesCsv([1, '"1,234"']), /line 3: the value must be a plain number .* not "1,234"/],
    [withColumns('cpu', ['1,2', '1']), /line 3: .* has 2 columns\. A row must have 3/],
    [withColumns('cpu', ['1,2', '1,234,2']), /line 3: .* has 4 columns/],
    [withColumns('cpu', ['1,2', '1,40%']), /line 3: the side signal "cpu" must be a plain number/],
    [withColumns('cpu,cpu', ['1,2,3']), /line 1: column 4 repeats the name "cpu"/],
    [withColumns(',cpu', ['1,2,3']), /line 1: column 3 has no name/],
    [minutesCsv(['1,2']).replace('value', 'cpu,value'), /line 1: column 3 is named "value"\. The order must be/],
    [minutesCsv([1, -1]), /line 3: the value must be/],
    [minutesCsv([1, '0x10']), /line 3: the value must be/],
    [minutesCsv([1, '1e99']), /line 3: the value must be/],
    [minutesCsv([1, 2, '"3', 4]), /line 4: .*a quote is out of place/],
    [['2024-12-31T23:59Z,oops', ...ROWS].join('\n'), /line 1: the value must be/],
    [['yesterday,4', ...ROWS].join('\n'), /line 1: the timestamp must be/],
    [`${CLEAN}01/02/2025 00:05,1`, /line 7: the timestamp must be ISO 8601/],
    [`${CLEAN}2025-02-30T00:00Z,1`, /line 7: the timestamp must be/],
    [`${CLEAN}45658.25,1`, /line 7: the timestamp must be/],
    [`${CLEAN}${ROWS[1]}`, /line 7: 2025-01-01T00:01:00Z is also on line 3/],
    [`${CLEAN}2024-12-31T23:59:30Z,1`, /line 7: 2024-12-31T23:59:30Z falls between two steps/],
    [`${CLEAN}1970-01-01T00:00:00Z,1`, /line 7: 1970-01-01T00:00:00Z is 20,089 days from the other rows/],
    [`${CLEAN}2052-01-01T00:00:00Z,1`, /line 7: 2052-.* A trace may have 2,000,000 steps and span 2,000 days/],
    ['1970-01-01,1\n2025-01-01,1\n2025-01-02,1', /line 1: 1970-01-01T00:00:00Z is/],
    ['2025-01-01,1\n2025-01-08,1', /line 1: the rows are 7d apart\. The step must be from 1s to 1d/],
  ])('is refused by line where it could be misread (%#)', async (content, expected) => {
    await expect(read(content)).rejects.toMatchObject({
      code: 'invalid-input',
      message: expect.stringMatching(expected),
    });
  });
});
