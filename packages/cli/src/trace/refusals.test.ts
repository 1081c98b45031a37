import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { minutesCsv } from '../cli.fixture.js';
import { toReadingOptions } from './options.js';
import { readTrace } from './read-trace.js';
import { CLEAN, csv, iso, matrix, refused, series, START } from './reading.fixture.js';

/** The message for a stream that never ends. */
async function endless(start, chunkAt) {
  async function* stdin() {
    yield Buffer.from(start);
    for (let i = 0; ; i++) yield Buffer.from(chunkAt(i));
  }
  return readTrace('-', {}, { warn() {}, stdin: stdin() }).catch(({ message }) => message);
}

describe('a file that cannot be read rightly', () => {
  it.each([
    ['', /it has no rows of data/],
    ['timestamp,value\n', /it has no rows of data/],
    [minutesCsv([1]), /it has 1 row\./],
    [minutesCsv(['', '']), /it has no values/],
    [minutesCsv([1, '1,234', 1]), /line 3: .* has 3 cells, not 2/],
    [minutesCsv([1, -1]), /line 3: the value must be 0 or more/],
    [minutesCsv([1, '0x10']), /line 3: the value must be a number/],
    [minutesCsv([1, '2 lakh']), /line 3: the value must be a number/],
    [minutesCsv(['1 req/s', '2 req/min']), /line 3: the value must be in req\/s throughout/],
    [minutesCsv([1, '1e99']), /line 3: the value is too large/],
    [minutesCsv([1, 2, '"3', 4]), /line 4: a quote is out of place/],
    ['t,value\n5,1\n65,2', /line 2: "5,1" has no time in it/],
    [CLEAN.replaceAll('Z', ' IST'), /line 2: the zone in .* Give --timezone/],
    [csv('t,value', (time) => `${time.toExponential(5)},1`), /have lost their last digits/],
    [`${CLEAN}timestamp,cpu\n`, /line 92: a second table starts here/],
    [`${CLEAN}1970-01-01T00:00:00Z,1`, /line 92: 1970-01-01T00:00:00Z is 20,101 days from the other rows/],
    [`${CLEAN}0,1`, /line 92: 1970-01-01T00:00:00Z is/],
    [`${CLEAN}2099-01-01T00:00:00Z,1`, /line 92: 2099-.* A trace may have 2,000,000 steps and span 2,000 days/],
    [`${CLEAN}2024-01-13T00:00:00Z,1`, /line 92: 2024-01-13T00:00:00Z is 366 days from the other rows/],
    ['1970-01-01,1\n2025-01-01,1\n2025-01-02,1', /line 1: 1970-01-01T00:00:00Z is/],
    ['2025-01-01,1\n2025-01-08,1', /line 1: the rows are 7d apart\. The step must be from 1s to 1d/],
    [Buffer.from(Array.from({ length: 999 }, (_, i) => (i * i + 7) % 251)), /must be text in UTF-8/],
    ['PK\u0003\u0004', /Save a workbook as CSV/],
    [Buffer.from(CLEAN, 'utf16le'), /UTF-16 with a byte-order mark/],
    ['<html>\n<p>Log in</p>', /it is HTML/],
    [gzipSync(CLEAN).subarray(0, 200), /its gzip is damaged or cut short/],
    [
      gzipSync(Buffer.concat([Buffer.from(CLEAN), Buffer.alloc(2 ** 25, `${' '.repeat(99_999)}\n`)])),
      /its gzip unpacks to over 600 times/,
    ],
    [`HTTP/1.1 200 OK\n\n${JSON.stringify(matrix())}`, /line 3: JSON starts here/],
    [JSON.stringify(matrix()), /it holds no series/],
    [JSON.stringify(matrix(series({}))).slice(0, -9), /its JSON is damaged or cut short/],
    [JSON.stringify(matrix(series({ pod: 'a' }), series({ pod: 'b' }))), /pod=.*pod=.* Name it with --column/],
    ['{"status":"error","errorType":"bad_data","error":"parse error"}', /an error from Prometheus: "parse error"/],
    ['{"data":{"resultType":"vector","result":[]}}', /one instant, not a history/],
  ])('is refused with its cause (%#)', async (content, expected) => {
    expect(await refused(content)).toMatch(expected);
  });

  it('is refused without waiting for its end', async () => {
    const requests = (i) => Array.from({ length: 999 }, (_, j) => `${iso(START + (999 * i + j) * 7)}\n`).join('');
    expect(await endless('time\n1970-01-01T00:00:00Z\n', requests)).toMatch(/line 2: 1970-01-01T00:00:00Z is/);
    expect(await endless(CLEAN, () => ','.repeat(65_536))).toMatch(/line 92: it is too long/);
    expect(await endless(CLEAN, () => '9 junk,1\n'.repeat(999))).toMatch(/line 92: .* too many to leave out/);
    expect(await endless('{"data":"', () => 'a'.repeat(2 ** 20))).toMatch(/it is too large/);
  });
});

describe('the reading flags', () => {
  it('are checked by name', () => {
    expect(toReadingOptions({ decimal: ',', sideColumn: ['a'], json: true })).toEqual({
      decimal: 'comma',
      sideColumn: ['a'],
    });
    expect(() => toReadingOptions({ gaps: 'none' })).toThrow('--gaps must be one of missing, zero');
    expect(() => toReadingOptions({ step: '60' })).toThrow(/^--step must be/);
  });
});
