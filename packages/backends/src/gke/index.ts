export type { GoogleCredentials, GoogleOptions } from '../google/options.js';
export type { KubeConfigLike } from '../kubernetes/client/options.js';
export { gke, type GkeBackend } from './gke.js';
export type { GkeOptions } from './options.js';
