export type { GoogleCredentials, GoogleOptions } from '../google/options.js';
export { mig, type MigBackend } from './mig.js';
export type { MigOptions } from './options.js';
export type { MigRestartOptions, MigRolloutOptions, MigRollouts, MigUpdateOptions } from './rollouts.js';
