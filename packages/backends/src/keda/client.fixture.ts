import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { credentials, loadPackageDefinition, status } from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { onTestFinished } from 'vitest';

const proto = fileURLToPath(new URL('externalscaler.fixture.proto', import.meta.url));
const { ExternalScaler } = loadPackageDefinition(loadSync(proto, { longs: Number, defaults: true })).externalscaler;

/** A real gRPC client, which calls as KEDA does. `tls` holds the authority, and any key and certificate of its own. */
export function connectAsKeda(port: number, workload = 'llama', tls?: string[]) {
  const secrets = tls ? credentials.createSsl(...tls.map((pem) => Buffer.from(pem))) : credentials.createInsecure();
  const options = { 'grpc.enable_http_proxy': 0, 'grpc.ssl_target_name_override': 'localhost' };
  const client = new ExternalScaler(`127.0.0.1:${port}`, secrets, options);
  onTestFinished(() => client.close());
  const ref = { name: 'an-object', namespace: 'ml', scalerMetadata: workload ? { workload } : {} };
  const call = (method: string, request: object) => promisify(client[method]).call(client, request);
  const metrics = () => call('GetMetrics', { scaledObjectRef: ref, metricName: 'asked' });
  const describe = ({ code, details }) => `${status[code]}: ${details}`;

  return {
    metrics,
    spec: () => call('GetMetricSpec', ref),
    /** Each of these gives an error as text. */
    count: () => metrics().then(({ metricValues }) => metricValues[0]?.metricValue, describe),
    isActive: () => call('IsActive', ref).then(({ result }) => result, describe),
    /** A list that fills with what the server pushes. */
    stream(method = 'StreamIsActive') {
      const pushed: unknown[] = [];
      client[method](ref)
        .on('data', ({ result }) => pushed.push(result))
        .on('error', (error) => pushed.push(describe(error)));
      return pushed;
    },
  };
}
