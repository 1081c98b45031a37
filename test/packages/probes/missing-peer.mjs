// Does what needs one optional peer, which must be absent, and prints the error.
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createServer } from 'node:net';
import { ack } from '@prescale/backends/ack';
import { asg } from '@prescale/backends/asg';
import { celery } from '@prescale/backends/celery';
import { cloudMonitoring } from '@prescale/backends/cloud-monitoring';
import { gke } from '@prescale/backends/gke';
import { serveKeda } from '@prescale/backends/keda';
import { hpa } from '@prescale/backends/kubernetes';
import { mig } from '@prescale/backends/mig';
import { prometheus } from '@prescale/backends/prometheus';
import { createController } from '@prescale/core/controller';
import { createContext, fakeBackend, scenario, scriptedSource } from '@prescale/core/testing';
import { train } from '@prescale/predictors/train';

const peer = process.argv[2];
// Were it here, a cloud's client would go looking for real credentials.
for (const folder of createRequire(import.meta.url).resolve.paths(peer)) {
  if (existsSync(`${folder}/${peer}`)) throw new Error(`${peer} is installed in ${folder}`);
}

const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
await once(server, 'listening');
const address = `127.0.0.1:${server.address().port}`;
const endpoint = `http://${address}`;
process.env.KUBECONFIG = `kubeconfig-${process.pid}`;
writeFileSync(process.env.KUBECONFIG, `clusters: [{ name: test, cluster: { server: '${endpoint}' } }]`);

const kubeConfig = { getCurrentCluster: () => ({ server: endpoint }), applyToHTTPSOptions: async () => {} };
const google = { project: 'acme', endpoint };
const { trace } = scenario().daily({ low: 1, high: 9, for: '7d' });
const workload = {
  name: 'a',
  demand: scriptedSource(1),
  backend: fakeBackend(),
  capacityPerReplica: 1,
  maxReplicas: 1,
};
const serve = () => serveKeda({ controller: createController({ workloads: [workload] }), host: '127.0.0.1', port: 0 });
const managed = (options) => (context) => prometheus({ url: endpoint, query: 'up', ...options }).read(context);
const keys = async () => ({ accessKeyId: 'an-id', secretAccessKey: 'secret' });
const aws = { region: 'us-east-1', name: 'workers', endpoint, ec2Endpoint: endpoint, credentials: keys };
// A check gives a failure of busyHosts as a notice.
const lookUpHost = async (context) => {
  const notices = await asg({ ...aws, busyHosts: { busyHosts: async () => ['10.0.0.7'] } }).check(context);
  return { code: 'missing-dependency', message: notices.at(-1).message };
};

const USES = {
  '@alicloud/credentials': [
    (context) =>
      ack({ region: 'cn-beijing', clusterId: 'c1', nodePoolId: 'np1', endpoint, kubeConfig }).observe(context),
  ],
  '@aws-sdk/client-auto-scaling': [(context) => asg(aws).observe(context)],
  '@aws-sdk/client-ec2': [lookUpHost],
  '@aws-sdk/credential-provider-node': [managed({ cloud: 'aws', region: 'us-east-1' })],
  '@azure/identity': [managed({ cloud: 'azure' })],
  '@grpc/grpc-js': [serve],
  '@grpc/proto-loader': [serve],
  '@kubernetes/client-node': [(context) => hpa({ namespace: 'ml', name: 'llama' }).observe(context)],
  '@smithy/signature-v4': [managed({ cloud: 'aws', region: 'us-east-1', credentials: async () => ({}) })],
  '@tensorflow/tfjs': [() => train({ trace })],
  '@tensorflow/tfjs-backend-wasm': [() => train({ trace })],
  '@tensorflow/tfjs-node-gpu': [() => train({ trace, backend: 'native' })],
  amqplib: [(context) => celery({ broker: `amqp://${address}` }).read(context)],
  'google-auth-library': [
    (context) => cloudMonitoring({ ...google, metric: 'custom.googleapis.com/demand' }).read(context),
    (context) => mig({ ...google, zone: 'us-central1-a', name: 'workers' }).observe(context),
    (context) =>
      gke({
        ...google,
        computeEndpoint: endpoint,
        location: 'us',
        cluster: 'prod',
        nodePool: 'l4',
        kubeConfig,
      }).observe(context),
  ],
  ioredis: [(context) => celery({ broker: `redis://${address}` }).read(context)],
  'prometheus-query': [(context) => prometheus({ url: endpoint, query: 'up' }).read(context)],
};

if (!USES[peer]) throw new Error(`Add a use of ${peer} to ${import.meta.url}`);
const failures = USES[peer].map((use) => use(createContext()).catch(({ code, message }) => ({ code, message })));
console.log(JSON.stringify(await Promise.all(failures)));
server.close();
