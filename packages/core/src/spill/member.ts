import type { CoreCode } from '../contracts/codes.js';
import type { Backend, Capacity, Shortfall } from '../contracts/backend.js';
import type { Context, Notice } from '../contracts/context.js';
import { isPrescaleError, toPrescaleError } from '../errors.js';
import { type BackOff, backOff, type BackOffRange, timeLeft } from '../time/back-off.js';
import { formatDuration, MINUTE_MS } from '../time/duration.js';
import type { Stock } from './allot.js';
import { Arrivals } from './arrivals.js';
import type { Tier } from './options.js';
import { LEAST_PATIENCE_MS, type Patience } from './patience.js';

// After these, nothing was ordered.
const REFUSALS = ['rate-limited', 'permission-denied'] as const;
/** Increases that have failed for this long are no passing fault. */
const FAILING_MS = 5 * MINUTE_MS;

/** One of `spill`'s backends, with what was last known of it. */
export class Member {
  readonly backend: Backend;
  capacity!: Capacity;
  isReachable = true;
  serves: number;
  /** Orders to withdraw, as they are not coming. */
  stuck: Shortfall | undefined;
  /** Replicas that have been lost, and are due to be ordered elsewhere. */
  toWriteOff = 0;
  /** The times in a row that it has been passed over. */
  failures = 0;
  private readonly arrivals = new Arrivals();
  /** Ordered only to learn whether it delivers again. */
  private trial = 0;
  private writtenOff = 0;
  private late = 0;
  /** When lost replicas were last withdrawn to make room. */
  private withdrawnAt = -Infinity;
  private wait: BackOff | undefined;
  private failingSince: number | undefined;
  /** How many were ready or coming when it last ran out. More than that shows that it has recovered. */
  private readyWhenShort = 0;

  constructor(
    readonly tier: Tier,
    private readonly position: number,
    private readonly terms: { range: BackOffRange; patience: Patience; isPriced: boolean },
  ) {
    [this.backend, this.serves] = [tier.backend, tier.serves ?? 1];
  }

  /** The orders that the whole relies on. */
  get held(): number {
    return this.capacity.requested - this.uncounted;
  }

  /** Those that it does not, though they may come. */
  get uncounted(): number {
    return this.trial + this.writtenOff;
  }

  /** Whether it has failed and waited, and has no order under way that would show if it has recovered. */
  isDueForTrial(now: number): boolean {
    const mayReturn = this.writtenOff > 0 && now - this.arrivals.lostSince < this.terms.patience.limitMs(false, 0);
    return this.failures > 0 && this.isOpen(now) && this.trial === 0 && this.ready === this.held && !mayReturn;
  }

  /** What the least order that it accepts serves. */
  get leastOrder(): number {
    return (this.capacity.step ?? 1) * this.serves;
  }

  get ready(): number {
    return Math.min(this.capacity.ready, this.held);
  }

  get most(): number {
    return Math.min(this.limit, this.capacity.max ?? Infinity);
  }

  /** What is reserved is paid for anyway. */
  get price(): number {
    return this.tier.reserved === undefined ? this.tier.price : 0;
  }

  /** What it had before another writer or the provider undid it. One that cannot be read cannot be restored either. */
  get reverted(): number | undefined {
    if (!this.isReachable) return undefined;
    const { vanished } = this.arrivals;
    return this.capacity.reverted ?? (this.tier.spot && vanished > 0 ? this.held + vanished : undefined);
  }

  /** What the provider has taken back since the last reading. */
  get justLost(): number {
    return this.isReachable && this.tier.spot ? this.arrivals.justLost : 0;
  }

  private get limit(): number {
    return this.tier.reserved ?? this.tier.max ?? Infinity;
  }

  timeLeft(now: number): number {
    return timeLeft(this.wait, now);
  }

  /** Whether it may be given orders. */
  isOpen(now: number): boolean {
    return this.isReachable && this.timeLeft(now) === 0;
  }

  stock(now: number, isPinned: boolean): Stock {
    const { held, price, serves, capacity, tier } = this;
    const { min = 0, step = 1, shortfall } = capacity;
    const within = (count: number): number => Math.min(count, this.limit);
    const coming = Math.max(0, Math.min(held, capacity.requested - (shortfall?.count ?? 0)));
    const restored = Math.min(this.most, this.reverted ?? 0);
    const kept = [within(this.ready), within(coming), restored, Math.max(restored, within(held))] as const;
    const least = isPinned || !this.isReachable ? held : Math.min(min, held);
    return {
      price,
      serves,
      spot: tier.spot === true,
      min: least,
      step,
      kept,
      most: this.isOpen(now) ? this.most - this.writtenOff : 0,
    };
  }

