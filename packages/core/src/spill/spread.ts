import type { Context } from '../contracts/context.js';
import { PrescaleError } from '../errors.js';
import { allot, SLACK } from './allot.js';
import { heldBy, weighed, whole } from './combine.js';
import type { Member } from './member.js';

/** The share of the count that may run twice during a move, as in a Deployment's rolling update. */
const SURGE = 0.25;

/** Spreads a count over the members, and moves it towards the cheapest of them. */
export class Spread {
  /** The last count, and how much more than it was left standing on purpose: for a move, or as replicas are whole. */
  private aim: { count: number; surplus: number } | undefined;
  private firstSeen: number | undefined;
  private losses: { time: number; count: number }[] = [];

  /**
   * Only members with prices have anywhere better to be. No move begins within `settleMs` of a start, as what an earlier
   * process was moving then counts as needed.
   */
  constructor(
    private readonly members: readonly Member[],
    private readonly terms: { isPriced: boolean; spotShare: number; settleMs: number },
  ) {}

  /** The count that the loop is told of. It would take any surplus for a need, and hold it. */
  get requested(): number {
    const [held, { count = 0, surplus = 0 } = {}] = [heldBy(this.members), this.aim];
    return whole(Math.max(Math.min(held, count), held - surplus));
  }

  async read(context: Context): Promise<void> {
    const { members } = this;
    await Promise.all(members.map((member) => member.read(context)));
    this.firstSeen = Math.min(this.firstSeen ?? Infinity, context.now);
    const count = weighed(members, ({ justLost }) => justLost);
    if (count > 0) this.losses.push({ time: context.now, count });
    const spot = members.filter(({ tier }) => tier.spot);
    const spotRoom = this.terms.spotShare * this.requested - heldBy(spot) + SLACK;
    for (const member of members) {
      const fits = ({ tier, serves }: Member): boolean => !tier.spot || member.tier.spot || spotRoom >= serves;
      const others = members.filter(
        (one) => one !== member && one.isOpen(context.now) && one.held < one.most && fits(one),
      );
      member.judge(context.now, others.length > 0 ? Math.min(...others.map(({ failures }) => failures)) : undefined);
    }
  }

  /** What has been lost too lately for its replacements to be ready. */
  lostWithin(leadMs: number, now: number): number {
    this.losses = this.losses.filter(({ time }) => time === now || Math.abs(now - time) < leadMs);
    return this.losses.reduce((sum, { count }) => sum + count, 0);
  }

  /** Whether there is something to move, to try again or to replace. */
  isUnsettled(now: number): boolean {
    if (!this.terms.isPriced) return false;
    const { requested, members } = this;
    if (members.some(({ reverted, toWriteOff }) => reverted !== undefined || toWriteOff > 0)) return true;
    const plan = this.plan(requested, now);
    const isOff = members.some(({ held }, i) => plan[i]! < held || (plan[i]! > held && this.mayMove(now)));
    return isOff || this.worthTrying(requested, now).length > 0;
  }

  async scaleTo(count: number, context: Context): Promise<void> {
    const { members, terms } = this;
    for (const member of members) member.writeOff(context);
    const [before, { now }] = [heldBy(members), context];
    try {
      if (before > count) await this.lower(count, context);
      for (const member of members)
        if (count === 0 && member.isReachable && member.uncounted > 0) await member.scaleTo(member.held, context);
      await this.raise(count, count, context);
      if (this.mayMove(now)) await this.raise(count, count + this.surgeOf(count), context);
      for (const member of this.worthTrying(count, now)) await member.tryAgain(context);
    } finally {
      const most = this.surgeOf(count) + Math.max(...members.map(({ serves }) => serves));
      // What is not counted is surplus too, once it has come.
      const surplus = Math.max(0, Math.min(most, heldBy(members) - count)) + weighed(members, (one) => one.uncounted);
      if (terms.isPriced) this.aim = { count, surplus };
    }
    const waits = members.map((member) => member.timeLeft(now)).filter((ms) => ms > 0);
    if (whole(before) >= count || heldBy(members) > before || waits.length === 0) return;
    throw new PrescaleError('stockout', 'none of the backends has capacity to give', {
      retryAfterMs: Math.min(...waits),
    });
  }

