import { PrescaleError, SECOND_MS } from '@prescale/core';
import { DEFAULT_ADDRESS } from '../config/address.js';
import { flagError } from '../input-errors.js';
import type { Standing } from './standing.js';

const TIMEOUT_MS = 10 * SECOND_MS;

/** The body of `/status`. */
export interface Status {
  readonly config?: {
    readonly error?: string;
    readonly needsRestart?: readonly string[];
    readonly annotations?: readonly { readonly object: string; readonly message: string }[];
  };
  readonly workloads: readonly Standing[];
  readonly pools: readonly Standing[];
}

/** Where a server's `/status` is. The scheme may be left out, and a proxy may have put it under a path. */
export function statusUrl(given = `${DEFAULT_ADDRESS.host}:${DEFAULT_ADDRESS.port}`): URL {
  const text = given.includes('://') ? given : `http://${given}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // Not quoted, as it may hold a password.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw flagError('The address must be an http or https URL with no user or password, such as http://127.0.0.1:9464');
  return new URL(`${url.origin}${url.pathname.replace(/(\/status)?\/*$/, '')}/status`);
}

export async function readStatus(url: URL): Promise<Status> {
  let response: Response;
  let text: string;
  try {
    response = await fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
    text = await response.text();
  } catch (error) {
    const remedy = 'Is prescale run running? If it listens elsewhere, give the URL of its event "listening"';
    throw new PrescaleError('unavailable', `Nothing answers at ${url.origin} (${causeOf(error as Error)}). ${remedy}`);
  }
  const body = response.ok ? parsed(text) : undefined;
  if (isStatus(body)) return body;
  throw notPrescale(url, response.ok ? undefined : `HTTP ${response.status}`);
}

export function notPrescale(url: URL, got = "something other than prescale's status"): PrescaleError {
  return new PrescaleError(
    'invalid-response',
    `${url.origin} does not look like prescale: ${url.pathname} gave ${got}`,
  );
}

function causeOf({ name, message, cause }: Error): string {
  const { code, message: detail = message } = (cause ?? {}) as Partial<NodeJS.ErrnoException>;
  if (name === 'TimeoutError') return `no reply in ${TIMEOUT_MS / SECOND_MS} seconds`;
  return code === 'ECONNREFUSED' ? 'the connection was refused' : (code ?? detail);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isStatus(body: unknown): body is Status {
  const { workloads, pools } = (body ?? {}) as Partial<Status>;
  const isLoop = (loop?: Standing): boolean => typeof loop?.name === 'string' && typeof loop.owned === 'boolean';
  return [workloads, pools].every((list) => Array.isArray(list) && (list as Standing[]).every(isLoop));
}
