import { chooseName } from '../choose-name.js';
import { readConfig } from '../config/read-config.js';
import type { Io } from '../io.js';
import { readObserved } from '../live/read-observed.js';
import { toCsvText } from '../text/csv-text.js';
import { createFeedback } from '../text/feedback.js';
import { cellsOf } from '../trace/observed.js';

export interface ExportFlags {
  readonly workload?: string;
  readonly demand?: string;
  readonly state?: string;
}

/** `prescale export`: prints the demand in a workload's snapshot, as the CSV that `backtest` and `train` read. */
export async function exportDemand(file: string, flags: ExportFlags, io: Io): Promise<void> {
  const configuration = await readConfig(file);
  // One that is named need not be in the file any more.
  const workload = flags.workload ?? chooseName('--workload', undefined, [...configuration.workloads.keys()]);
  const demands = await readObserved(file, configuration, workload, flags.state, createFeedback(io).warn);
  const { names, rows } = cellsOf(demands[chooseName('--demand', flags.demand, Object.keys(demands))]!);
  io.out([names.map(toCsvText), ...rows].map((cells) => `${cells.join(',')}\n`).join(''));
}
