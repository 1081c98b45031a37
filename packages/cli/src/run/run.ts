import { setMaxListeners } from 'node:events';
import { type Frame, systemClock } from '@prescale/core';
import { distinctUntilChanged, filter } from 'rxjs';
import type { Workload } from '../config/create-workload.js';
import { loadWorkloads } from '../config/load-workloads.js';
import type { Io } from '../io.js';
import { decisionLine, eventLine } from './lines.js';

export interface RunFlags {
  readonly once?: boolean;
  readonly dryRun?: boolean;
}

/** `prescale run`: each workload is a loop of its own, which waits for no other. Resolves to whether it succeeded. */
export async function run(file: string, { once, dryRun }: RunFlags, io: Io): Promise<boolean> {
  const signal = once ? undefined : io.stopSignal();
  const workloads = await loadWorkloads(file);
  for (const workload of workloads) {
    // Also for `off`, as handing control back is a write.
    if (dryRun) workload.loop.setMode('shadow');
    workload.loop.events$.subscribe((event) => io.err(eventLine(workload, event)));
    for (const message of workload.warnings) {
      io.err(eventLine(workload, { time: systemClock.now(), level: 'warning', code: 'side-signal-absent', message }));
    }
  }

  if (!signal) return (await Promise.all(workloads.map((workload) => decideOnce(workload, io)))).every(Boolean);
  // Each loop listens, and past ten listeners Node would warn of a leak.
  setMaxListeners(0, signal);
  await Promise.all(workloads.map((workload) => runUntilStopped(workload, signal, io)));
  return true;
}

async function decideOnce(workload: Workload, io: Io): Promise<boolean> {
  const frame = await workload.loop.tick();
  io.out(decisionLine(workload, frame));
  return frame.errors.length === 0;
}

function runUntilStopped(workload: Workload, signal: AbortSignal, io: Io): Promise<void> {
  workload.loop.frames$
    .pipe(
      filter(({ errors }) => !errors.some(({ code }) => code === 'aborted')),
      distinctUntilChanged((a, b) => a === b, gist),
    )
    .subscribe((frame) => io.out(decisionLine(workload, frame)));
  return workload.loop.run({ signal });
}

/** What must change for a decision to be news. Demand and forecasts move on every tick. */
function gist({ decision, outcome }: Frame): string {
  return JSON.stringify([decision?.desired, decision?.requested, decision?.wanted, decision?.limit, outcome?.status]);
}
