// Reads one generated file from a stream, and prints what that took. It has a process of its own, as the peak of
// memory never falls again.
import { Readable } from 'node:stream';
import { readTrace } from '../packages/cli/src/trace/read-trace.js';
import { cpuMs, peakMb } from './measure.js';

const START = Date.UTC(2025, 0, 1);
const LOG_SPAN_MS = 60 * 86_400_000;
const BATCH = 1000;

const iso = (time: number): string => new Date(time).toISOString();
const arrival = (row: number, rows: number): string => iso(START + (row * LOG_SPAN_MS) / rows);
const tokens = (row: number): number => (row * 7919) % 2000;

const FORMS = {
  series: { header: 'timestamp,value\n', row: (row: number) => `${iso(START + row * 60_000)},${tokens(row) / 8}\n` },
  csvLog: {
    header: 'time,status,tokens\n',
    row: (row: number, rows: number) => `${arrival(row, rows)},200,${tokens(row)}\n`,
  },
  jsonLog: {
    header: '',
    row: (row: number, rows: number) => `{"time":"${arrival(row, rows)}","status":200,"tokens":${tokens(row)}}\n`,
  },
};
export type Form = keyof typeof FORMS;

const [form, rows] = [process.argv[2] as Form, Number(process.argv[3])];
let writingMs = 0;

function* chunks(): Generator<Buffer> {
  yield Buffer.from(FORMS[form].header);
  for (let from = 0; from < rows; from += BATCH) {
    const before = cpuMs();
    const lines = Array.from({ length: Math.min(BATCH, rows - from) }, (_, i) => FORMS[form].row(from + i, rows));
    const chunk = Buffer.from(lines.join(''));
    writingMs += cpuMs() - before;
    yield chunk;
  }
}

const before = cpuMs();
const options = form === 'series' ? {} : { weight: 'tokens' };
const { trace } = await readTrace('-', options, { warn() {}, stdin: Readable.from(chunks()) });
console.log(JSON.stringify({ ms: cpuMs() - before - writingMs, mb: peakMb(), steps: trace.values.length }));
