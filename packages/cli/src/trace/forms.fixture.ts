import { gzipSync } from 'node:zlib';
import type { ReadingOptions } from './options.js';
import { CLEAN, csv, file, iso, matrix, plain, ROWS, rowsAs, series, VALUES } from './reading.fixture.js';

const HOUR = 3_600_000;
const timesAs = (spell: (time: number, t: number) => string | number) =>
  csv('timestamp,value', (time, value, t) => `"${spell(time, t)}",${value}`);
const valuesAs = (spell: (value: number) => string, gap = '') =>
  csv(
    '"Time","sum(rate(x{a=""b"",c=""d""}[2m]))"',
    (time, value) => `${plain(time)},"${value ? spell(Number(value)) : gap}"`,
  );
const local = (locale: string, options: Intl.DateTimeFormatOptions) => (time: number) =>
  new Date(time).toLocaleString(locale, { timeZone: 'UTC', ...options });
const german = (value: string) => value && Number(value).toLocaleString('de-DE');
const shuffled = (rows: string[]) => rows.map((_, i) => rows[(i * 37) % rows.length]);
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const EXCEL = csv('Zeit;Aufträge', (time, value) => `${local('de-DE', {})(time)};${german(value)}`);
const answer = (...all: object[]) => JSON.stringify(matrix(...all));
const HALVES = VALUES.map((value) => value / 2);
const SAMPLES = series({}).values;
const BERLIN = { timezone: 'Europe/Berlin' };

/** The clean file, as people and programs save it. */
export const FORMS: [name: string, content: string | Uint8Array, options?: ReadingOptions][] = [
  ['gzip', gzipSync(CLEAN)],
  ['a byte-order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['mixed line ends', CLEAN.replace('\n', '\r\n')],
  ['UTF-16 with tabs', utf16(`\uFEFF${CLEAN.replaceAll(',', '\t')}`)],
  ['big-endian UTF-16', utf16(`\uFEFF${CLEAN}`).swap16()],
  ['UTF-16 in gzip', gzipSync(utf16(`\uFEFF${CLEAN}`))],
  ['semicolons', CLEAN.replaceAll(',', ';')],
  ['German Excel in Windows-1252', Buffer.from(EXCEL, 'latin1'), { column: 'Aufträge' }],
  ['a sep= line', `sep=|\n${CLEAN.replaceAll(',', '|')}`],
  ['titles and comments', `Traffic, "prod\nExported,2025-02-01\n\n# a comment\n${CLEAN}`],
  ['a date as its title', `2025-02-01,\n${CLEAN}`],
  ['a totals row and a footer', `${CLEAN}Total,123456\n\nExported on 2025-02-01 10:00\n`],
  ['a header that comes again', file('timestamp,value', ROWS.toSpliced(50, 0, 'timestamp,value'))],
  ['no header', ROWS.join('\n')],
  ['a title and no header', `Traffic\n${ROWS.join('\n')}`],
  ["pandas' index", csv(',timestamp,requests', (time, value, t) => `${t},${plain(time)}+00:00,${value}`)],
  ["pandas' series", file(',0', ROWS)],
  ['an index and no header', rowsAs((time, value, t) => `${t},${iso(time)},${value}`).join('\n')],
  ["R's row names", csv('"time","n"', (time, value, t) => `"${t + 1}",${iso(time)},${value || 'NA'}`)],
  ['the value first', csv('value,timestamp', (time, value) => `${value},${iso(time)}`)],
  ['a column of notes', csv('time,rps,why', (time, value, t) => `${iso(time)},${value},${t % 9 ? '' : '"a,\nb"'}`)],
  ['empty rows and trailing commas', `\n${CLEAN.replaceAll('\n', ',\n\n ,\n')}`],
  ['quotes and padding', CLEAN.replace(/^(.*),(.*)$/gm, ' "$1", "$2" ')],
  ['an absent row for a gap', file('timestamp,value', ROWS.toSpliced(40, 1))],
  ['newest first', file('timestamp,value', ROWS.toReversed())],
  ['no order', file('time,rps', shuffled(ROWS))],
  ['each row twice', CLEAN.replace(/^2.*\n/gm, '$&$&')],
  ['uneven times', timesAs((time, t) => iso(time + (((t * 7919) % 6001) - 3000))).replace('value', 'rps')],
  ['times that are always a little late', timesAs((time, t) => iso(time + (t % 3) * 1000))],
  ['a date and a time column', csv('Date,Time,Load', (time, value) => `${plain(time).replace(' ', ',')},${value}`)],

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
  ["Grafana's series joined by time", csv('"Time","a","b"', (time, value) => `${time},7,${value}`), { column: 'b' }],
  ["Grafana's long form", csv('Series;Time;Value', (time, value) => `rps;${iso(time)};${value || 'null'}`)],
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

  ['a Prometheus range query', answer(series({}))],
  ['a pretty-printed one', JSON.stringify(matrix(series({ __name__: 'rps' })), null, 2)],
  ['one of several series', answer(series({ pod: 'a' }, [1, 2]), series({ pod: 'b' })), { column: 'pod="b"' }],
  ['the sum of two series', answer(series({ pod: 'x' }, HALVES), series({ pod: 'y' }, HALVES)), { column: 'x+y' }],
  ['two answers in one file', [SAMPLES.slice(0, 50), SAMPLES.slice(50)].map((values) => answer({ values })).join('\n')],
  ['JSON Lines of samples', rowsAs((time, value) => `{"at":{"ms":${time}},"rps":${value || null}}`).join('\n')],
  [
    'a JSON list of samples',
    `[${rowsAs((time, value) => `{"time":"${iso(time)}","value":${value || null}}`).join(',\n')}]`,
  ],
];
