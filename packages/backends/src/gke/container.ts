import { type Context, isPrescaleError, PrescaleError } from '@prescale/core';
import { createGoogleClient, type GoogleClient, type GoogleRequest } from '../google/client.js';
import type { Autoscaling } from './floor.js';
import type { GkeOptions } from './options.js';
import { codeOfMessage } from './refusals.js';

/** The part of a `NodePool` that prescale reads. It has no size: only its instance groups do. */
export interface NodePool {
  readonly status?: string;
  readonly locations?: readonly string[];
  readonly instanceGroupUrls?: readonly string[];
  readonly autoscaling?: Autoscaling;
  readonly autopilotConfig?: { enabled?: boolean };
  readonly updateInfo?: { blueGreenInfo?: { greenInstanceGroupUrls?: readonly string[] } };
}

/** The calls about one node pool. Writes are only described here: `Operations` sends them. */
export interface Container {
  readonly client: GoogleClient;
  /** The path of the cluster's zone or region. */
  readonly scope: string;
  pool(context: Context): Promise<NodePool>;
  setSize(nodesPerZone: number): GoogleRequest;
  setAutoscaling(autoscaling: Autoscaling): GoogleRequest;
}

const SERVICE = { title: 'GKE', origin: 'https://container.googleapis.com', basePath: '/v1/', codeOfMessage };

export function createContainer(options: GkeOptions): Container {
  const { project, location, cluster, nodePool } = options;
  const client = createGoogleClient(SERVICE, options);
  const scope = `projects/${project}/locations/${location}`;
  const clusterPath = `${scope}/clusters/${cluster}`;
  const path = `${clusterPath}/nodePools/${nodePool}`;
  // A cluster never changes its mode, so it is asked once.
  let isAutopilot: boolean | undefined;

  async function readMode(context: Context) {
    try {
      const { autopilot } = await client.send<{ autopilot?: { enabled?: boolean } }>({ path: clusterPath }, context);
      return autopilot?.enabled === true;
    } catch (error) {
      // The read of the pool follows, and has the last word on what exists and what may be read.
      if (isPrescaleError(error, 'not-found') || isPrescaleError(error, 'permission-denied')) return undefined;
      throw error;
    }
  }

  return {
    client,
    scope,
    async pool(context) {
      isAutopilot ??= await readMode(context);
      const pool = isAutopilot ? undefined : await client.send<NodePool>({ path }, context);
      if (pool && !pool.autopilotConfig?.enabled) return pool;
      throw new PrescaleError(
        'unsupported-target',
        `Autopilot manages the nodes of ${cluster}/${nodePool} itself. Use the placeholders backend to have them come early`,
      );
    },
    setSize: (nodeCount) => ({ method: 'POST', path: `${path}:setSize`, body: { nodeCount } }),
    setAutoscaling: (autoscaling) => ({ method: 'POST', path: `${path}:setAutoscaling`, body: { autoscaling } }),
  };
}