  /** One that cannot be read counts as it last was, and is left alone. One that never was read fails the call. */
  async read(context: Context): Promise<void> {
    const isFirst = !this.capacity;
    try {
      this.capacity = await this.backend.observe(context);
    } catch (error) {
      if (isFirst || context.signal.aborted) throw error;
      if (this.isReachable)
        this.warn('spill-unreachable', `cannot be read: ${toPrescaleError(error).message}`, context);
      this.isReachable = false;
      return;
    }
    this.isReachable = true;
    const { requested, desired, ready, shortfall } = this.capacity;
    const tookMs = this.arrivals.see(this.capacity, context.now);
    if (tookMs !== undefined) this.terms.patience.timed(tookMs);
    if (isFirst && shortfall) this.arrivals.backdate(shortfall.count, context.now - LEAST_PATIENCE_MS);
    this.trial = Math.min(this.trial, this.arrivals.orderedBy(context.now));
    this.writtenOff = Math.min(this.writtenOff, this.arrivals.lost);
    this.readyWhenShort = Math.min(this.readyWhenShort, Math.max(requested, desired) - this.uncounted);
    if (!shortfall && ready > this.readyWhenShort) [this.wait, this.failures] = [undefined, 0];
  }

  /**
   * Finds what is stuck, and what is to be written off. A stockout or a quota is always stuck. Anything else may yet
   * come, so it is only given up for a backend that could take it, whose `failures` in a row make for more patience here.
   */
  judge(now: number, failures: number | undefined): void {
    const { shortfall, requested, ready, min = 0, unscheduled = 0 } = this.capacity;
    const { arrivals } = this;
    [this.stuck, this.late, this.toWriteOff] = [undefined, 0, 0];
    if (!this.isReachable) return;
    // A pod with no node is how one is asked for, so that is no refusal.
    const hasNoNode = shortfall?.reason === 'unschedulable' && unscheduled > 0;
    if (shortfall && (shortfall.reason !== 'unschedulable' || (!hasNoNode && failures === 0))) {
      const count = shortfall.reason === 'unschedulable' ? Math.min(shortfall.count, requested - min) : shortfall.count;
      const message = arrivals.lost > 0 ? `it lost ${arrivals.lost}, and ${shortfall.message}` : shortfall.message;
      if (count > 0) [this.stuck, this.late] = [{ ...shortfall, count, message }, Math.max(0, count - arrivals.lost)];
      return;
    }
    if (failures === undefined) return;

    const waitMs = this.terms.patience.limitMs(hasNoNode, failures);
    const overdue = arrivals.orderedBy(now - waitMs);
    // If no node came for the first, none is on its way for the others.
    this.late = overdue && hasNoNode ? Math.max(overdue, Math.min(unscheduled, arrivals.orderedBy(now))) : overdue;
    const lost = this.tier.spot || now - arrivals.lostSince >= waitMs ? arrivals.lost : 0;
    if (this.terms.isPriced) this.toWriteOff = Math.max(0, lost - this.writtenOff);
    const homeless = this.terms.isPriced ? 0 : Math.min(lost, shortfall?.count ?? 0);
    const count = Math.min(this.late + homeless, requested - Math.max(min, ready));
    const message = shortfall?.message ?? `${count} did not become ready in ${formatDuration(waitMs)}`;
    if (count > 0) this.stuck = { count, reason: 'unschedulable', message };
  }

  /**
   * Stops counting what was lost. It stays ordered: a rollout looks the same, and to lower a Deployment by the pods that
   * it is replacing has it take down as many again.
   */
  writeOff(context: Context): void {
    if (this.toWriteOff === 0) return;
    this.passOver(`it lost ${this.toWriteOff}`, context);
    this.writtenOff += this.toWriteOff;
    this.toWriteOff = 0;
    this.readyWhenShort = Math.min(this.readyWhenShort, this.held);
  }

