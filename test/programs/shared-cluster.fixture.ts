import { inject } from 'vitest';
import type { TestProject } from 'vitest/node';
import { connectTo, startCluster } from './cluster.fixture.js';
import { startServer } from './server.fixture.js';

/** The global setup. It starts the control plane only once a file asks, so a run that needs none pays nothing. */
export default async function setUp({ provide }: TestProject) {
  let starting;
  const desk = await startServer(() =>
    (starting ??= startCluster()).then(
      ({ address }) => ({ body: address }),
      (error) => ({ status: 500, body: error.message }),
    ),
  );
  provide('clusterDesk', desk.url);
  return async () => {
    desk.stop();
    await (await starting?.catch(() => undefined))?.stop();
  };
}

/**
 * The control plane that files share, side by side. Keep to the namespaces of `createWorkload`, and give anything
 * cluster-wide a name that no other file uses. Its `stop` leaves it running.
 */
export async function joinCluster() {
  const response = await fetch(inject('clusterDesk'));
  if (!response.ok) throw new Error(await response.text());
  const connection = connectTo(await response.json());
  return { ...connection, stop: connection.kube.stop };
}
