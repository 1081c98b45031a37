import type { Backend } from '../contracts/backend.js';
import type { Context, Notice } from '../contracts/context.js';
import type { Labels } from '../contracts/packer.js';
import { PrescaleError } from '../errors.js';
import { checkOptions } from '../options/check-options.js';
import { requireBackend } from '../options/require-methods.js';
import { durationSchema, type Schema } from '../options/schema.js';
import { type Duration, parseDuration } from '../time/duration.js';
import { combine, requestedOf } from './combine.js';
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
  const { backends } = options;
  const members = backends.map((backend, i) => {
    requireBackend(backend, ['backends', i]);
    return new Member(backend, i, { firstMs, longestMs: LONGEST_BACK_OFFS * firstMs });
  });
  const readAll = (context: Context): Promise<unknown> => Promise.all(members.map((member) => member.read(context)));
  const anyHas = (method: keyof Backend) => backends.some((backend) => backend[method] !== undefined) || undefined;
  const shaped = backends.find((backend) => backend.replicaShape !== undefined);

  return {
    async observe(context) {
      await readAll(context);
      if (members.some(({ isReachable }) => isReachable)) return combine(members);
      throw new PrescaleError('unavailable', 'none of the backends can be read');
    },
    async scaleTo(count, context) {
      await readAll(context);
      // Withdrawn before anything takes their place, so that the total never passes the count.
      const failures = await failuresOf(members, (member) => member.stuck > 0 && member.cancelStuck(context));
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
    async cancelShortfall(context) {
      await readAll(context);
      await onEach(members, (member) => member.cancelShortfall(context));
    },
    release: anyHas('release') && ((context) => onEach(members, ({ backend }) => backend.release?.(context))),
    removeHosts:
      anyHas('removeHosts') &&
      ((names, context) => onEach(members, ({ backend }) => backend.removeHosts?.(names, context))),
    recordEvent:
      anyHas('recordEvent') &&
      ((event, context) => onEach(members, ({ backend }) => backend.recordEvent?.(event, context))),
    // The replicas are interchangeable, so one backend speaks for all.
    replicaShape: shaped?.replicaShape?.bind(shaped),
    nodeLabels: sameLabels(backends),
    // One that writes outside this process must have a single writer.
    perCopy: backends.every(({ perCopy }) => perCopy) || undefined,
    check: async (context): Promise<Notice[]> => (await Promise.all(members.map((one) => one.check(context)))).flat(),
  };
}
spill.schema = schema;

/** Only labels that are the same in all will do: the part that they have in common could mark others' nodes too. */
function sameLabels(backends: readonly Backend[]): Labels | undefined {
  const texts = backends.map(({ nodeLabels = {} }) => JSON.stringify(Object.entries(nodeLabels).sort()));
  return new Set(texts).size === 1 ? backends[0]!.nodeLabels : undefined;
}

/** One backend's failure does not keep the others from their part. */
async function failuresOf(members: readonly Member[], call: (member: Member) => unknown): Promise<unknown[]> {
  const results = await Promise.allSettled(members.map(async (member) => await call(member)));
  return results.flatMap((result): unknown[] => (result.status === 'rejected' ? [result.reason] : []));
}

async function onEach(members: readonly Member[], call: (member: Member) => unknown): Promise<void> {
  const failures = await failuresOf(members, call);
  if (failures.length > 0) throw failures[0];
}

async function grow(members: readonly Member[], count: number, context: Context): Promise<void> {
  const before = requestedOf(members);
  async function raise(member: Member, most: number): Promise<void> {
    const { requested, max = Infinity, step = 1 } = member.capacity;
    const target = Math.floor(Math.min(most, max, requested + count - requestedOf(members)) / step) * step;
    if (target > requested) await member.scaleTo(target, context);
  }
  // What another writer undid goes back where it was, as its machines may still be running there.
  for (const member of members) await raise(member, member.reverted ?? 0);
  for (const member of members)
    if (member.isReachable && member.timeLeft(context.now) === 0) await raise(member, Infinity);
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
