import { type Frame, systemClock } from '@prescale/core';
import { distinctUntilChanged, filter } from 'rxjs';
import { loadConfig } from '../config/load-config.js';
import type { Io } from '../io.js';
import { decisionLine, eventLine } from './lines.js';

export interface RunFlags {
  readonly once?: boolean;
  readonly dryRun?: boolean;
}

/** `prescale run`. Resolves to whether it succeeded. */
export async function run(file: string, { once, dryRun }: RunFlags, io: Io): Promise<boolean> {
  const signal = once ? undefined : io.stopSignal();
  const { controller, warnings } = await loadConfig(file);
  for (const member of controller.members) {
    // Also for `off`, as handing control back is a write.
    if (dryRun) member.loop.setMode('shadow');
    member.loop.events$.subscribe((event) => io.err(eventLine(member, event)));
    for (const message of warnings.get(member.name) ?? []) {
      io.err(eventLine(member, { time: systemClock.now(), level: 'warning', code: 'side-signal-absent', message }));
    }
    member.loop.frames$
      .pipe(
        filter(({ errors }) => !errors.some(({ code }) => code === 'aborted')),
        distinctUntilChanged((a, b) => a === b, gist),
      )
      .subscribe((frame) => io.out(decisionLine(member, frame)));
  }

  if (!signal) return Object.values(await controller.tick()).every(({ errors }) => errors.length === 0);
  await controller.run({ signal });
  return true;
}

/** What must change for a decision to be news. Demand and forecasts move on every tick. */
function gist({ decision, outcome }: Frame): string {
  return JSON.stringify([decision?.desired, decision?.requested, decision?.wanted, decision?.limit, outcome?.status]);
}
