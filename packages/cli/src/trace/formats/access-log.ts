import { type Lines, rowsOfLines } from './lines.js';
import type { Table } from './table.js';

/** `[time] "GET /path HTTP/1.1" 200 512`, which Apache, nginx and those who follow them have in the middle of a line. */
export const ACCESS_LINE = /\[([^[\]]{19,40})\] "(?:([A-Z]+) ([^ ?"]+)(?![^ ?"]))?(?:[^"\\]|\\.)*" (\d{3}|-) (\S+)/;

export function accessLogTable(text: AsyncIterable<Lines>): Table {
  const rows = rowsOfLines(text, (line) => ACCESS_LINE.exec(line)?.slice(1), 'it is not a line of an access log');
  return { names: ['time', 'method', 'path', 'status', 'bytes'], kind: 'requests', rows };
}