  /**
   * Takes up to `count` off what is `uncounted`, as there is no room for it. A trial ends. What was lost is withdrawn
   * if its pods have no node, or once it is late. Otherwise it counts again, and keeps its place. It may be a rollout
   * after all, so one withdrawal does not follow another within the time that a replacement takes.
   */
  async makeRoom(count: number, context: Context): Promise<void> {
    const [{ trial }, { now }] = [this, context];
    if (trial > 0 && this.isReachable) await this.scaleTo(this.held, context);
    const lost = Math.min(count - trial, this.writtenOff);
    if (lost <= 0) return;
    this.writtenOff -= lost;
    const waitMs = this.terms.patience.limitMs(false, 0);
    const gone = now - this.arrivals.lostSince >= waitMs ? lost : Math.min(lost, this.capacity.unscheduled ?? 0);
    if (gone === 0 || !this.isReachable || Math.abs(now - this.withdrawnAt) < waitMs) return;
    this.arrivals.withdrawing = { oldest: 0, lost: gone };
    await this.scaleTo(this.held - gone, context);
    this.withdrawnAt = now;
  }

  /** Sets what is `held`, and resolves with no change if the backend has no capacity to give. Any trial ends. */
  async scaleTo(held: number, context: Context): Promise<void> {
    const [before, count] = [this.capacity, held && held + this.writtenOff];
    this.trial = 0;
    // An order whose answer is lost may have landed, so it counts until the backend says otherwise.
    this.capacity = { ...before, requested: Math.max(count, before.requested) };
    // So may a decrease, which must not be taken for a loss.
    if (count < before.requested) this.arrivals.ordered(count, context.now);
    try {
      const { accepted } = await this.backend.scaleTo(count, context);
      [this.capacity, this.failingSince] = [{ ...before, requested: accepted }, undefined];
      this.arrivals.ordered(accepted, context.now);
      this.writtenOff = Math.min(this.writtenOff, this.arrivals.lost);
    } catch (error) {
      if (REFUSALS.some((code) => isPrescaleError(error, code))) this.capacity = before;
      const isOut = isPrescaleError(error, 'stockout') || isPrescaleError(error, 'quota');
      if (!isOut && !(count > before.requested && this.keepsFailing(context))) throw error;
      this.passOver(toPrescaleError(error).message, context);
      // A refusal can leave a raised target behind.
      await this.read(context);
    }
  }

  /** Orders the least that it accepts. */
  async tryAgain(context: Context): Promise<void> {
    const { requested, step = 1 } = this.capacity;
    try {
      await this.scaleTo(this.held + step, context);
    } finally {
      this.trial = Math.max(0, this.capacity.requested - requested);
    }
  }

  async cancelStuck(context: Context): Promise<void> {
    const { requested, ready, min = 0, shortfall } = this.capacity;
    const [{ backend }, { count, message }] = [this, this.stuck!];
    this.passOver(message, context);
    this.readyWhenShort = Math.max(ready, requested - count);
    if (backend.cancelShortfall && shortfall?.count === count) await backend.cancelShortfall(context);
    else await backend.scaleTo(Math.max(min, requested - count), context);
    this.arrivals.withdrawing = { oldest: this.late, lost: Math.max(0, count - this.late) };
    await this.read(context);
  }

  /** It is read too, as a reading of the whole names only the first backend that fails. */
  async check(context: Context): Promise<Notice[]> {
    const { backend, tier } = this;
    const failed = (thrown: unknown): Notice[] => {
      const { code, message } = toPrescaleError(thrown);
      return [{ level: 'error', code, message }];
    };
    const unread = await backend.observe(context).then(() => [], failed);
    const found = (await backend.check?.(context).catch(failed)) ?? [];
    return [...unread, ...found].map((one) => ({ ...one, message: `${tier.name}: ${one.message}` }));
  }

  private keepsFailing({ now, signal }: Context): boolean {
    if (signal?.aborted && !isPrescaleError(signal.reason, 'timeout')) return false;
    return now - (this.failingSince ??= now) >= FAILING_MS;
  }

  private passOver(why: string, context: Context): void {
    if (this.timeLeft(context.now) > 0) return;
    this.wait = backOff(this.wait, context.now, this.terms.range);
    this.failures++;
    this.readyWhenShort = this.capacity.ready + this.capacity.starting;
    this.warn('spilled', `is passed over for ${formatDuration(this.wait.waitMs)}: ${why}`, context);
  }

  private warn(code: CoreCode<'warning'>, what: string, { emit }: Context): void {
    emit({ level: 'warning', code, message: `${this.tier.name} ${what}`, data: { backend: this.position } });
  }
}
