export type { KubeConfigLike } from '../kubernetes/client/options.js';
export { ack, type AckBackend } from './ack.js';
export type { AckCredentials, AckKeys } from './credentials.js';
export type { AckOptions } from './options.js';
