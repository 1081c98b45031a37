import { fileStore } from '@prescale/backends/file';
import { checkOptions, type Notice, PrescaleError, snapshotKey, systemClock } from '@prescale/core';
import { readConfig } from '../config/read-config.js';
import type { Io } from '../io.js';
import { chosenStore, defaultFolder } from '../run/state.js';
import { isoTime } from '../text/format.js';
import { demandsIn, rowsOf } from '../trace/read-snapshot.js';
import type { Row } from '../trace/row.js';

export interface ExportFlags {
  readonly demand?: string;
  readonly state?: string;
}

const TIMEOUT_MS = 30_000;

/** `prescale export`: prints the demand in a workload's snapshot, as the CSV that `backtest` and `train` read. */
export async function exportDemand(file: string, workload: string, flags: ExportFlags, io: Io): Promise<void> {
  const configuration = await readConfig(file);
  const store = chosenStore(flags.state, configuration) ?? fileStore({ folder: defaultFolder(file) });
  const emit = ({ message }: Notice): void => io.err(`warning: ${configuration.secrets.conceal(message)}\n`);
  const load = (key: string): Promise<Uint8Array | undefined> =>
    store.load(key, { now: systemClock.now(), signal: AbortSignal.timeout(TIMEOUT_MS), emit });
  // A workload that has left the file may still have a snapshot, so the store is asked first.
  const bytes = await load(workload);
  if (!bytes) {
    requireOneOf('the workload', workload, [...configuration.workloads.keys()]);
    const remedy = 'prescale run saves one at its first tick. If it was given --state, give that here too';
    throw new PrescaleError('invalid-input', `${workload} has no snapshot. ${remedy}`);
  }

  const key = snapshotKey(workload, bytes);
  const own = key === workload ? undefined : await load(key);
  const demands = demandsIn(own ?? bytes, `the snapshot of ${workload}`);
  const names = Object.keys(demands);
  const chosen = flags.demand ?? (names.length === 1 ? names[0] : undefined);
  requireOneOf('--demand', chosen, names);
  const demand = demands[chosen!]!;
  const header = ['timestamp', 'value', ...Object.keys(demand.sides).map(toColumnName)];
  io.out([header, ...rowsOf(demand).map(toCells)].map((cells) => `${cells.join(',')}\n`).join(''));
}

function requireOneOf(what: string, value: string | undefined, names: readonly string[]): void {
  checkOptions({ type: 'object', required: [what], properties: { [what]: { enum: names } } }, { [what]: value });
}

const toColumnName = (name: string): string => (/^[\w.-]+$/.test(name) ? name : `"${name.replaceAll('"', '""')}"`);

function toCells({ time, value, sides = {} }: Row): string[] {
  return [isoTime(time), ...[value, ...Object.values(sides)].map((one) => (Number.isNaN(one) ? '' : `${one}`))];
}
