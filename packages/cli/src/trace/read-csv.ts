import { type LocalTime, localTime } from '@prescale/core';
import { fileError } from '../input-errors.js';
import { parseNumber, plural, quoted } from '../text/format.js';
import { type CsvRecord, csvRecords } from './csv-records.js';
import { parseTime, TIME_HINT } from './parse-time.js';
import type { Row } from './row.js';

/**
 * Streams a file of `timestamp,value`, with or without a header. Further columns that a header names are side
 * signals. Whatever it is not sure of, it refuses.
 */
export async function* readCsv(file: string, timezone: string): AsyncGenerator<Row> {
  const zone = localTime(timezone);
  let sides: readonly string[] | undefined;
  for await (const record of csvRecords(file)) {
    const isNames = !sides && isHeader(record);
    sides ??= isNames ? sideNames(file, record) : [];
    requireColumns(file, record, sides);
    if (!isNames) yield toRow(file, record, sides, zone);
  }
}

// A first row with a faulty time or value must not pass for a header, and be lost.
function isHeader({ cells: [time = '', value = ''] }: CsvRecord): boolean {
  return !/\d\d/.test(time) && Number.isNaN(parseNumber(value));
}

function sideNames(file: string, { cells, line }: CsvRecord): string[] {
  const names = cells.slice(2, cells.findLastIndex(Boolean) + 1);
  for (const [i, name] of names.entries()) {
    const refuse = (problem: string): Error => fileError(file, line, `column ${i + 3} ${problem}`);
    if (name === '') throw refuse('has no name. Columns after timestamp,value are side signals, and each needs one');
    if (names.indexOf(name) < i) throw refuse(`repeats the name ${quoted(name)}. Each side signal needs its own`);
    // Otherwise another column would silently be taken for the demand.
    if (/^(value|demand|timestamp)$/i.test(name)) {
      throw refuse(`is named ${quoted(name)}. The order must be timestamp,value and then any side signals`);
    }
  }
  return names;
}

function requireColumns(file: string, { cells, line }: CsvRecord, sides: readonly string[]): void {
  const columns = 2 + sides.length;
  if (cells.length >= columns && !cells.slice(columns).some(Boolean)) return;
  const found = `${quoted(cells.join(','))} has ${plural(cells.length, 'column')}`;
  if (sides.length > 0) throw fileError(file, line, `${found}. A row must have ${columns}, as the header has`);
  const further = cells.length > 2 ? '. Side signals may follow if a header names them' : '';
  throw fileError(file, line, `${found}. A row must have two, with a comma between them: timestamp,value${further}`);
}

function toRow(file: string, { cells, line }: CsvRecord, sides: readonly string[], zone: LocalTime): Row {
  const [timeText = ''] = cells;
  const time = parseTime(timeText, zone);
  if (Number.isNaN(time)) throw fileError(file, line, `the timestamp must be ${TIME_HINT}, not ${quoted(timeText)}`);

  const numberIn = (column: number): number => {
    const text = cells[column]!;
    if (/^(nan)?$/i.test(text)) return NaN;
    const value = parseNumber(text);
    // Histories are kept in 32 bits.
    if (value >= 0 && Number.isFinite(Math.fround(value))) return value;
    const what = column === 1 ? 'the value' : `the side signal ${quoted(sides[column - 2]!)}`;
    const valid = 'a plain number of 0 or more, such as 1234.5, or empty for a gap';
    throw fileError(file, line, `${what} must be ${valid}, not ${quoted(text)}`);
  };
  const row = { time, value: numberIn(1), line };
  return sides.length === 0
    ? row
    : { ...row, sides: Object.fromEntries(sides.map((name, i) => [name, numberIn(i + 2)])) };
}
