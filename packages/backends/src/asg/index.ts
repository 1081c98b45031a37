export type { KubeConfigLike } from '../kubernetes/client/options.js';
export type { AwsCredentials } from '../shared/aws-credentials.js';
export { asg, type AsgBackend } from './asg.js';
export type { AsgOptions } from './options.js';
