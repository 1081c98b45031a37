import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';

export type KubeClient = ReturnType<typeof createKubeClient>;

/** Plain calls to an API server, which share no code with what is tested. */
export function createKubeClient(server: string, ca: string, token: string) {
  const agent = new Agent({ ca, keepAlive: true });

  async function call(method: string, path: string, body?: unknown, type = 'application/json') {
    const headers = { Authorization: `Bearer ${token}`, 'Content-Type': type };
    const response = await new Promise((resolve, reject) => {
      request(server + path, { method, headers, agent }, resolve)
        .on('error', reject)
        .end(JSON.stringify(body));
    });
    const answer = await text(response);
    if (response.statusCode >= 300) throw new Error(`${method} ${path} gave ${response.statusCode}: ${answer}`);
    return response.headers['content-type']?.includes('json') ? JSON.parse(answer) : answer;
  }

  return {
    get: (path: string) => call('GET', path),
    create: (path: string, object: unknown) => call('POST', path, object),
    patch: (path: string, patch: unknown) => call('PATCH', path, patch, 'application/merge-patch+json'),
    delete: (path: string) => call('DELETE', path),
    stop: () => agent.destroy(),
  };
}
