import type { Backend, Capacity } from '../contracts/backend.js';
import type { Context } from '../contracts/context.js';
import { type ErrorCode, PrescaleError } from '../errors.js';
import { checkOptions, optionError } from '../options/check-options.js';
import { durationSchema, type Schema } from '../options/schema.js';
import { PaperFleet } from '../fleet/paper-fleet.js';
import { type Duration, parseDuration } from '../time/duration.js';
import { answer } from './answer.js';
import { checkArguments, COUNT } from './arguments.js';

/** The system that a fake backend stands for. */
export interface FakeBackendOptions {
  /** How many are ready at the start. Default 1. */
  replicas?: number;
  /** From an order until its replicas are ready. Default `10m`. */
  bootTime?: Duration;
  /** The least that it accepts. Default: no limit. */
  min?: number;
  /** The most that it accepts. Default: no limit. */
  max?: number;
}

/** One entry of a fake backend's log. */
export interface BackendCall {
  /** Which was called. */
  readonly method: 'observe' | 'scaleTo' | 'cancelShortfall' | 'release';
  /** The `now` of the call, in epoch milliseconds. */
  readonly time: number;
  /** For `scaleTo`: what was asked for. */
  readonly count?: number;
  /** What it was made to fail with. */
  readonly error?: Error;
}

/** A backend that keeps its replicas in memory, on the simulator's fleet model. */
export interface FakeBackend extends Backend {
  /** The boot time that it was given, if any. */
  readonly bootTime: Duration | undefined;
  /** Every call, oldest first. */
  readonly calls: readonly BackendCall[];
  /** What `observe` would answer at `now`, in epoch milliseconds. It is not logged, and never fails. */
  capacityAt(now: number): Capacity;
  /** From now on only `left` more replicas can be had, by default none. Orders beyond them become a shortfall. */
  stockout(options?: { left?: number }): void;
  /** Ends a stockout. The orders that were waiting begin to boot. */
  restock(): void;
  /**
   * Takes running `replicas` away, or a `share` of them from 0 to 1, by default all, as a provider does with spot
   * machines. They are still requested, so they boot again unless there is a stockout.
   */
  lose(options?: { replicas?: number; share?: number }): void;
  /**
   * Makes the next calls of a method fail: as many as `times`, by default 1, `with` a code or an error, by default
   * `unavailable`. With `afterApplying` the call has its effect first, as when an answer is lost.
   */
  failNext(
    method: BackendCall['method'],
    options?: { with?: ErrorCode | Error; times?: number; afterApplying?: boolean },
  ): void;
}

type Failure = { method: BackendCall['method']; error: Error; times: number; afterApplying: boolean };

export const DEFAULT_BOOT_TIME = '10m';

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  properties: { replicas: COUNT, bootTime: durationSchema('The time to boot', '0s', '7d'), min: COUNT, max: COUNT },
};

const FAILURE: Record<string, Schema> = {
  method: { enum: ['observe', 'scaleTo', 'cancelShortfall', 'release'] },
  with: {},
  times: { ...COUNT, minimum: 1 },
  afterApplying: { type: 'boolean' },
};

/** Makes a backend with a boot time, stockouts, a log of its calls and failures on demand. Its time is each call's `now`. */
export function fakeBackend(options: FakeBackendOptions = {}): FakeBackend {
  checkOptions(schema, options);
  const { replicas = 1, bootTime = DEFAULT_BOOT_TIME, min, max } = options;
  if (min !== undefined && max !== undefined && max < min) throw optionError(['max'], `must be at least min, ${min}`);
  const fleet = new PaperFleet(parseDuration(bootTime), replicas);
  const calls: BackendCall[] = [];
  const failures: Failure[] = [];
  let requested = replicas;
  let stock = Infinity;
  /** How many of the ready each takes. They wait for the next call, which brings the time. */
  const losses: ((ready: number) => number)[] = [];

  /** Gives the fleet as much of what is requested as there is stock for. What is given up does not come back to it. */
  function supply(now: number): void {
    for (const lostOf of losses.splice(0)) fleet.lose(lostOf(fleet.readyAt(now)));
    const count = Math.min(requested, fleet.requested + stock);
    stock -= Math.max(0, count - fleet.requested);
    fleet.scaleTo(count, now);
  }

  function capacityAt(now: number): Capacity {
    supply(now);
    const ready = fleet.readyAt(now);
    const count = requested - fleet.requested;
    const shortfall = count > 0 ? ({ count, reason: 'stockout', message: 'none are left' } as const) : undefined;
    return { requested, desired: requested, ready, starting: fleet.requested - ready, min, max, shortfall };
  }

  function request(count: number, now: number): { accepted: number } {
    requested = Math.max(min ?? 0, Math.min(count, max ?? Infinity));
    supply(now);
    return { accepted: requested };
  }

  function call<Result>(entry: Omit<BackendCall, 'time'>, context: Context, work: () => Result): Promise<Result> {
    return answer(context, () => {
      const failure = failures.find(({ method, times }) => method === entry.method && times > 0);
      calls.push({ ...entry, time: context.now, ...(failure && { error: failure.error }) });
      if (!failure) return work();
      failure.times--;
      if (failure.afterApplying) work();
      throw failure.error;
    });
  }

  return {
    bootTime: options.bootTime,
    calls,
    capacityAt,
    observe: (context) => call({ method: 'observe' }, context, () => capacityAt(context.now)),
    scaleTo: (count, context) => call({ method: 'scaleTo', count }, context, () => request(count, context.now)),
    cancelShortfall: (context) =>
      call({ method: 'cancelShortfall' }, context, () => void request(fleet.requested, context.now)),
    release: (context) => call({ method: 'release' }, context, () => {}),
    stockout(given = {}) {
      checkArguments('stockout', given, { left: COUNT });
      stock = given.left ?? 0;
    },
    restock: () => void (stock = Infinity),
    lose(given = {}) {
      checkArguments('lose', given, { replicas: COUNT, share: { type: 'number', minimum: 0, maximum: 1 } });
      const { replicas: count, share = 1 } = given;
      if (count !== undefined && 'share' in given) throw optionError(['lose'], 'takes replicas or share, not both');
      losses.push((ready) => Math.min(ready, count ?? Math.round(share * ready)));
    },
    failNext(method, given = {}) {
      checkArguments('failNext', { ...given, method }, FAILURE, ['method']);
      const { with: cause = 'unavailable', times = 1, afterApplying = false } = given;
      const error = typeof cause === 'string' ? new PrescaleError(cause, `a scripted failure (${cause})`) : cause;
      failures.push({ method, error, times, afterApplying });
    },
  };
}
