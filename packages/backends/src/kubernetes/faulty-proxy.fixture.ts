import { once } from 'node:events';
import { createServer } from 'node:http';
import { request } from 'node:https';
import { KubeConfig } from '@kubernetes/client-node';
import { onTestFinished } from 'vitest';

const STATUS_BY_CODE = { 'permission-denied': 403, conflict: 409, 'rate-limited': 429, unavailable: 503 };

/** The refusals that the proxy can give, by the code that prescale should report. */
export const REFUSALS = Object.keys(STATUS_BY_CODE);

/** A loopback proxy for one test, which signs in as `upstream` does, and has the faults of the backend contract. */
export async function startFaultyProxy(upstream: KubeConfig) {
  const state = { reads: 0, writes: 0, losesAnswer: false, hangs: false, refusal: undefined, refusedPath: '' };
  const meddlers = [];
  const watches = [];

  const server = createServer(async (incoming, response) => {
    if (state.hangs) return;
    const { method, url } = incoming;
    const isWrite = method !== 'GET';
    state[isWrite ? 'writes' : 'reads']++;
    if (isWrite && state.refusal && url.includes(state.refusedPath)) {
      const status = { kind: 'Status', status: 'Failure', code: state.refusal, message: 'refused' };
      return void response.writeHead(state.refusal).end(JSON.stringify(status));
    }
    if (isWrite) await meddlers.shift()?.();
    const isLost = isWrite && state.losesAnswer;
    if (isLost) state.losesAnswer = false;

    const headers = { ...incoming.headers };
    const options = { method, headers };
    await upstream.applyToHTTPSOptions(options);
    const onward = request(upstream.getCurrentCluster().server + url, options, (answer) => {
      if (!isLost) {
        if (url.includes('watch=true')) watches.push(answer);
        response.writeHead(answer.statusCode, answer.headers).flushHeaders();
        return void answer.pipe(response);
      }
      answer.resume();
      response.destroy();
    });
    response.on('close', () => onward.destroy());
    incoming.pipe(onward.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);

  const kubeConfig = new KubeConfig();
  // The client takes plain HTTP only with `skipTLSVerify`.
  const cluster = { name: 'proxy', server: `http://127.0.0.1:${server.address().port}`, skipTLSVerify: true };
  kubeConfig.loadFromClusterAndUser(cluster, { name: 'nobody' });
  return {
    kubeConfig,
    close,
    reads: () => state.reads,
    watches: () => watches.length,
    /** The watches stay open, and bring nothing more. */
    stallWatches: () => watches.forEach((answer) => answer.unpipe()),
    writes: () => state.writes,
    loseNextAnswer: () => void (state.losesAnswer = true),
    /** Runs `meddle` between the backend's next read and its write. */
    beforeNextWrite: (meddle) => void meddlers.push(meddle),
    hang: () => void (state.hangs = true),
    /** Those whose path holds `refusedPath`. Without a code, none. */
    refuseWrites: (code, refusedPath = '') => void Object.assign(state, { refusal: STATUS_BY_CODE[code], refusedPath }),
  };
}
