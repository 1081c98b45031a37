export { ack } from './ack.js';
export type { AckCredentials, AckKeys } from './credentials.js';
export type { AckOptions } from './options.js';
