import { isPrescaleError, PrescaleError } from '@prescale/core';
import { systemCode } from '@prescale/core/internal';
import { loadClient } from '../shared/load-client.js';
import { askUnlessAborted } from '../shared/unless-aborted.js';

/** An access key, with a token if it is temporary. */
export interface AckKeys {
  /** The AccessKey ID. */
  readonly accessKeyId: string;
  /** The AccessKey secret, which signs each request. */
  readonly accessKeySecret: string;
  /** The STS token of a temporary key. */
  readonly securityToken?: string;
}

/** The part of `Credential`, from `@alicloud/credentials`, that prescale uses. */
export interface AckCredentials {
  /** Called for every request, so it should cache. */
  getCredential(): Promise<Partial<AckKeys>>;
}

type CredentialClass = new () => AckCredentials;

async function loadDefault(): Promise<AckCredentials> {
  const loaded = await loadClient('@alicloud/credentials@2', () => import('@alicloud/credentials'));
  // The package is CommonJS: Node puts its class one level deeper than bundlers do.
  const exported = loaded.default as unknown as CredentialClass | { default: CredentialClass };
  return new (typeof exported === 'function' ? exported : exported.default)();
}

/** Gives the keys as they are now, from `injected` or else from the default chain, which is loaded on first use. */
export function keySource(injected: AckCredentials | undefined): (signal: AbortSignal) => Promise<AckKeys> {
  let credentials = injected;

  async function read(): Promise<AckKeys> {
    credentials ??= await loadDefault();
    const { accessKeyId, accessKeySecret, securityToken } = await credentials.getCredential();
    if (!accessKeyId || !accessKeySecret) throw new Error('No access key');
    return { accessKeyId, accessKeySecret, securityToken };
  }

  const readSafely = () => read().catch((error: unknown) => Promise.reject(withoutSecrets(error)));
  return (signal) => askUnlessAborted("Alibaba Cloud's credentials provider", readSafely, signal);
}

// A provider's message may quote the token service's answer, so neither it nor the cause is kept.
function withoutSecrets(error: unknown): PrescaleError {
  if (isPrescaleError(error, 'missing-dependency')) return error;
  return new PrescaleError(
    'permission-denied',
    `No Alibaba Cloud credentials could be had (${systemCode(error) ?? 'no access key'}). ` +
      'Give the pod a RAM role, or set ALIBABA_CLOUD_ACCESS_KEY_ID and ALIBABA_CLOUD_ACCESS_KEY_SECRET',
  );
}
