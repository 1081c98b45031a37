// A backend for a node pool of DigitalOcean Kubernetes. The token needs `kubernetes:read`, `update` and `delete`.
import { type Cloud, cloudBackend, type MachineGroup, type MachinePhase } from '@prescale/backends/cloud';
import { type Context, type ErrorCode, type OptionsOf, PrescaleError, withSchema } from '@prescale/core';

interface NodePool {
  name: string;
  count: number;
  auto_scale?: boolean;
  min_nodes?: number;
  max_nodes?: number;
  tags?: string[];
  nodes?: { id: string; name: string; status?: { state?: string } }[];
}

const schema = {
  type: 'object',
  required: ['clusterId', 'nodePoolId', 'token'],
  properties: {
    clusterId: { type: 'string', pattern: '^[-\\w]+$' },
    nodePoolId: { type: 'string', pattern: '^[-\\w]+$' },
    token: { type: 'string', writeOnly: true },
    endpoint: { type: 'string', format: 'http-url', default: 'https://api.digitalocean.com' },
    originalMinNodes: { type: 'integer', minimum: 0 },
  },
} as const;

const PHASES: Record<string, MachinePhase> = { running: 'ready', draining: 'leaving', deleting: 'leaving' };
const CODES: Record<number, ErrorCode> = {
  401: 'permission-denied',
  403: 'permission-denied',
  404: 'not-found',
  422: 'invalid-options',
  429: 'rate-limited',
};
// A tag may hold no slash.
const NOTE = 'prescale-original:';

/** The calls, and nothing of when to make them. */
export function nodePool(options: OptionsOf<typeof schema>): Cloud<MachineGroup & { pool: NodePool }> {
  const { clusterId, nodePoolId, token, endpoint } = options;
  const url = new URL(`/v2/kubernetes/clusters/${clusterId}/node_pools/${nodePoolId}`, endpoint).href;
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };

  async function send(method: string, path: string, body: object | undefined, { signal }: Context): Promise<string> {
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body), signal }).catch(() => {
      throw new PrescaleError('unavailable', 'DigitalOcean did not answer');
    });
    const text = await response.text();
    if (response.ok) return text;
    const code = /droplet limit/i.test(text) ? 'quota' : (CODES[response.status] ?? 'unavailable');
    throw new PrescaleError(code, `DigitalOcean answered ${response.status}: ${text.slice(0, 300)}`);
  }

  return {
    name: 'doks',
    nodeLabels: { 'doks.digitalocean.com/node-pool-id': nodePoolId },

    async read(context) {
      const { node_pool: pool } = JSON.parse(await send('GET', '', undefined, context)) as { node_pool: NodePool };
      const { count, nodes = [], tags = [], auto_scale, min_nodes, max_nodes } = pool;
      const note = tags.find((tag) => tag.startsWith(NOTE));
      return {
        pool,
        size: count,
        machines: nodes.map(({ id, name, status }) => ({
          id,
          names: [name],
          phase: PHASES[status?.state ?? ''] ?? 'starting',
        })),
        note: note?.slice(NOTE.length).replaceAll('-', '/'),
        ...(auto_scale && { isAutoscaled: true, min: min_nodes, max: max_nodes }),
      };
    },

    resize: (count, { pool: { name } }, context) => send('PUT', '', { name, count }, context),

    async remove(machines, _, context) {
      for (const [done, { id }] of machines.entries()) {
        await send('DELETE', `/nodes/${id}`, undefined, context).catch((error: unknown) => {
          throw done === 0
            ? error
            : new PrescaleError('unavailable', `Only ${done} nodes were deleted`, { cause: error });
        });
      }
    },

    setMinimum: (min, { pool: { name, count } }, context) =>
      send('PUT', '', { name, min_nodes: min, ...(min > count && { count: min }) }, context),

    saveNote(note, { pool: { name, tags = [] } }, context) {
      const ours = note === undefined ? [] : [NOTE + note.replaceAll('/', '-')];
      return send('PUT', '', { name, tags: [...tags.filter((tag) => !tag.startsWith(NOTE)), ...ours] }, context);
    },
  };
}

export const doks = withSchema(schema, (options) => cloudBackend(nodePool(options), options));

/** What a configuration file can name, once it lists this module under `plugins`. */
export const backends = { doks };
