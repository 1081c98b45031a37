import type { Backend, Capacity } from '../contracts/backend.js';
import type { Context, Notice } from '../contracts/context.js';
import { isPrescaleError, toPrescaleError } from '../errors.js';
import { type BackOff, backOff, type BackOffRange, timeLeft } from '../time/back-off.js';
import { formatDuration } from '../time/duration.js';

// After these, nothing was ordered.
const REFUSALS = ['rate-limited', 'permission-denied'] as const;

/** One of `spill`'s backends, with what was last known of it. */
export class Member {
  capacity!: Capacity;
  isReachable = true;
  private wait: BackOff | undefined;
  /** How many were ready when it last ran out. More than that shows that it has recovered. */
  private readyWhenShort = 0;

  constructor(
    readonly backend: Backend,
    private readonly position: number,
    private readonly range: BackOffRange,
  ) {}

  /** Orders that are stuck for want of machines, rather than for a reason that would follow them elsewhere. */
  get stuck(): number {
    const { shortfall } = this.capacity;
    return this.isReachable && shortfall && shortfall.reason !== 'unschedulable' ? shortfall.count : 0;
  }

  /** Orders that are stuck for any other reason. */
  get unschedulable(): number {
    const { shortfall } = this.capacity;
    return shortfall?.reason === 'unschedulable' ? shortfall.count : 0;
  }

  /** What it had before another writer undid it. One that cannot be read cannot be restored either. */
  get reverted(): number | undefined {
    return this.isReachable ? this.capacity.reverted : undefined;
  }

  timeLeft(now: number): number {
    return timeLeft(this.wait, now);
  }

  /** One that cannot be read counts as it last was, and is left alone. One that never was read fails the call. */
  async read(context: Context): Promise<void> {
    try {
      this.capacity = await this.backend.observe(context);
      this.isReachable = true;
      if (this.stuck === 0 && this.capacity.ready > this.readyWhenShort) this.wait = undefined;
    } catch (error) {
      if (!this.capacity || context.signal.aborted) throw error;
      if (this.isReachable)
        this.warn('spill-unreachable', `cannot be read: ${toPrescaleError(error).message}`, context);
      this.isReachable = false;
    }
  }

  /** Resolves, with no change, if the backend has no capacity to give. */
  async scaleTo(count: number, context: Context): Promise<void> {
    const before = this.capacity;
    // An order whose answer is lost may have landed, so it counts until the backend says otherwise.
    this.capacity = { ...before, requested: Math.max(count, before.requested) };
    try {
      const { accepted } = await this.backend.scaleTo(count, context);
      this.capacity = { ...before, requested: accepted };
    } catch (error) {
      if (REFUSALS.some((code) => isPrescaleError(error, code))) this.capacity = before;
      if (!isPrescaleError(error, 'stockout') && !isPrescaleError(error, 'quota')) throw error;
      this.passOver(error.message, context);
      // A refusal can leave a raised target behind.
      await this.read(context);
    }
  }

  async cancelStuck(context: Context): Promise<void> {
    const { backend, stuck } = this;
    this.passOver(this.capacity.shortfall!.message, context);
    if (backend.cancelShortfall) await backend.cancelShortfall(context);
    else await backend.scaleTo(Math.max(this.capacity.min ?? 0, this.capacity.requested - stuck), context);
    await this.read(context);
  }

  async cancelShortfall(context: Context): Promise<void> {
    if (this.stuck > 0) await this.cancelStuck(context);
    else if (this.isReachable && this.unschedulable > 0) await this.backend.cancelShortfall?.(context);
  }

  /** It is read too, as a reading of the whole names only the first backend that fails. */
  async check(context: Context): Promise<Notice[]> {
    const { backend, position } = this;
    const failed = (thrown: unknown): Notice[] => {
      const { code, message } = toPrescaleError(thrown);
      return [{ level: 'error', code, message }];
    };
    const unread = await backend.observe(context).then(() => [], failed);
    const found = (await backend.check?.(context).catch(failed)) ?? [];
    return [...unread, ...found].map((one) => ({ ...one, message: `backends[${position}]: ${one.message}` }));
  }

  private passOver(why: string, context: Context): void {
    if (this.timeLeft(context.now) > 0) return;
    this.wait = backOff(this.wait, context.now, this.range);
    this.readyWhenShort = this.capacity.ready + this.capacity.starting;
    this.warn('spilled', `is passed over for ${formatDuration(this.wait.waitMs)}: ${why}`, context);
  }

  private warn(code: string, what: string, { emit }: Context): void {
    emit({ level: 'warning', code, message: `backends[${this.position}] ${what}`, data: { backend: this.position } });
  }
}
