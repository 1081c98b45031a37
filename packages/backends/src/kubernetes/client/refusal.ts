import { PrescaleError } from '@prescale/core';
import { codeOfStatus, retryAfterMs } from '../../shared/failures.js';
import type { Reply } from './transport.js';

/** The failure of a call that the server, or something in front of it, has answered. */
export class Refusal extends PrescaleError {
  /** The HTTP status. */
  readonly status: number;
  /** That of the API server's `Status`, such as `BadRequest`. Another server's answer has none. */
  readonly reason?: string;

  /** `action` is what was tried, as in "Could not ...". */
  constructor(action: string, { status, headers, body }: Reply, now: number) {
    // Only the API server's own words are quoted: a proxy's page may echo the credentials.
    const { message, reason } = body?.kind === 'Status' ? body : ({} as Record<string, unknown>);
    const said = typeof message === 'string' ? message : `HTTP status ${status}`;
    const why = status === 401 ? 'the cluster does not accept the credentials' : said;
    super(codeOfStatus(status), `${status === 403 ? 'Not allowed to' : 'Could not'} ${action}: ${why}`, {
      retryAfterMs: retryAfterMs(headers['retry-after'], now),
    });
    this.status = status;
    if (typeof reason === 'string') this.reason = reason;
  }
}
