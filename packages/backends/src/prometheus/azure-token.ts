import { MINUTE_MS } from '@prescale/core';
import { loadClient } from '../shared/load-client.js';

/** What prescale needs of a `TokenCredential` from `@azure/identity`. */
export interface AzureCredentials {
  /** Called for a first token, and again shortly before that ends. */
  getToken(scope: string): Promise<{
    /** The bearer token. */
    readonly token: string;
    /** When it ends, in epoch milliseconds. */
    readonly expiresOnTimestamp: number;
  } | null>;
}

const RENEWED_BEFORE_MS = 4 * MINUTE_MS;

let shared: AzureCredentials | undefined;
/** Some credentials start a process for each token, so all sources share the last one, or the wait for it. */
const tokens = new WeakMap<
  AzureCredentials,
  Map<string, { asked: ReturnType<AzureCredentials['getToken']>; endsAt: number }>
>();

export async function azureToken(scope: string, now: number, given: AzureCredentials | undefined): Promise<string> {
  const credentials = given ?? (await defaultCredentials());
  const byScope = tokens.get(credentials) ?? tokens.set(credentials, new Map()).get(credentials)!;
  let last = byScope.get(scope);
  if (!last || now >= last.endsAt) {
    // A request for a token that hangs is given up after a minute.
    byScope.set(scope, (last = { asked: credentials.getToken(scope), endsAt: now + MINUTE_MS }));
  }
  try {
    const { token, expiresOnTimestamp } = (await last.asked)!;
    last.endsAt = expiresOnTimestamp - RENEWED_BEFORE_MS;
    return token;
  } catch (error) {
    last.endsAt = -Infinity;
    throw error;
  }
}

async function defaultCredentials(): Promise<AzureCredentials> {
  const { DefaultAzureCredential } = await loadClient('@azure/identity@4', () => import('@azure/identity'));
  return (shared ??= new DefaultAzureCredential());
}
