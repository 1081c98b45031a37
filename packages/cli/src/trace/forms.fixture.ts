import { gzipSync } from 'node:zlib';
import type { ReadingOptions } from './options.js';
import { CLEAN, csv, file, iso, matrix, plain, ROWS, rowsAs, series, VALUES } from './reading.fixture.js';

export const timesAs = (spell: (time: number, t: number) => string | number) =>
  csv('timestamp,value', (time, value, t) => `"${spell(time, t)}",${value}`);
export const local = (locale: string, options: Intl.DateTimeFormatOptions) => (time: number) =>
  new Date(time).toLocaleString(locale, { timeZone: 'UTC', ...options });
const german = (value: string) => value && Number(value).toLocaleString('de-DE');
const shuffled = (rows: string[]) => rows.map((_, i) => rows[(i * 37) % rows.length]);
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const EXCEL = csv('Zeit;Aufträge', (time, value) => `${local('de-DE', {})(time)};${german(value)}`);
const answer = (...all: object[]) => JSON.stringify(matrix(...all));
const HALVES = VALUES.map((value) => value / 2);
const RECORDS = rowsAs((time, value) => `{"time":"${iso(time)}","value":${value || null}}`);
const SAMPLES = series({}).values;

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

  ["Grafana's series joined by time", csv('"Time","a","b"', (time, value) => `${time},7,${value}`), { column: 'b' }],
  ["Grafana's long form", csv('Series;Time;Value', (time, value) => `rps;${iso(time)};${value || 'null'}`)],

  ['a Prometheus range query', answer(series({}))],
  ['a pretty-printed one', JSON.stringify(matrix(series({ __name__: 'rps' })), null, 2)],
  ['one of several series', answer(series({ pod: 'a' }, [1, 2]), series({ pod: 'b' })), { column: 'pod="b"' }],
  ['the sum of two series', answer(series({ pod: 'x' }, HALVES), series({ pod: 'y' }, HALVES)), { column: 'x+y' }],
  ['two answers in one file', [SAMPLES.slice(0, 50), SAMPLES.slice(50)].map((values) => answer({ values })).join('\n')],
  ['JSON Lines of samples', rowsAs((time, value) => `{"at":{"ms":${time}},"rps":${value || null}}`).join('\n')],
  ['a JSON list of samples', `[${RECORDS.join(',\n')}]`],
];
