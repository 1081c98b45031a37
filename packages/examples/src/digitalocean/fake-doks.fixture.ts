import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const PATH = '/v2/kubernetes/clusters/c1/node_pools/p1';

type Answer = [status: number, payload?: object];

/** One node pool on loopback, whose nodes come and go only in `settle()`. Its autoscaler, if it is on, has no load. */
export async function startFakeDoks(fields = {}) {
  let serial = 0;
  const nodes: { id: string; name: string; status: { state: string } }[] = [];
  const pool = { name: 'gpu', count: 3, tags: ['k8s'], auto_scale: false, min_nodes: 0, nodes, ...fields };
  const faults: { refusal?: Answer; losesAnswer?: boolean; hangs?: boolean } = {};

  function settle() {
    if (pool.auto_scale) pool.count = pool.min_nodes;
    pool.nodes = pool.nodes.filter(({ status }) => status.state !== 'deleting').slice(0, pool.count);
    while (pool.nodes.length < pool.count) {
      pool.nodes.push({ id: `id-${++serial}`, name: `gpu-${serial}`, status: { state: 'running' } });
    }
  }

  function answer({ method, url, headers }: IncomingMessage, body: string): Answer {
    if (headers.authorization !== 'Bearer test-token') return [401, { id: 'unauthorized' }];
    if (method === 'GET' && url === PATH) return [200, { node_pool: pool }];
    if (faults.refusal) return faults.refusal;
    if (method === 'PUT' && url === PATH) {
      const change = JSON.parse(body);
      if (!change.name || change.tags?.some((tag: string) => !/^[-\w:]+$/.test(tag)))
        return [422, { message: 'invalid' }];
      return [202, { node_pool: Object.assign(pool, change) }];
    }
    const node = method === 'DELETE' && pool.nodes.find(({ id }) => url === `${PATH}/nodes/${id}`);
    if (!node) return [404, { id: 'not_found' }];
    node.status.state = 'deleting';
    pool.count--;
    return [202];
  }

  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (faults.hangs) return;
    const [status, payload] = answer(request, body);
    if (!faults.losesAnswer || request.method === 'GET')
      return void response.writeHead(status).end(JSON.stringify(payload));
    faults.losesAnswer = false;
    response.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());

  settle();
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { pool, faults, settle, options: { clusterId: 'c1', nodePoolId: 'p1', token: 'test-token', endpoint } };
}
