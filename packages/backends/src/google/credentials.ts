import { optionError, PrescaleError } from '@prescale/core';
import { systemCode } from '@prescale/core/internal';
import { loadClient } from '../shared/load-client.js';
import { readOptionFile } from '../shared/options.js';
import type { GoogleCredentials, GoogleOptions } from './options.js';

const SCOPE = 'https://www.googleapis.com/auth/cloud-platform';
const NETWORK_FAULT = /^(ECONN|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH)/;

/** Returns a function that gives the headers that let one request in. Nothing is loaded until its first call. */
export function createAuthorizer({
  tokenFile,
  credentials,
}: Pick<GoogleOptions, 'tokenFile' | 'credentials'>): () => Promise<Headers> {
  if (tokenFile !== undefined) return () => fromFile(tokenFile);
  let source = credentials;
  return async () => {
    source ??= await defaultCredentials();
    try {
      // All of the headers, not just the token: one of them may name the project that is billed.
      return new Headers(await source.getRequestHeaders());
    } catch (error) {
      // The library may remember a failed search, and Workload Identity can lag behind the start of a pod.
      source = credentials;
      throw credentialsFailure(error);
    }
  };
}

/** Makes a server's own words safe to show: a proxy may quote the request that it refuses. */
export function redact(text: string, credentials: Headers): string {
  let safe = text;
  credentials.forEach((value, name) => {
    const secret = value.split(' ').at(-1);
    if (secret && name !== 'x-goog-user-project') safe = safe.replaceAll(secret, '***');
  });
  return safe;
}

async function defaultCredentials(): Promise<GoogleCredentials> {
  const { GoogleAuth } = await loadClient('google-auth-library@10', () => import('google-auth-library'));
  return new GoogleAuth({ scopes: [SCOPE] });
}

async function fromFile(path: string): Promise<Headers> {
  const token = (await readOptionFile(['tokenFile'], path))!;
  if (!/^[!-~]+$/.test(token)) throw optionError(['tokenFile'], 'must hold an access token and nothing else');
  return new Headers({ authorization: `Bearer ${token}` });
}

// Neither the message nor the cause is kept, as the library's errors carry the request for a token.
function credentialsFailure(error: unknown): PrescaleError {
  const code = systemCode(error);
  const status = Number((error as { status?: unknown } | undefined)?.status);
  if (NETWORK_FAULT.test(code ?? '') || status >= 500 || status === 429) {
    return new PrescaleError('unavailable', `Google's token service is unavailable (${code ?? status})`);
  }
  return new PrescaleError(
    'permission-denied',
    'No Google credentials could be obtained. Check Workload Identity, GOOGLE_APPLICATION_CREDENTIALS or the credentials given',
  );
}
