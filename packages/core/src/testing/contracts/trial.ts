import type { Context } from '../../contracts/context.js';
import { toPrescaleError } from '../../errors.js';
import { aborted } from '../../frame/calls.js';
import { systemClock } from '../../time/clock.js';
import { formatDuration } from '../../time/duration.js';
import { createContext } from '../create-context.js';

class Breach extends Error {}

/** A failed check: what was seen, and what to do about it. */
export const breach = (seen: string, fix: string, cause?: unknown): Error =>
  new Breach(`${seen}.\nFix: ${fix}.`, cause === undefined ? undefined : { cause });

const keepNonFinite = (_: string, item: unknown): unknown =>
  typeof item === 'number' && !Number.isFinite(item) ? `${item}` : item;

/** A value as it appears in a failure. */
export function show(value: unknown): string {
  if (value instanceof Promise) return 'a promise';
  if (value instanceof Uint8Array) return `${value.length} bytes`;
  try {
    const isData = typeof value === 'object' || typeof value === 'string';
    return (isData ? JSON.stringify(value, keepNonFinite) : `${value as number}`).slice(0, 200);
  } catch {
    return 'an object that is not plain data';
  }
}

/** One call to a plugin or a hook. */
export interface Call<T> {
  readonly label: string;
  readonly work: (context: Context) => T | Promise<T>;
  /** The advice if it never answers. */
  readonly ifStuck?: string;
}

export type Result<T> = { readonly failed: false; readonly value: T } | { readonly failed: true; error: unknown };

export const threw = (
  label: string,
  error: unknown,
  fix = 'nothing was made to fail here, so look at the stack of the cause',
): Error =>
  error instanceof Breach ? error : breach(`${label} failed: ${toPrescaleError(error).message}`, fix, error);

/** The calls of one check, which share a time limit and are all aborted when it ends. */
export class Trial {
  now = systemClock.now();
  private readonly ended = new AbortController();
  private latest: Omit<Call<unknown>, 'work'> = { label: 'it' };

  async attempt<T>(call: Call<T>, signal = AbortSignal.any([this.ended.signal])): Promise<Result<T>> {
    // A check that has run out of time must not go on in the background.
    this.ended.signal.throwIfAborted();
    this.latest = call;
    try {
      return { failed: false, value: await call.work(createContext({ now: this.now, signal })) };
    } catch (error) {
      return { failed: true, error };
    }
  }

  /** `fix` is the advice if it fails. */
  async call<T>(call: Call<T>, fix?: string): Promise<T> {
    const result = await this.attempt(call);
    if (result.failed) throw threw(call.label, result.error, fix);
    return result.value;
  }

  within(timeoutMs: number, check: () => Promise<unknown>): Promise<unknown> {
    let cancel: () => void;
    return new Promise((resolve, reject) => {
      cancel = systemClock.after(timeoutMs, () => {
        const { label, ifStuck = 'let it resolve or reject' } = this.latest;
        const seen = `After ${formatDuration(timeoutMs)} the check was still waiting for ${label}`;
        reject(breach(seen, `${ifStuck}. If it is only slow, raise the suite's timeout`));
      });
      check().then(resolve, reject);
    }).finally(() => {
      cancel();
      this.ended.abort(aborted());
    });
  }
}
