import { liftHolds } from '@prescale/backends/kubernetes';
import { MINUTE_MS, type Mode, systemClock, toPrescaleError } from '@prescale/core';
import type { ControllerSpec } from '@prescale/core/controller';
import type { Configuration } from '../config/read-config.js';
import { hpasOf } from '../config/with-discovered.js';
import type { Log } from './log.js';

const mayWrite = (mode: Mode | undefined): boolean => mode !== 'shadow' && mode !== 'paused';

/**
 * Lifts the hold of each HPA whose workload has left the file, or has a fault and no good settings. With no loop to
 * do that, the HPA would never scale down again. `scaled` has all that runs now, discovered workloads too.
 */
export async function freeUnattended(
  now: Configuration,
  before: Configuration | undefined,
  scaled: ControllerSpec,
  log: Log,
): Promise<void> {
  if (!mayWrite(now.mode)) return;
  const writtenMode = (name?: string) => now.written.workloads.find((one) => one?.name === name)?.mode;
  const faulty = now.refused.filter(({ name }) => mayWrite(writtenMode(name)));
  const earlier = before?.config.workloads.filter(({ mode }) => mode !== 'shadow' && before.mode !== 'shadow') ?? [];
  const attended = new Set([
    ...hpasOf(now.config.workloads).map(({ namespace, name }) => `${namespace}/${name}`),
    ...scaled.workloads.slice(now.config.workloads.length).map(({ name }) => name),
  ]);

  for (const { namespace, name } of hpasOf([...faulty, ...earlier])) {
    if (attended.has(`${namespace}/${name}`)) continue;
    const context = { now: systemClock.now(), signal: AbortSignal.timeout(MINUTE_MS), emit: log.emit };
    await liftHolds({ namespace, name }, context).catch((thrown: unknown) => {
      const { code, message: cause } = toPrescaleError(thrown);
      const message = `No workload scales HPA ${namespace}/${name}, and if it is held it cannot scale down: ${cause}`;
      log.say({ level: 'warning', code: 'not-handed-back', message, data: { error: code } });
    });
  }
}
