import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** A Nomad on loopback with one job, `whisper`, whose group is `gpu`. Its token is `test-token`. */
export async function startFakeNomad() {
  const group = { Desired: 2, Healthy: 2 };
  const faults: { refusal?: [status: number, reason: string]; hangs?: boolean } = {};

  const server = createServer(async (request, response) => {
    const answer = (status: number, body: string) => response.writeHead(status).end(body);
    if (faults.hangs) return;
    if (request.headers['x-nomad-token'] !== 'test-token') return answer(403, 'Permission denied');
    if (request.url !== '/v1/job/whisper/scale?namespace=default') return answer(404, 'job not found');
    if (request.method === 'GET') return answer(200, JSON.stringify({ TaskGroups: { gpu: group } }));
    if (faults.refusal) return answer(...faults.refusal);
    const { Count, Target } = (await json(request)) as { Count: number; Target: { Group: string } };
    if (Target.Group !== 'gpu') return answer(400, 'no such task group');
    Object.assign(group, { Desired: Count, Healthy: Math.min(group.Healthy, Count) });
    return answer(200, '{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, group, faults, stop: () => server.close().closeAllConnections() };
}