  /** Orders what the plan for `count` lacks, cheapest first, until `total` is held. */
  async raise(count: number, total: number, context: Context): Promise<void> {
    const asked = new Set<Member>();
    for (let left = total - heldBy(this.members); left > SLACK; left = total - heldBy(this.members)) {
      // Anew each time, as the last one may have refused.
      const plan = this.plan(count, context.now);
      const wantOf = (member: Member): number => plan[this.members.indexOf(member)]!;
      const member = this.cheapestFirst().find((one) => !asked.has(one) && wantOf(one) > one.held);
      if (!member) return;
      asked.add(member);
      const { step = 1 } = member.capacity;
      const enough = Math.ceil((member.held + left / member.serves - SLACK) / step) * step;
      await member.scaleTo(Math.min(wantOf(member), enough), context);
    }
  }

  /** Gives up what the plan has no place for, dearest first. A replica that is ready goes only if enough others are. */
  private async lower(count: number, context: Context): Promise<void> {
    // What cannot be read may be gone, so it does not stand in for machines that are known to run.
    const reachable = this.cheapestFirst().filter(({ isReachable }) => isReachable);
    const busy = new Set<Member>();
    for (let keep = count; ;) {
      const plan = this.plan(keep, context.now, busy);
      const [spare, spareReady] = [heldBy(reachable) - keep, weighed(reachable, ({ ready }) => ready) - count];
      const targetOf = (member: Member): number => {
        const { held, ready, serves, capacity } = member;
        const { step = 1 } = capacity;
        const most = Math.min(whole(spare / serves), held - ready + Math.max(0, whole(spareReady / serves)));
        return Math.max(plan[this.members.indexOf(member)]!, Math.ceil((held - most) / step) * step);
      };
      const member = reachable.findLast((one) => targetOf(one) < one.held);
      if (!member) return;
      const [{ held }, target] = [member, targetOf(member)];
      await member.scaleTo(target, context);
      if (member.held <= target) continue;
      // One that is on its way down in steps is waited for. One that cannot move, as all of it is busy, is not.
      if (member.held < held) return;
      busy.add(member);
      // What has been moved out of it stays, or it would be ordered and removed by turns.
      keep = count + this.surgeOf(count);
    }
  }

  /** With prices, a member that has failed gets no orders that are needed until a trial has come, or all others fail. */
  private plan(count: number, now: number, busy?: ReadonlySet<Member>, isHopeful = false): number[] {
    const { isPriced, spotShare } = this.terms;
    const stocks = this.members.map((member) => ({
      ...member.stock(now, busy?.has(member) === true),
      isLastResort: isPriced && !isHopeful && member.failures > 0,
    }));
    return allot(count, stocks, spotShare);
  }

  /** Those that have failed and waited, and that the fleet would move back to. */
  private worthTrying(count: number, now: number): Member[] {
    const due = this.members.filter((one) => one.isDueForTrial(now));
    if (due.length === 0 || !this.mayMove(now)) return [];
    const plan = this.plan(count, now, undefined, true);
    return due.filter((member) => plan[this.members.indexOf(member)]! > member.held);
  }

  private cheapestFirst(): Member[] {
    return this.members.toSorted((a, b) => a.price / a.serves - b.price / b.serves);
  }

  private surgeOf(count: number): number {
    return this.terms.isPriced ? Math.ceil(SURGE * count) : 0;
  }

  /** While one cannot be read, nothing could be given up for what a move brings. */
  private mayMove(now: number): boolean {
    const { members, terms, firstSeen = now } = this;
    return terms.isPriced && now - firstSeen >= terms.settleMs && members.every(({ isReachable }) => isReachable);
  }
}
