import type { Capacity } from '../contracts/backend.js';
import type { Mode } from '../contracts/mode.js';
import type { Storable } from '../contracts/store.js';
import type { Frame } from '../frame/frame.js';
import type { Baseline, Ledger } from '../frame/ledger.js';
import { watchedSince } from '../sizing/watched-time.js';
import { enter, missesOf, openAccount, type Terms } from './account.js';
import { asWeighed, billedByTier, priced } from './bill.js';
import { LastDay, type SavedDay } from './last-day.js';
import { presentLoad } from './load.js';
import { OtherFleet, type SavedOther } from './other-fleet.js';
import type { Stretch } from './paper-hpa.js';
import { type SavedAutoscaler, TheirAutoscaler } from './their-autoscaler.js';

const KEY = 'prescale/ledger';

/** What is left of a tick for the stretch that it begins. */
interface Tick {
  readonly time: number;
  readonly mode: Mode;
  readonly load: number;
  /** What prescale decided, and what the backend had. */
  readonly ours: number;
  readonly desired: number;
  /** The backend could not be read at a later tick. */
  readonly isCut?: boolean;
}

interface Saved {
  ledger?: Ledger;
  last?: Tick;
  other?: SavedOther;
  theirs?: SavedAutoscaler;
  day?: SavedDay;
}

/** A workload's ledger, with the paper fleets behind it. It changes in place, as a copy at each tick would cost too much. */
export class Books {
  ledger: Ledger | undefined;
  readonly day: LastDay;
  private last: Tick | undefined;
  private other: OtherFleet | undefined;
  private readonly theirs: TheirAutoscaler;

  private constructor({ ledger, last, other, theirs, day }: Saved = {}) {
    [this.ledger, this.last] = [ledger, last];
    this.other = other && new OtherFleet(other);
    this.theirs = new TheirAutoscaler(theirs);
    this.day = new LastDay(day);
  }

  static of({ memory }: Pick<Frame, 'memory'>): Books {
    return memory.open(KEY, (saved) => new Books(saved as Saved | undefined));
  }

  /** Enters the stretch that ends at this tick, and begins the next, which is in `mode`. */
  keep(frame: Frame, mode: Mode, terms: Terms): void {
    const { now, capacity, decision } = frame;
    const { last } = this;
    // A floor that sees no replicas cannot tell what the autoscaler above it runs.
    if (!capacity || !decision || (capacity.isFloor && capacity.readyIsAssumed)) {
      this.last = last && { ...last, isCut: true };
      return;
    }
    const load = presentLoad(frame);
    const lengthMs = now - (last?.time ?? now);
    const isSeen = last && !last.isCut && lengthMs === watchedSince(last.time, frame);
    if (!isSeen) for (const played of [this.theirs, this.other]) played?.startOver();

    this.ledger = this.revised(frame, capacity, mode, terms.tiers !== undefined);
    if (isSeen && lengthMs > 0) this.close(last, { from: last.time, lengthMs, load: last.load }, frame, load, terms);
    const { baseline, bootMs } = this.ledger;
    // An autoscaler would have gone on scaling while we were away, and orders that date from the future never come.
    const isLost =
      lengthMs < 0 || (!isSeen && lengthMs > bootMs && mode === 'active' && baseline.kind === 'autoscaler');
    if (mode !== last?.mode || isLost) this.other = OtherFleet.beside(capacity, now, bootMs);
    this.last = { time: now, mode, load, ours: decision.desired, desired: capacity.desired };
  }

  save(): Storable {
    const { ledger, last, other, theirs, day } = this;
    const saved: Saved = { ledger, last, other: other?.save(), theirs: theirs.save(), day: day.save() };
    return saved as Storable;
  }

  private close({ mode, ours }: Tick, stretch: Stretch, frame: Frame, load: number, terms: Terms): void {
    const [ledger, paper, capacity] = [this.ledger!, this.other!, frame.capacity!];
    const { baseline, bootMs } = ledger;
    if (baseline.kind === 'autoscaler') this.theirs.learn(stretch, capacity);
    if (mode !== 'shadow' && mode !== 'active')
      return this.day.note({ time: frame.now, load, withPrescale: NaN, without: capacity.ready });

    const count =
      mode === 'shadow'
        ? paper.countWith(ours, baseline, stretch, capacity)
        : paper.countWithout(asWeighed(baseline, capacity), stretch, capacity);
    const held = paper.hold(count, capacity, stretch, bootMs);
    const { real, other } = terms.tiers
      ? priced(held, capacity, terms.tiers, mode === 'active' ? baseline : undefined)
      : held;
    const [withPrescale, without] = mode === 'active' ? [real.ready, other.ready] : [other.ready, real.ready];
    this.day.note({ time: frame.now, load, withPrescale, without });
    const account = ledger[mode];
    if (account && !Number.isNaN(load))
      this.ledger = {
        ...ledger,
        [mode]: enter(account, { mode, lengthMs: stretch.lengthMs, real, other }, frame, terms),
      };
  }

  /** The ledger on this tick's terms. An account starts again where what it measures has become something else. */
  private revised(frame: Frame, capacity: Capacity, mode: Mode, isPriced: boolean): Ledger {
    const [misses, baseline] = [missesOf(frame), this.baselineOf(capacity)];
    const wasPriced = (this.ledger?.shadow ?? this.ledger?.active)?.without.cost !== undefined;
    const before = this.ledger?.misses === misses && wasPriced === isPriced ? this.ledger : undefined;
    const opened = (its: Mode) => (its === mode ? openAccount(frame.now, misses, isPriced) : undefined);
    return {
      shadow: before?.shadow ?? opened('shadow'),
      active: (before && isAlike(before.baseline, baseline) ? before.active : undefined) ?? opened('active'),
      misses,
      baseline,
      bootMs: frame.measuredLeadMs ?? frame.plan.leadMs,
    };
  }

  private baselineOf(capacity: Capacity): Baseline {
    const { requested, desired, min = 0, isFloor, tiers } = capacity;
    const { last, theirs } = this;
    const before = this.ledger?.baseline;
    if (isFloor ?? (desired > requested || before?.kind === 'autoscaler'))
      return { kind: 'autoscaler', minReplicas: min, target: theirs.target, source: theirs.source };
    // A count that prescale left behind is not the owner's choice, nor is one for the length of a pause.
    const isOwners = (last?.mode === 'shadow' || last?.mode === 'off') && desired !== last?.desired;
    if (before?.kind === 'fixed' && !isOwners) return before;
    return { kind: 'fixed', replicas: desired, ...(tiers && { tiers: billedByTier(capacity) }) };
  }
}

/** An autoscaler's target is an estimate that moves at every tick, so only another count is another baseline. */
const isAlike = (a: Baseline, b: Baseline): boolean =>
  a.kind === 'fixed' && b.kind === 'fixed' ? a.replicas === b.replicas : a.kind === b.kind;
