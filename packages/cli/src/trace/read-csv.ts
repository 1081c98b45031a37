import { type LocalTime, localTime } from '@prescale/core';
import { fileError } from '../input-errors.js';
import { parseNumber, plural, quoted } from '../text/format.js';
import { type CsvRecord, csvRecords } from './csv-records.js';
import { parseTime, TIME_HINT } from './parse-time.js';
import type { Row } from './row.js';

/** Streams a file of `timestamp,value`, with or without a header. Whatever it is not sure of, it refuses. */
export async function* readCsv(file: string, timezone: string): AsyncGenerator<Row> {
  const zone = localTime(timezone);
  let isFirst = true;
  for await (const record of csvRecords(file)) {
    requireTwoColumns(file, record);
    if (!(isFirst && isHeader(record))) yield toRow(file, record, zone);
    isFirst = false;
  }
}

function requireTwoColumns(file: string, { cells, line }: CsvRecord): void {
  if (cells.length >= 2 && !cells.slice(2).some(Boolean)) return;
  const found = `${quoted(cells.join(','))} has ${plural(cells.length, 'column')}`;
  throw fileError(file, line, `${found}. A row must have two, with a comma between them: timestamp,value`);
}

// A first row with a faulty time or value must not pass for a header, and be lost.
function isHeader({ cells: [time = '', value = ''] }: CsvRecord): boolean {
  return !/\d\d/.test(time) && Number.isNaN(parseNumber(value));
}

function toRow(file: string, { cells: [timeText = '', valueText = ''], line }: CsvRecord, zone: LocalTime): Row {
  const time = parseTime(timeText, zone);
  if (Number.isNaN(time)) throw fileError(file, line, `the timestamp must be ${TIME_HINT}, not ${quoted(timeText)}`);
  if (/^(nan)?$/i.test(valueText)) return { time, value: NaN, line };

  const value = parseNumber(valueText);
  // Histories are kept in 32 bits.
  if (value >= 0 && Number.isFinite(Math.fround(value))) return { time, value, line };
  const valid = 'a plain number of 0 or more, such as 1234.5, or empty for a gap';
  throw fileError(file, line, `the value must be ${valid}, not ${quoted(valueText)}`);
}
