import type { Backend } from '../contracts/backend.js';
import type { Notice } from '../contracts/context.js';
import type { Labels, Resources } from '../contracts/packer.js';
import type { TierCapacity, Tiers } from '../contracts/tiers.js';
import { PrescaleError } from '../errors.js';
import type { Schema } from '../options/schema.js';
import { parseDuration } from '../time/duration.js';
import { allot, type Stock } from './allot.js';
import { combine } from './combine.js';
import { Member } from './member.js';
import { resolveSpill, type SpillOptions, spillSchema } from './options.js';
import { Patience } from './patience.js';
import { Spread } from './spread.js';

const LONGEST_BACK_OFFS = 8;

/**
 * One backend over several. It orders from the cheapest that delivers, or without prices from the most preferred.
 * Orders that do not arrive are withdrawn, and placed with the next.
 *
 * **Orders move on,** with the event `spilled`:
 *
 * - at once after a stockout, a quota, or another failure that a cloud reports;
 * - after the lead, and at least 15 minutes, if pods have no node;
 * - after 1.5 times the lead, and at least 15 minutes, if nothing becomes ready for whatever reason;
 * - after 5 minutes if every increase fails, as for a missing right.
 *
 * It waits longer where starts have been slower than the lead, and when the next tier has failed too. Late orders stay
 * where they are if no other tier has room. A restart starts the wait again.
 *
 * **With `tiers`,** nothing relies on the trial replica that a cheaper tier gets after its back-off, and a move back
 * has to save a tenth of the price. Under the default `maxSpot`, a single replica is never on spot.
 *
 * Lost spot is ordered from the next tier whatever the rate limit. It stays ordered on spot too, unless that reports a
 * stockout, and the extra replicas go once it is back. A rollout on spot looks like a loss, and is covered in the same
 * way. In other tiers, a replica that stops being ready is covered once it is late.
 *
 * Under an objective, what a tier with `servers` serves is learned on its own, and kept across restarts. The count is
 * in replicas of the first tier. Until a tier has run, its `serves` is the guess. Tiers on the same GPU need neither,
 * and are learned as one.
 *
 * **With `backends`,** the first gets the next increase after its back-off. A decrease takes what is not ready, and
 * then the least preferred.
 *
 * **Limits.**
 *
 * - With tiers, more than the count may run for a time: a quarter more in a move, a trial, lost replicas that come
 *   back, and the rest of one large replica. Moves, trials and cover stay within the maximum and a budget. At that
 *   limit, lost replicas give up their place at once on a stockout or with no node, and otherwise once they are late.
 * - A move beside busy machines can leave up to a quarter more of them idle.
 * - Pending pods count in every tier of `placeholders`, or of `capacityBuffer` with `requests`, that they match.
 * - Orders that cannot be withdrawn still count, as do those within a backend's own minimum. A busy machine is not
 *   moved until it is idle, nor is a node that has pods.
 * - A backend that cannot see what is ready has neither late orders nor losses.
 * - One that cannot be read counts as it last was. Nothing is moved meanwhile, and the others shrink no further than
 *   the whole count. All must be readable once after a start.
 * - As a pooled workload's backend, it has the pod shape of its first backend.
 *
 * @example
 * spill({
 *   tiers: [
 *     { name: 'spot', price: 1, spot: true, backend: spot },
 *     { name: 'on-demand', price: 3, backend: onDemand },
 *   ],
 * });
 */
