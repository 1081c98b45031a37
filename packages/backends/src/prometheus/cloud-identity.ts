import { type Context, isPrescaleError, optionError, PrescaleError, type Schema } from '@prescale/core';
import { systemCode } from '@prescale/core/internal';
import { createAuthorizer } from '../google/credentials.js';
import type { GoogleCredentials } from '../google/options.js';
import type { AwsCredentials } from '../shared/aws-credentials.js';
import { askUnlessAborted } from '../shared/unless-aborted.js';
import { signForAws } from './aws-signature.js';
import { type AzureCredentials, azureToken } from './azure-token.js';

/** Whose managed Prometheus it is, and who asks. */
export interface CloudIdentityOptions {
  /** Signs in with that cloud's own library. Default: told by the host in `url`, unless there are other credentials. */
  cloud?: 'google' | 'aws' | 'azure';
  /** The region of an AWS workspace. Default: the one in `url`. */
  region?: string;
  /** The host's own credentials for that cloud. Default: those that the cloud's library finds. */
  credentials?: GoogleCredentials | AwsCredentials | AzureCredentials;
}

export const cloudProperties: Readonly<Record<'cloud' | 'region', Schema>> = {
  cloud: {
    enum: ['google', 'aws', 'azure'],
    description: "Signs in to that cloud's managed Prometheus. Default: told by the host in url",
  },
  region: {
    type: 'string',
    pattern: '^[a-z]+(-[a-z]+)+-[0-9]+$',
    patternHint: 'a region of AWS, such as us-east-1',
    description: 'The region of an AWS workspace. Default: the one in url',
  },
};

/** A request as it will be sent. */
export interface Outgoing {
  readonly method: string;
  readonly url: URL;
  readonly body: string;
}

/** Gives the headers that let one request in. */
export type SignIn = (request: Outgoing, context: Context) => Promise<Record<string, string>>;

const AWS_HOST = /(?:^|\.)aps-workspaces(?:-fips)?\.([a-z\d-]+)\.(?:(?:vpce\.)?amazonaws\.com(?:\.cn)?|api\.aws)$/;
const AZURE_HOST = /\.(prometheus\.monitor\.azure\.(?:com|us|cn))$/;

const CLOUDS = {
  google: { name: 'Google', host: /^monitoring\.googleapis\.com$/, method: 'getRequestHeaders', hint: '' },
  aws: { name: 'AWS', host: AWS_HOST, method: undefined, hint: 'Give the pod an IAM role, or set AWS_PROFILE' },
  azure: {
    name: 'Azure',
    host: AZURE_HOST,
    method: 'getToken',
    hint: 'Give the pod a workload identity, or run az login',
  },
} as const;

/** So that a thousand sources ask for one token. */
const sharedGoogle = createAuthorizer({});

/** Only a host that is the cloud's own is sent its credentials unasked, and only over TLS. */
export function cloudOf({ cloud }: CloudIdentityOptions, url: URL, hasOtherCredentials: boolean): typeof cloud {
  if (cloud || hasOtherCredentials || url.protocol !== 'https:') return cloud;
  return (['google', 'aws', 'azure'] as const).find((one) => CLOUDS[one].host.test(url.hostname));
}

/** What signing in needs, so that one `npm install` brings all that is missing. */
export function librariesOf(cloud: keyof typeof CLOUDS, { credentials }: CloudIdentityOptions): string[] {
  const finders = {
    google: 'google-auth-library@10',
    aws: '@aws-sdk/credential-provider-node@3',
    azure: '@azure/identity@4',
  };
  return [...(credentials ? [] : [finders[cloud]]), ...(cloud === 'aws' ? ['@smithy/signature-v4@5'] : [])];
}

/** Checks the options, and loads nothing until the first request. */
export function createSignIn(
  cloud: keyof typeof CLOUDS,
  { region, credentials }: CloudIdentityOptions,
  url: URL,
): SignIn {
  const { name, method, hint } = CLOUDS[cloud];
  const usable = method ? (credentials as Record<string, unknown> | undefined)?.[method] : credentials;
  if (credentials !== undefined && typeof usable !== 'function')
    throw optionError(
      ['credentials'],
      `must be ${method ? `an object with ${method}()` : 'a function that gives keys'} for ${name}`,
    );
  const workspaceRegion = region ?? AWS_HOST.exec(url.hostname)?.[1];
  if (cloud === 'aws' && !workspaceRegion) throw optionError(['region'], 'is required, as url does not name one');

  const google = credentials ? createAuthorizer({ credentials: credentials as GoogleCredentials }) : sharedGoogle;
  const scope = `https://${AZURE_HOST.exec(url.hostname)?.[1] ?? 'prometheus.monitor.azure.com'}/.default`;
  const headersFor: SignIn = {
    google: async () => Object.fromEntries(await google()),
    aws: (request: Outgoing) => signForAws(request, workspaceRegion!, credentials as AwsCredentials),
    azure: async (_: Outgoing, { now }: Context) => ({
      authorization: `Bearer ${await azureToken(scope, now, credentials as AzureCredentials)}`,
    }),
  }[cloud];

  // A library's message may quote its request for a token, so neither that nor the cause is kept.
  function withoutSecrets(error: unknown): never {
    if (isPrescaleError(error)) throw error;
    throw new PrescaleError(
      'permission-denied',
      `No ${name} credentials could be had (${systemCode(error) ?? 'none were found'}). ${hint}`,
    );
  }
  return (request, context) =>
    askUnlessAborted(
      `${name}'s token service`,
      () => headersFor(request, context).catch(withoutSecrets),
      context.signal,
    );
}
