import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePorts, runProgram, startInScope, startProgram } from './process.fixture.js';

export const PROMETHEUS_PROGRAMS = ['prometheus', 'promtool'];

export interface Backfill {
  /** A name with any labels, such as `load{pod="a"}`. */
  series: string;
  from: number;
  to: number;
  stepMs: number;
  /** `undefined` leaves a gap. */
  valueAt(time: number): number | string | undefined;
}

/** A real Prometheus that holds `backfills`, and scrapes only what `config` names. Samples may lie in the future. */
export function startPrometheus(backfills: Backfill[], config: object = { global: {} }) {
  return startInScope(async ({ folder, keep }) => {
    writeFileSync(join(folder, 'samples.txt'), `${backfills.map(toOpenMetrics).join('')}# EOF\n`);
    writeFileSync(join(folder, 'prometheus.yml'), JSON.stringify(config));
    // With the default of two hours, a month takes hundreds of blocks and passes over the file.
    const backfill = 'tsdb create-blocks-from --max-block-duration=1000h openmetrics samples.txt data';
    runProgram('promtool', backfill.split(' '), folder);

    const [port] = await freePorts(1);
    const url = `http://127.0.0.1:${port}`;
    const flags = [
      '--config.file=prometheus.yml',
      '--storage.tsdb.path=data',
      '--storage.tsdb.retention.time=10y',
      `--web.listen-address=127.0.0.1:${port}`,
    ];
    const server = keep(startProgram('prometheus', flags, { cwd: folder }));
    await server.until(async () => (await fetch(`${url}/-/ready`)).ok);
    return { url };
  });
}

function toOpenMetrics({ series, from, to, stepMs, valueAt }: Backfill) {
  let text = '';
  for (let time = from; time <= to; time += stepMs) {
    const value = valueAt(time);
    if (value !== undefined) text += `${series} ${value} ${time / 1000}\n`;
  }
  return text;
}