export function spill(options: SpillOptions): Backend {
  const { tiers, spotShare } = resolveSpill(options);
  const [firstMs, isPriced] = [parseDuration(options.backOff ?? '5m'), options.tiers !== undefined];
  const [range, patience] = [{ firstMs, longestMs: LONGEST_BACK_OFFS * firstMs }, new Patience()];
  const members = tiers.map((tier, i) => new Member(tier, i, { range, patience, isPriced }));
  const spread = new Spread(members, { isPriced, spotShare, settleMs: firstMs });
  const backends = tiers.map(({ backend }) => backend);
  const anyHas = (method: keyof Backend) => backends.some((backend) => backend[method] !== undefined) || undefined;
  const shaped = backends.find((backend) => backend.replicaShape !== undefined);

  return {
    async observe(context) {
      await spread.read(context);
      if (!members.some(({ isReachable }) => isReachable))
        throw new PrescaleError('unavailable', 'none of the backends can be read');
      const capacity = combine(members, spread.requested, spotShare);
      if (!isPriced) return capacity;
      const unsettled = capacity.unsettled || spread.isUnsettled(context.now);
      const lost = Math.ceil(
        Math.min(spread.lostWithin(patience.leadMs, context.now), capacity.desired - capacity.ready),
      );
      const extra = spread.extra(context.now);
      return { ...capacity, unsettled, extra, lost: lost > 0 ? lost : undefined, tiers: members.map(capacityOf) };
    },
    async scaleTo(count, context) {
      patience.leadMs = context.leadMs ?? patience.leadMs;
      await spread.read(context);
      // Withdrawn before anything takes their place, so that they cannot arrive as well.
      const failures = await failuresOf(members, (member) => member.stuck && member.cancelStuck(context));
      // What could not be withdrawn still counts, so an increase is safe. A decrease would take running machines for it.
      if (failures.length > 0) {
        await spread.raise(count, context);
        throw failures[0];
      }
      const midway = members.filter(({ isReachable, capacity }) => isReachable && capacity.unsettled);
      const before = midway.map(({ capacity }) => capacity);
      await spread.scaleTo(count, context);
      // A change that takes several calls goes on, also in a backend whose count stays.
      for (const member of midway.filter(({ capacity }) => before.includes(capacity))) {
        await member.backend.scaleTo(member.capacity.requested, context);
      }
      return { accepted: spread.requested };
    },
    async cancelShortfall(context) {
      await spread.read(context);
      await onEach(members, (member) =>
        member.stuck
          ? member.cancelStuck(context)
          : member.isReachable && member.capacity.shortfall && member.backend.cancelShortfall?.(context),
      );
    },
    tiers: isPriced ? tiersOf(members, spotShare) : undefined,
    markIdlest:
      anyHas('markIdlest') &&
      (async (count, loads, context) => {
        if (members.some(({ capacity }) => !capacity)) await spread.read(context);
        const leaving = spread.leaving(count, context.now);
        await onEach(members, (member) => {
          const own = leaving[members.indexOf(member)]!;
          return own > 0 && member.backend.markIdlest?.(own, loads, context);
        });
      }),
    release: anyHas('release') && ((context) => onEach(members, ({ backend }) => backend.release?.(context))),
    removeHosts:
      anyHas('removeHosts') &&
      ((names, context) => onEach(members, ({ backend }) => backend.removeHosts?.(names, context))),
    recordEvent:
      anyHas('recordEvent') &&
      ((event, context) => onEach(members, ({ backend }) => backend.recordEvent?.(event, context))),
    // A pool knows one shape for a workload.
    replicaShape: shaped?.replicaShape?.bind(shaped),
    nodeLabels: sameLabels(backends),
    nodeResources: anyHas('nodeResources') && smallestNode(backends),
    // One that writes outside this process must have a single writer.
    perCopy: backends.every(({ perCopy }) => perCopy) || undefined,
    check: async (context): Promise<Notice[]> => (await Promise.all(members.map((one) => one.check(context)))).flat(),
  };
}
spill.schema = spillSchema as Schema;

function tiersOf(members: readonly Member[], spotShare: number): Tiers {
  const emptyStock = ({ price, serves, tier }: Member): Stock => {
    const { reserved, max = reserved ?? Infinity, spot = false } = tier;
    return { price, serves, spot, min: 0, step: 1, kept: [0, 0, 0, 0], most: max };
  };
  return {
    terms: members.map(({ tier }) => tier),
    spread: (count) => allot(count, members.map(emptyStock), spotShare),
    weigh(learned) {
      for (const member of members) {
        const { name, servers, serves = 1 } = member.tier;
        member.serves = servers && Object.hasOwn(learned, name) ? learned[name]! : serves;
      }
    },
  };
}

function capacityOf({ tier, capacity, serves, failures }: Member): TierCapacity {
  const { requested, ready, starting } = capacity;
  return { name: tier.name, requested, ready, starting, serves, passedOver: failures > 0 };
}

/** Only labels that are the same in all will do: the part that they have in common could mark others' nodes too. */
function sameLabels(backends: readonly Backend[]): Labels | undefined {
  const texts = backends.map(({ nodeLabels = {} }) => JSON.stringify(Object.entries(nodeLabels).sort()));
  return new Set(texts).size === 1 ? backends[0]!.nodeLabels : undefined;
}

/** A new node may come from any of them, and one that is larger than was counted on leaves no pod waiting. */
function smallestNode(backends: readonly Backend[]): Resources {
  const asked = backends.flatMap(({ nodeResources = {} }) => Object.entries(nodeResources));
  return Object.fromEntries(asked.sort(([, a], [, b]) => b - a));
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
