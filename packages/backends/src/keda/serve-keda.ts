import { isIPv6 } from 'node:net';
import { createSecureContext } from 'node:tls';
import type { Server, ServerCredentials, ServiceDefinition } from '@grpc/grpc-js';
import { optionError, PrescaleError, SECOND_MS, systemClock } from '@prescale/core';
import { systemCode } from '@prescale/core/internal';
import { loadClient } from '../shared/load-client.js';
import { checkOptionsExcept, readOptionFile } from '../shared/options.js';
import { followController } from './advisers.js';
import { CONTRACT, SERVICE } from './contract.js';
import { createHandlers } from './handlers.js';
import { DEFAULTS, type KedaTlsOptions, type ServeKedaOptions, serverSchema } from './options.js';

/** What `serveKeda` resolves to: a server that is listening. */
export interface KedaServer {
  /** The port that it took. */
  readonly port: number;
  /** Ends the streams, and resolves once the port is free. */
  close(): Promise<void>;
}

const CLIENTS = '@grpc/grpc-js@1 @grpc/proto-loader@0.8';
// Most answers come from memory, and KEDA asks again for one that is cut off.
const GRACE_MS = SECOND_MS;
const SERVER_OPTIONS = {
  // A request holds only a trigger's metadata.
  'grpc.max_receive_message_length': 64 * 1024,
  // A Service gives each connection to one copy, which need not be the one that runs a workload of a pool or a budget.
  'grpc.max_connection_age_ms': 30 * SECOND_MS,
};

/**
 * Serves KEDA's external scaler contract for each of a controller's workloads that has the `keda` backend.
 * It learns from the ticks that follow, so start it before the controller runs.
 *
 * A trigger whose metadata has no `workload` gets `INVALID_ARGUMENT`, and one that names no such workload `NOT_FOUND`.
 * `GetMetricSpec` needs no decision. A stream pushes only `true`, as up to KEDA 2.17 a `false` overrules the other
 * triggers. An error ends a stream, and KEDA reconnects. A request of over 64 KiB is refused.
 *
 * `prescale run` serves nothing under `--once` or `--dry-run`. With the scoped packages, install `@grpc/grpc-js@1` and
 * `@grpc/proto-loader@0.8`.
 *
 * @example
 * const server = await serveKeda({ controller, host: '0.0.0.0' });
 * await controller.run({ signal });
 * await server.close();
 */
export async function serveKeda(options: ServeKedaOptions): Promise<KedaServer> {
  checkOptionsExcept(['controller', 'clock'], serverSchema, options);
  const { controller, clock = systemClock, host = DEFAULTS.host, port = DEFAULTS.port, tls } = options;
  if (!controller?.frames$) throw optionError(['controller'], 'must come from createController');
  const advisers = followController(controller, clock);
  try {
    const [grpc, loader] = await loadClient(CLIENTS, () =>
      Promise.all([import('@grpc/grpc-js'), import('@grpc/proto-loader')]),
    );
    const credentials = tls ? await secure(grpc.ServerCredentials, tls) : grpc.ServerCredentials.createInsecure();
    const handlers = createHandlers(advisers, grpc.status);
    const server = new grpc.Server(SERVER_OPTIONS);
    server.addService(loader.fromJSON(CONTRACT)[SERVICE] as ServiceDefinition, handlers.methods);
    return {
      port: await listen(server, `${isIPv6(host) ? `[${host}]` : host}:${port}`, credentials),
      async close() {
        advisers.stop();
        handlers.endStreams();
        const timer = setTimeout(() => server.forceShutdown(), GRACE_MS);
        await new Promise((resolve) => server.tryShutdown(resolve));
        clearTimeout(timer);
      },
    };
  } catch (error) {
    advisers.stop();
    throw error;
  }
}

/** The JSON Schema of the options, without `controller` and `clock`. */
serveKeda.schema = serverSchema;

function listen(server: Server, address: string, credentials: ServerCredentials): Promise<number> {
  return new Promise((resolve, reject) => {
    server.bindAsync(address, credentials, (error, port) => {
      if (!error) return resolve(port);
      server.forceShutdown();
      const why = /\bE[A-Z]{4,}\b/.exec(error.message)?.[0] ?? 'no such address';
      reject(new PrescaleError('unavailable', `Could not serve KEDA on ${address} (${why}). Change host or port`));
    });
  });
}

async function secure(credentials: typeof ServerCredentials, tls: KedaTlsOptions): Promise<ServerCredentials> {
  const read = async (option: keyof KedaTlsOptions) =>
    Buffer.from((await readOptionFile(['tls', option], tls[option]))!);
  const [cert, key] = [await read('certFile'), await read('keyFile')];
  const ca = tls.clientCaFile === undefined ? null : await read('clientCaFile');
  try {
    createSecureContext({ cert, key });
  } catch (error) {
    throw optionError(['tls'], `needs a PEM certificate and its key (${systemCode(error) ?? 'unknown cause'})`);
  }
  return credentials.createSsl(ca, [{ cert_chain: cert, private_key: key }], ca !== null);
}
