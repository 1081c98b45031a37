import { scale } from '@prescale/backends/kubernetes';
import { isPrescaleError, PrescaleError, systemClock } from '@prescale/core';

/** Scales prescale's own Deployment to zero. Its Leases then tell when the copies have stopped writing. */
export async function stopCopies(deployment: string, signal: AbortSignal): Promise<void> {
  const [namespace, name] = deployment.split('/') as [string, string];
  const backend = scale({ namespace, kind: 'Deployment', name });
  const context = { now: systemClock.now(), signal, emit: () => {} };
  try {
    const { accepted } = await backend.scaleTo(0, context);
    if (accepted > 0) throw new PrescaleError('conflict', `The Deployment ${deployment} stays at ${accepted} replicas`);
  } catch (error) {
    if (!isPrescaleError(error, 'not-found')) throw error;
  }
}
