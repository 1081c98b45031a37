import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { DEMAND } from '../demand.js';

/** What a source asks about its samples, as a healthy job that is scraped every 15 s would answer. */
const PROBES = { newest: (time) => time - 5, behind: (time) => time - 5, recent: () => 20, lately: () => 240 };

const demandAt = (seconds) => DEMAND[Math.floor(seconds / 60) % DEMAND.length];

/** Stands in for Prometheus over HTTP, as a real one would not hold 28 days of a thousand workloads beside a cluster. */
export async function startStandIn() {
  const server = createServer(async (request, response) => {
    const asked = new URLSearchParams((await text(request)) || request.url.split('?')[1]);
    response
      .setHeader('Content-Type', 'application/json')
      .end(JSON.stringify({ status: 'success', data: answer(asked) }));
  });
  server.keepAliveTimeout = 300_000;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    stop: () => (server.close(), server.closeAllConnections()),
  };
}

function answer(asked) {
  const probes = [...asked.get('query').matchAll(/"prescale_probe", "((\w+)[^"]*)"/g)];
  const known = probes.filter(([, , kind]) => PROBES[kind]);
  const series =
    probes.length === 0
      ? [[{}, demandAt]]
      : known.map(([, name, kind]) => [{ prescale_probe: name, job: 'gateway' }, PROBES[kind]]);
  const sample = (valueAt, time) => [time, `${valueAt(time)}`];
  const [time, start, end, step] = ['time', 'start', 'end', 'step'].map((name) => Number(asked.get(name)));
  if (!asked.has('step'))
    return {
      resultType: 'vector',
      result: series.map(([metric, valueAt]) => ({ metric, value: sample(valueAt, time) })),
    };
  const times = Array.from({ length: Math.floor((end - start) / step) + 1 }, (_, i) => start + i * step);
  const result = series.map(([metric, valueAt]) => ({ metric, values: times.map((one) => sample(valueAt, one)) }));
  return { resultType: 'matrix', result };
}
