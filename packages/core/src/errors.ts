/** Why something failed, classed by what the caller should do next. The codes are stable. */
export type ErrorCode =
  /** Fix an option or the configuration. */
  | 'invalid-options'
  /** Fix a file or other data that was passed in. */
  | 'invalid-input'
  /** Install the package that the message names. */
  | 'missing-dependency'
  /** Fix the credentials, or grant the right that the message names. */
  | 'permission-denied'
  /** Create the target, or correct its name. */
  | 'not-found'
  /** Use another backend: this one cannot safely manage the target. */
  | 'unsupported-target'
  /** The target changed: read it again and retry. */
  | 'conflict'
  /** Another operation has the target: retry once that is over. */
  | 'busy'
  /** Retry, but not before `retryAfterMs`. */
  | 'rate-limited'
  /** The service could not be reached or failed: retry. */
  | 'unavailable'
  /** No answer came in time. A write may still have landed: read again, then retry. */
  | 'timeout'
  /** The caller cancelled: do nothing. */
  | 'aborted'
  /** The provider has no machines: wait, or order elsewhere. */
  | 'stockout'
  /** Raise the quota, or order elsewhere. */
  | 'quota'
  /** A service or plugin answered with something that makes no sense: check it. */
  | 'invalid-response'
  /** Stored data is damaged or from a newer version: restore it, or upgrade. */
  | 'unreadable-data'
  /** A fault in a plugin or in prescale: report it. */
  | 'unexpected';

/** Where a value sits in an options object: keys and list positions. */
export type OptionPath = readonly (string | number)[];

/** What an error may carry beside its code and message. */
export interface ErrorDetails {
  /** Leave out anything that may hold a secret, such as an HTTP client's own error. */
  cause?: unknown;
  /** For `invalid-options`: the option at fault. */
  path?: OptionPath;
  /** For `rate-limited`, `stockout` and `quota`: how long the service asked us to wait, in milliseconds. */
  retryAfterMs?: number;
}

// Two copies of this package defeat `instanceof`; a registered symbol survives that.
const MARK = Symbol.for('prescale.error');

/** Every error that prescale raises. Recognise it with `isPrescaleError`. */
export class PrescaleError extends Error {
  /** The same for every code. */
  override readonly name = 'PrescaleError';
  /** What the caller should do next. */
  readonly code: ErrorCode;
  /** For `invalid-options`: the option at fault. */
  readonly path?: OptionPath;
  /** How long the service asked us to wait, in milliseconds, if it did. */
  readonly retryAfterMs?: number;

  constructor(code: ErrorCode, message: string, { cause, path, retryAfterMs }: ErrorDetails = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.path = path;
    this.retryAfterMs = retryAfterMs;
    Object.defineProperty(this, MARK, { value: true });
  }
}

/** Whether `error` is one of prescale's, and, if `code` is given, has that code. */
export function isPrescaleError(error: unknown, code?: ErrorCode): error is PrescaleError {
  if (typeof error !== 'object' || error === null || !(MARK in error)) return false;
  return code === undefined || (error as unknown as PrescaleError).code === code;
}

/** Gives anything that was thrown a code: its own, or else `unexpected`. */
export function toPrescaleError(error: unknown): PrescaleError {
  if (isPrescaleError(error)) return error;
  const message = typeof error === 'string' ? error : (error as { message?: unknown } | undefined)?.message;
  const reason = typeof message === 'string' ? message : 'no reason given';
  return new PrescaleError('unexpected', reason + causeNote(error, reason), { cause: error });
}

/** `fetch` says only "fetch failed", and keeps why in its cause. The cause's code is safe to show, and its message is not. */
function causeNote(error: unknown, reason: string): string {
  const code = systemCode((error as Error | undefined)?.cause);
  return code && !reason.includes(code) ? ` (${code})` : '';
}

/** The `code` of a system error, such as `ECONNREFUSED`: the one part of a client's error that holds no secret. */
export function systemCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === 'string' && /^[A-Z][A-Z\d_]*$/.test(code) ? code : undefined;
}
