import type { Capacity } from '../contracts/backend.js';
import type { Context } from '../contracts/context.js';
import { PrescaleError } from '../errors.js';
import { allot, SLACK } from './allot.js';
import { heldBy, weighed, whole } from './combine.js';
import type { Member } from './member.js';

/** The share of the count that may run twice during a move, as in a Deployment's rolling update. */
const SURGE = 0.25;

const limitIn = ({ mostOnOrder = Infinity }: Context, count: number): number => Math.max(count, mostOnOrder);

const orderedBy = (members: readonly Member[]): number => weighed(members, ({ capacity }) => capacity.requested);

/** The most that may be held, beside what is on order and not relied on. */
const roomIn = (members: readonly Member[], limit: number): number =>
  limit - weighed(members, ({ uncounted }) => uncounted);

/** Spreads a count over the members, and moves it towards the cheapest of them. */
export class Spread {
  /** The last count, and how much more than it was left standing on purpose: for a move, or as replicas are whole. */
  private aim: { count: number; surplus: number } | undefined;
  private firstSeen: number | undefined;
  /** Since when something has waited for room, and whether that has been said. */
  private cramped: { since: number; isSaid?: boolean } | undefined;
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

  /** All that is on order. A large replica cannot be divided and is still only one, so its rest is left out. */
  private get ordered(): number {
    const some = this.members.filter(({ capacity }) => capacity.requested > 0);
    return orderedBy(some) - (Math.max(1, ...some.map(({ serves }) => serves)) - 1);
  }

  /** What is on order beyond the count, and what would be. */
  extra(now: number): NonNullable<Capacity['extra']> {
    const { requested, members } = this;
    const ordered = Math.max(0, Math.ceil(this.ordered - requested - SLACK));
    const unrelied = weighed(members, ({ uncounted, toWriteOff }) => uncounted + toWriteOff);
    const trials = this.worthTrying(requested, now).reduce((sum, { leastOrder }) => sum + leastOrder, 0);
    const surplus = Math.max(heldBy(members) - requested, this.moveFor(requested, now)?.most ?? 0);
    return { ordered, wanted: Math.max(ordered, Math.ceil(unrelied + trials + surplus - SLACK)) };
  }

  /** How many of each member's ready replicas would go, if so many fewer were to serve. */
  leaving(fewer: number, now: number): number[] {
    const plan = this.plan(Math.max(0, whole(weighed(this.members, ({ capacity }) => capacity.ready)) - fewer), now);
    return this.members.map(({ capacity: { ready, autoscaler }, serves, isReachable }, i) => {
      const staying = Math.max(plan[i]!, Math.ceil(autoscaler?.asks ?? 0));
      return isReachable ? Math.min(ready - staying, Math.ceil(fewer / serves)) : 0;
    });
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
    const [{ now }, limit] = [context, limitIn(context, count)];
    for (const member of members) member.writeOff(context);
    let isCramped = false;
    for (const member of members) {
      const excess = count + weighed(members, ({ uncounted }) => uncounted) - limit;
      if (excess > SLACK) await member.makeRoom(Math.ceil(excess / member.serves - SLACK), context);
      isCramped ||= excess > SLACK;
    }
    const before = heldBy(members);
    try {
      if (before > count) await this.lower(count, context);
      await this.trim(count, context);
      for (const member of members)
        if (count === 0 && member.isReachable && member.uncounted > 0) await member.scaleTo(member.held, context);
      await this.raise(count, context);
      const move = this.moveFor(count, now);
      if (move && count + move.least > roomIn(members, limit) + SLACK) isCramped = true;
      else if (move) await this.raise(count, context, move.most);
      for (const member of this.worthTrying(count, now)) {
        if (orderedBy(members) + member.leastOrder > limit + SLACK) isCramped = true;
        else await member.tryAgain(context);
      }
      this.noteRoom(isCramped, limit, context);
    } finally {
      const most = this.surgeOf(count, members) + Math.max(...members.map(({ serves }) => serves));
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

  /** Orders what the plan for `count` lacks, cheapest first, until that is held, and the `surge` of a move. */
  async raise(count: number, context: Context, surge = 0): Promise<void> {
    const [asked, room] = [new Set<Member>(), roomIn(this.members, limitIn(context, count))];
    const total = Math.min(count + surge, room);
    for (let left = total - heldBy(this.members); left > SLACK; left = total - heldBy(this.members)) {
      // Anew each time, as the last one may have refused.
      const plan = this.plan(count, context.now);
      const wantOf = (member: Member): number => plan[this.members.indexOf(member)]!;
      const member = this.cheapestFirst().find((one) => !asked.has(one) && wantOf(one) > one.held);
      if (!member) return;
      asked.add(member);
      const { step = 1 } = member.capacity;
      const enough = Math.ceil((member.held + left / member.serves - SLACK) / step) * step;
      const fits = whole((member.held + (room - heldBy(this.members)) / member.serves) / step) * step;
      const target = Math.min(wantOf(member), enough, surge > 0 ? fits : Infinity);
      if (target > member.held) await member.scaleTo(target, context);
    }
  }

  /** Calls off as much of a move as the limit no longer has room for. */
  private async trim(count: number, context: Context): Promise<void> {
    for (const member of this.cheapestFirst().toReversed()) {
      const { held, ready, serves, capacity, isReachable } = member;
      const { step = 1, min = 0 } = capacity;
      const excess = Math.ceil((this.ordered - limitIn(context, count)) / member.leastOrder - SLACK) * step;
      const most = Math.min(excess, held - Math.max(ready, min), whole((heldBy(this.members) - count) / serves));
      if (isReachable && most >= step) await member.scaleTo(held - most + (most % step), context);
    }
  }

  /** What a move would order beyond the count: the most at a time, and the least with which anything could go. */
  private moveFor(count: number, now: number): { least: number; most: number } | undefined {
    const plan = this.mayMove(now) ? this.plan(count, now) : [];
    if (!this.members.some(({ held }, i) => plan[i]! > held)) return undefined;
    const leaving = this.members.filter(({ held }, i) => plan[i]! < held);
    const least = leaving.length > 0 ? Math.min(...leaving.map(({ leastOrder }) => leastOrder)) : 0;
    return { least, most: this.surgeOf(count, leaving) };
  }

  private noteRoom(isCramped: boolean, limit: number, { now, emit }: Context): void {
    const cramped = (this.cramped = isCramped ? (this.cramped ?? { since: now }) : undefined);
    if (!cramped || cramped.isSaid || now - cramped.since < this.terms.settleMs) return;
    cramped.isSaid = true;
    const message = `A move, a trial or the cover for a loss waits, as the maximum or a budget allows only ${limit} in all`;
    emit({ level: 'warning', code: 'spill-no-room', message, data: { max: limit } });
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
      keep = Math.min(count + this.surgeOf(count, [...busy]), roomIn(this.members, limitIn(context, count)));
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

  /** It has to be enough to let one of the largest replicas go. */
  private surgeOf(count: number, leaving: readonly Member[]): number {
    return this.terms.isPriced ? Math.max(Math.ceil(SURGE * count), ...leaving.map((one) => one.leastOrder)) : 0;
  }

  /** While one cannot be read, nothing could be given up for what a move brings. */
  private mayMove(now: number): boolean {
    const { members, terms, firstSeen = now } = this;
    return terms.isPriced && now - firstSeen >= terms.settleMs && members.every(({ isReachable }) => isReachable);
  }
}
