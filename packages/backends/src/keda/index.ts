export type { KubeConfigLike } from '../kubernetes/client/options.js';
export { isKedaBackend, keda, type KedaBackend } from './keda.js';
export type { KedaOptions, ServeKedaOptions, KedaTlsOptions } from './options.js';
export { type KedaServer, serveKeda } from './serve-keda.js';
