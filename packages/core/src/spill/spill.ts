import type { Backend, Capacity } from '../contracts/backend.js';
import type { Context, Notice } from '../contracts/context.js';
import { stricterMode } from '../contracts/mode.js';
import { PrescaleError } from '../errors.js';
import { checkOptions } from '../options/check-options.js';
import { requireBackend } from '../options/require-methods.js';
import { durationSchema, type Schema } from '../options/schema.js';
import { type Duration, parseDuration } from '../time/duration.js';
import { Member } from './member.js';

/** The backends to order from, and how long to leave one that has run out. */
export interface SpillOptions {
  /** The most preferred first. Their machines must be interchangeable. */
  backends: readonly Backend[];
  /** How long one that has run out is passed over. It doubles each time in a row, to eight times this. Default `5m`. */
  backOff?: Duration;
}

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['backends'],
  properties: {
    backends: { type: 'array', minItems: 2, description: 'The backends, the most preferred first' },
    backOff: durationSchema(
      'How long a backend that has run out is passed over at first. Default 5m',
      '1s',
      '1d',
      '5m',
    ),
  },
};

const LONGEST_BACK_OFFS = 8;

/**
 * One backend over several, in order of preference. On a stockout or a quota it withdraws what is stuck and orders
 * from the next. It releases the least preferred first, so the fleet returns to the first as it turns over.
 */
export function spill(options: SpillOptions): Backend {
  checkOptions(schema, options);
  const firstMs = parseDuration(options.backOff ?? '5m');
  const members = options.backends.map((backend, i) => {
    requireBackend(backend, ['backends', i]);
    return new Member(backend, i, { firstMs, longestMs: LONGEST_BACK_OFFS * firstMs });
  });
  const readAll = (context: Context): Promise<unknown> => Promise.all(members.map((member) => member.read(context)));

  return {
    async observe(context) {
      await readAll(context);
      if (members.some(({ isReachable }) => isReachable)) return combine(members);
      throw new PrescaleError('unavailable', 'none of the backends can be read');
    },
    async scaleTo(count, context) {
      await readAll(context);
      // Withdrawn before anything takes their place, so that the total never passes the count.
      const failures = await cancelAllStuck(members, context);
      // What could not be withdrawn still counts, so an increase is safe. A decrease would take running machines for it.
      if (failures.length > 0) {
        if (count > requestedOf(members)) await grow(members, count, context);
        throw failures[0];
      }
      const midway = members.filter(({ isReachable, capacity }) => isReachable && capacity.unsettled);
      const before = midway.map(({ capacity }) => capacity);
      await (count > requestedOf(members) ? grow : shrink)(members, count, context);
      // A change that takes several calls goes on, also in a backend whose count stays.
      for (const member of midway.filter(({ capacity }) => before.includes(capacity))) {
        await member.scaleTo(member.capacity.requested, context);
      }
      return { accepted: requestedOf(members) };
    },
    release: (context) => onEach(members, (backend) => backend.release?.(context)),
    removeHosts: (names, context) => onEach(members, (backend) => backend.removeHosts?.(names, context)),
    check: async (context): Promise<Notice[]> => (await Promise.all(members.map((one) => one.check(context)))).flat(),
  };
}
spill.schema = schema;

/** One backend's failure does not keep the others from their part. */
async function onEach(
  members: readonly Member[],
  call: (backend: Backend) => Promise<void> | undefined,
): Promise<void> {
  const results = await Promise.allSettled(members.map(async ({ backend }) => call(backend)));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}

/** Resolves to the errors of the backends that refused. */
async function cancelAllStuck(members: readonly Member[], context: Context): Promise<unknown[]> {
  const short = members.filter(({ stuck }) => stuck > 0);
  const results = await Promise.allSettled(short.map((member) => member.cancelStuck(context)));
  return results.flatMap((result): unknown[] => (result.status === 'rejected' ? [result.reason] : []));
}

const sumOf = (members: readonly Member[], of: (capacity: Capacity) => number): number =>
  members.reduce((sum, { capacity }) => sum + of(capacity), 0);

const requestedOf = (members: readonly Member[]): number => sumOf(members, ({ requested }) => requested);

function combine(members: readonly Member[]): Capacity {
  const max = sumOf(members, (capacity) => capacity.max ?? Infinity);
  const shortfall = members.find(({ capacity }) => capacity.shortfall)?.capacity.shortfall;
  // A step that all share is the whole's too. Otherwise the count is met as nearly as their steps allow from below.
  const steps = new Set(members.map(({ capacity }) => capacity.step));
  const modes = members.flatMap(({ capacity }) => capacity.mode ?? []);
  return {
    requested: requestedOf(members),
    desired: sumOf(members, ({ desired }) => desired),
    ready: sumOf(members, ({ ready }) => ready),
    readyIsAssumed: members.some(({ capacity }) => capacity.readyIsAssumed) || undefined,
    starting: sumOf(members, ({ starting }) => starting),
    min: sumOf(members, ({ min = 0 }) => min),
    max: max === Infinity ? undefined : max,
    step: steps.size === 1 ? [...steps][0] : undefined,
    shortfall: shortfall && { ...shortfall, count: sumOf(members, (capacity) => capacity.shortfall?.count ?? 0) },
    // Any write may go to any of them, so what restrains one restrains the whole.
    mode: modes.length > 0 ? modes.reduce(stricterMode) : undefined,
    unsettled: members.some(({ stuck, isReachable, capacity }) => stuck > 0 || (isReachable && capacity.unsettled)),
  };
}

async function grow(members: readonly Member[], count: number, context: Context): Promise<void> {
  const before = requestedOf(members);
  for (const member of members) {
    if (!member.isReachable || member.timeLeft(context.now) > 0) continue;
    const { requested, max = Infinity, step = 1 } = member.capacity;
    const target = Math.floor(Math.min(max, requested + count - requestedOf(members)) / step) * step;
    if (target > requested) await member.scaleTo(target, context);
  }
  const waits = members.map((member) => member.timeLeft(context.now)).filter((ms) => ms > 0);
  if (requestedOf(members) > before || waits.length === 0) return;
  throw new PrescaleError('stockout', 'none of the backends has capacity to give', {
    retryAfterMs: Math.min(...waits),
  });
}

async function shrink(members: readonly Member[], count: number, context: Context): Promise<void> {
  // What cannot be read may be gone, so it does not stand in for machines that are known to run.
  const reachable = members.filter(({ isReachable }) => isReachable);
  const leastPreferredFirst = reachable.toReversed();
  // Orders that cannot be filled go before any machine that runs, wherever they are.
  const turns = [
    ...leastPreferredFirst.map((member) => ({ member, most: member.unschedulable })),
    ...leastPreferredFirst.map((member) => ({ member, most: Infinity })),
  ];
  for (const { member, most } of turns) {
    const { requested, min = 0, step = 1 } = member.capacity;
    const target = Math.ceil(Math.max(min, requested - Math.min(most, requestedOf(reachable) - count)) / step) * step;
    if (target >= requested) continue;
    await member.scaleTo(target, context);
    // One that is on its way down in steps is waited for. One that cannot move, as all of it is busy, is not.
    if (member.capacity.requested > target && member.capacity.requested < requested) return;
  }
}
