import { readConfig } from '../config/read-config.js';
import type { Io } from '../io.js';
import { isoTime } from '../text/format.js';
import { rowsOf } from '../trace/read-snapshot.js';
import type { Row } from '../trace/row.js';
import { readObserved, requireOneOf } from './observed.js';

export interface ExportFlags {
  readonly demand?: string;
  readonly state?: string;
}

/** `prescale export`: prints the demand in a workload's snapshot, as the CSV that `backtest` and `train` read. */
export async function exportDemand(file: string, workload: string, flags: ExportFlags, io: Io): Promise<void> {
  const configuration = await readConfig(file);
  const demands = await readObserved(file, configuration, workload, flags.state, (text) =>
    io.err(`warning: ${text}\n`),
  );
  const names = Object.keys(demands);
  const chosen = flags.demand ?? (names.length === 1 ? names[0] : undefined);
  requireOneOf('--demand', chosen, names);
  const demand = demands[chosen!]!;
  const header = ['timestamp', 'value', ...Object.keys(demand.sides).map(toColumnName)];
  io.out([header, ...rowsOf(demand).map(toCells)].map((cells) => `${cells.join(',')}\n`).join(''));
}

const toColumnName = (name: string): string => (/^[\w.-]+$/.test(name) ? name : `"${name.replaceAll('"', '""')}"`);

function toCells({ time, value, sides = {} }: Row): string[] {
  return [isoTime(time), ...[value, ...Object.values(sides)].map((one) => (Number.isNaN(one) ? '' : `${one}`))];
}
