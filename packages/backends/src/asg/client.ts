import { type Context, isPrescaleError, PrescaleError } from '@prescale/core';
import { systemCode } from '@prescale/core/internal';
import { replyBudget } from '../shared/bounded-reply.js';
import { exchangeFailure, sendRequest } from '../shared/send-request.js';
import { askUnlessAborted } from '../shared/unless-aborted.js';
import type { AsgOptions } from './options.js';
import { refusalOf } from './refusals.js';

/** One call, which the client hands on to its transport. */
interface Exchange {
  readonly context: Context;
  /** Set once an answer has come. */
  status?: number;
  secrets: string[];
}

/** A request as the client has signed it. */
interface Signed {
  readonly protocol: string;
  readonly hostname: string;
  readonly port?: number;
  readonly path: string;
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body?: string;
}

/** Runs one call of a client. `sending` is the last argument of that call, and `action` is as IAM names it. */
export type Call<Client> = <Answer>(
  action: string,
  send: (client: Client, sending: object) => Promise<Answer>,
  context: Context,
) => Promise<Answer>;

// In place of the client's own, so that a request is fenced by ownership and its reply is bounded, like every other.
const requestHandler = {
  async handle(
    { protocol, hostname, port, path, method, headers, body }: Signed,
    { exchange }: { exchange: Exchange },
  ) {
    const { context } = exchange;
    const keyId = /Credential=([^/]+)/.exec(headers.authorization ?? '')?.[1];
    exchange.secrets = [headers['x-amz-security-token'], keyId].flatMap((one) =>
      one ? [one, encodeURIComponent(one)] : [],
    );
    try {
      const url = new URL(`${protocol}//${hostname}${port ? `:${port}` : ''}${path}`);
      const response = await sendRequest(url, { method, headers }, body, context);
      const text = await replyBudget('AWS').read(response);
      exchange.status = response.statusCode;
      return { response: { statusCode: response.statusCode, headers: response.headers, body: Buffer.from(text) } };
    } catch (error) {
      throw exchangeFailure('AWS', error, context);
    }
  },
};

/** Loads a client of AWS's on first use. It sends each call once: a termination that is repeated may count twice. */
export function connect<Client>(
  load: () => Promise<new (settings: object) => Client>,
  { region, endpoint, credentials }: Pick<AsgOptions, 'region' | 'endpoint' | 'credentials'>,
): Call<Client> {
  // The mode `auto` would ask the instance's metadata where it runs.
  const settings = {
    region,
    maxAttempts: 1,
    defaultsMode: 'standard',
    requestHandler,
    ...(endpoint && { endpoint }),
    ...(credentials && { credentials }),
  };
  let client: Client | undefined;

  return async (action, send, context) => {
    const exchange: Exchange = { context, secrets: [] };
    const ask = async () => send((client ??= new (await load())(settings)), { exchange });
    return askUnlessAborted('AWS', ask, context.signal).catch((error: unknown) => {
      const { status, secrets } = exchange;
      if (isPrescaleError(error)) throw error;
      if (status === undefined) throw noCredentials(error);
      if (status >= 300) throw refusalOf(action, status, error as Error, secrets);
      throw new PrescaleError('invalid-response', `AWS's answer to ${action} cannot be read`);
    });
  };
}

// A provider's message may quote the token service's answer, so neither it nor the cause is kept.
function noCredentials(error: unknown): PrescaleError {
  const why = systemCode(error) ?? 'none were found';
  return new PrescaleError(
    'permission-denied',
    `No AWS credentials could be had (${why}). Give the pod an IAM role, or set AWS_PROFILE`,
  );
}
