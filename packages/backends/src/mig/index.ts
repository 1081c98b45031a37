export type { GoogleCredentials, GoogleOptions } from '../google/options.js';
export { mig, type MigBackend } from './mig.js';
export type { MigOptions } from './options.js';
export type { MigRollouts, RolloutOptions } from './rollouts.js';
