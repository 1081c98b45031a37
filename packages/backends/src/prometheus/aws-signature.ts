import { createHash, createHmac } from 'node:crypto';
import type { AwsCredentials } from '../shared/aws-credentials.js';
import { loadClient } from '../shared/load-client.js';

let shared: AwsCredentials | undefined;

/** Node's hash, in the shape that the signer asks for. */
class Sha256 {
  private readonly hash;
  constructor(secret?: unknown) {
    this.hash = secret ? createHmac('sha256', secret as Uint8Array) : createHash('sha256');
  }
  update = (data: unknown): void => void this.hash.update(data as Uint8Array);
  digest = (): Promise<Uint8Array> => Promise.resolve(this.hash.digest());
}

/** The headers of Signature Version 4 for a request to Amazon Managed Service for Prometheus. */
export async function signForAws(
  { method, url, body }: { readonly method: string; readonly url: URL; readonly body: string },
  region: string,
  given: AwsCredentials | undefined,
): Promise<Record<string, string>> {
  const credentials = given ?? (await defaultCredentials());
  const { SignatureV4 } = await loadClient('@smithy/signature-v4@5', () => import('@smithy/signature-v4'));
  const { protocol, hostname, host, pathname: path, searchParams } = url;
  const query = Object.fromEntries([...searchParams.keys()].map((name) => [name, searchParams.getAll(name)]));
  const signer = new SignatureV4({ service: 'aps', region, credentials, sha256: Sha256 });
  return (await signer.sign({ method, protocol, hostname, path, query, headers: { host }, body })).headers;
}

async function defaultCredentials(): Promise<AwsCredentials> {
  const load = () => import('@aws-sdk/credential-provider-node');
  const { defaultProvider } = await loadClient('@aws-sdk/credential-provider-node@3 @smithy/signature-v4@5', load);
  return (shared ??= defaultProvider());
}
