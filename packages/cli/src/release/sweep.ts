import { liftHolds } from '@prescale/backends/kubernetes';
import { type Context, systemClock, toPrescaleError } from '@prescale/core';
import type { Configuration } from '../config/read-config.js';
import { hpasOf } from '../config/with-discovered.js';

/**
 * Lifts every hold that is left in the file's namespaces, and names each floor that is. These are of workloads that are
 * paused, in shadow mode or no longer listed. A held HPA would never scale down again.
 */
export async function sweepHpas(
  { config, refused }: Configuration,
  { signal, emit }: Pick<Context, 'signal' | 'emit'>,
): Promise<void> {
  const listed = hpasOf([...config.workloads, ...refused]).map(({ namespace }) => namespace);
  for (const namespace of new Set([...listed, ...(config.discovery?.namespaces ?? [])])) {
    try {
      const floors = await liftHolds({ namespace }, { now: systemClock.now(), signal, emit });
      for (const { name, present, original } of floors) {
        const message = `HPA ${namespace}/${name} keeps a minReplicas of ${present}. Its own is ${original}`;
        emit({ level: 'warning', code: 'not-handed-back', message, data: { source: `${namespace}/${name}` } });
      }
    } catch (thrown) {
      const { code, message: cause } = toPrescaleError(thrown);
      // A Role need not allow `list`.
      const level = code === 'permission-denied' ? 'warning' : 'error';
      const message = `An HPA in ${namespace} may still be held, and unable to scale down: ${cause}`;
      emit({ level, code: 'not-handed-back', message, data: { error: code, source: namespace } });
    }
  }
}
