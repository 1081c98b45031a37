export { isKeda, keda, type KedaBackend } from './keda.js';
export type { KedaOptions, KedaServerOptions, KedaTls } from './options.js';
export { type KedaServer, serveKeda } from './serve-keda.js';
