import type { Backend, Capacity } from '../../contracts/backend.js';
import { isPrescaleError } from '../../errors.js';
import { MINUTE_MS } from '../../time/duration.js';
import type { Subject } from './suite.js';
import { breach, type Call, show, threw } from './trial.js';

/** Room for a backend that moves in steps, and for a boot time that goes by `now`. */
const MOST_TICKS = 30;

export const ABSOLUTE = 'set the size to count, rather than add to it: the loop repeats an order whose answer was lost';

/** Calls a backend as the loop does, a minute a tick, and holds every answer to the contract. */
export class BackendDriver<Rig> {
  constructor(
    readonly subject: Subject<Backend, Rig>,
    private readonly settle?: (rig: Rig) => unknown,
  ) {}

  readonly reading: Call<Capacity> = { label: 'observe', work: (context) => this.subject.plugin.observe(context) };

  order(count: number): Call<{ accepted: number }> {
    return {
      label: `scaleTo(${count})`,
      work: (context) => this.subject.plugin.scaleTo(count, context),
      ifStuck: 'resolve once the order is accepted, not once its replicas are ready',
    };
  }

  async observe(): Promise<Capacity> {
    return vet(await this.subject.trial.call(this.reading));
  }

  /** The present count, and two higher ones that the backend takes. */
  async counts(): Promise<{ start: number; middle: number; high: number }> {
    const { requested: start, min = 0, max = Infinity, step = 1 } = await this.observe();
    const base = Math.floor(Math.max(start, min) / step);
    const most = Math.floor(max / step);
    if (base + 2 > most) {
      throw breach(`The backend is at ${start} of at most ${max}`, `start it with room for ${2 * step} more`);
    }
    // Several replicas apart where there is room, so that "one more" cannot pass for the count.
    const stride = Math.min(Math.ceil(3 / step), Math.floor((most - base) / 2));
    return { start, middle: (base + stride) * step, high: (base + 2 * stride) * step };
  }

  /** An order that may find the system busy with the one before. */
  async send(count: number): Promise<void> {
    const call = this.order(count);
    const result = await this.subject.trial.attempt(call);
    if (result.failed && !isPrescaleError(result.error, 'busy')) throw threw(call.label, result.error);
  }

  /** Orders `count` until the backend rests there, or until `isDone`, and gives its last capacity. */
  async pursue(count: number, isDone = (capacity: Capacity) => !capacity.unsettled): Promise<Capacity> {
    let capacity = await this.observe();
    const from = capacity.requested;
    for (let tick = 0; tick < MOST_TICKS; tick++) {
      if (capacity.requested !== count || capacity.unsettled) await this.send(count);
      if (this.settle) await this.subject.hook('settle', this.settle);
      this.subject.trial.now += MINUTE_MS;
      capacity = await this.observe();
      requireBetween('requested', capacity.requested, from, count);
      if (capacity.requested === count && isDone(capacity)) break;
    }
    if (capacity.requested === count) return capacity;
    const seen = `After ${MOST_TICKS} ticks of scaleTo(${count}) from ${from}, requested is ${capacity.requested}`;
    throw breach(seen, 'set the size to count, up or down. If the system needs time, give the suite a settle hook');
  }
}

export function requireBetween(what: string, count: number, from: number, to: number): void {
  if (count >= Math.min(from, to) && count <= Math.max(from, to)) return;
  throw breach(`On scaleTo(${to}) from ${from}, ${what} went to ${show(count)}`, ABSOLUTE);
}

function vet(capacity: Capacity): Capacity {
  const { requested, desired, ready, starting, min = 0, max = min, step = 1 } = capacity ?? {};
  for (const [name, count] of Object.entries({ requested, desired, ready, starting, min, max, step })) {
    const least = name === 'step' ? 1 : name === 'max' ? min : 0;
    if (Number.isInteger(count) && count >= least) continue;
    const fix = `give a whole number of at least ${least}. Only min, max and step may be left out`;
    throw breach(`observe gave ${show(count)} for ${name}`, fix);
  }
  return capacity;
}
