import type { Backend, Capacity } from '../../contracts/backend.js';
import { hourlyCost, type TierTerms } from '../../contracts/tiers.js';
import type { Frame } from '../../frame/frame.js';
import type { OptionPath } from '../../errors.js';
import { optionError } from '../../options/check-options.js';
import { requireMethods } from '../../options/require-methods.js';
import type { Schema } from '../../options/schema.js';
import { spillSchema, tierSchema } from '../../spill/options.js';
import { spill } from '../../spill/spill.js';
import { formatDuration, parseDuration } from '../../time/duration.js';
import { DEFAULT_BOOT_TIME, type FakeBackend, fakeBackend } from '../fake-backend.js';
import type { Step } from './step.js';

/** A tier to play. */
export interface PlayedTier extends Omit<TierTerms, 'servers'> {
  /** Default: one that has its part of the first step's replicas, and whose boot time is the lead. */
  readonly backend?: FakeBackend;
}

/** What a play scales. */
export interface FleetOptions {
  /** Default: one that has enough replicas for the first step, and whose boot time is the lead. */
  backend?: FakeBackend;
  /** In place of `backend`: a `spill` over a fake backend for each. */
  tiers?: readonly PlayedTier[];
  /** With `tiers`: the largest share of the count that may be on spot. Default: as in `spill`. */
  maxSpot?: string;
}

const tierProperties = Object.entries(tierSchema.properties).filter(([key]) => key !== 'servers');

export const fleetProperties: Record<string, Schema> = {
  backend: {},
  tiers: {
    ...spillSchema.properties.tiers,
    items: { ...tierSchema, required: ['name', 'price'], properties: Object.fromEntries(tierProperties) },
  },
  maxSpot: spillSchema.properties.maxSpot,
};

export interface Fleet {
  readonly backend: Backend;
  /** For the cues. */
  readonly fakes: { readonly backend: FakeBackend; readonly tiers: Readonly<Record<string, FakeBackend>> };
  /** As a step begins, and once its tick has ended. */
  opening(time: number): Pick<Step, 'ready' | 'billed' | 'tiers' | 'hourlyCost'>;
  closing(time: number, frame: Frame): Pick<Capacity, 'requested' | 'shortfall'>;
}

export function fleetOf({ backend: given, tiers, maxSpot }: FleetOptions, replicas: number, leadMs: number): Fleet {
  function fakeOf(fake: FakeBackend | undefined, count: number, path: OptionPath): FakeBackend {
    const made = fake ?? fakeBackend({ replicas: count, bootTime: formatDuration(leadMs) });
    requireMethods(path, made, 'made by fakeBackend', ['capacityAt']);
    if (made.bootTime !== undefined || leadMs === parseDuration(DEFAULT_BOOT_TIME)) return made;
    const lead = formatDuration(leadMs);
    throw optionError(path, `boots in ${DEFAULT_BOOT_TIME}, and the lead is ${lead}. Give it a bootTime`);
  }
  if (!tiers) {
    if (maxSpot) throw optionError(['maxSpot'], 'needs tiers');
    const backend = fakeOf(given, replicas, ['backend']);
    const opening = (time: number) => {
      const { ready, starting } = backend.capacityAt(time);
      return { ready, billed: ready + starting };
    };
    return { backend, fakes: { backend, tiers: {} }, opening, closing: (time) => backend.capacityAt(time) };
  }

  if (given) throw optionError(['backend'], 'cannot stand beside tiers: give each tier its own');
  const over = (fakes: readonly FakeBackend[]) =>
    spill({ maxSpot, tiers: tiers.map((tier, i) => ({ ...tier, backend: fakes[i]! })) });
  const first = over(tiers.map(() => fakeBackend())).tiers!.spread(replicas);
  const fakes = tiers.map(({ backend }, i) => fakeOf(backend, first[i]!, ['tiers', i, 'backend']));
  const byName = <Value>(values: Value[]) => Object.fromEntries(tiers.map(({ name }, i) => [name, values[i]!]));
  return {
    backend: over(fakes),
    fakes: {
      tiers: byName(fakes),
      get backend(): never {
        throw optionError(['at'], `has no one backend in a play of tiers. Use one of them, as tiers.${tiers[0]!.name}`);
      },
    },
    opening(time) {
      const each = fakes.map((fake) => fake.capacityAt(time));
      const billed = each.map(({ ready, starting }) => ready + starting);
      return {
        ready: each.reduce((sum, { ready }, i) => sum + ready * (tiers[i]!.serves ?? 1), 0),
        billed: billed.reduce((a, b) => a + b),
        tiers: byName(each),
        hourlyCost: hourlyCost(tiers, billed),
      };
    },
    closing: (time, { outcome, capacity }) => ({
      requested:
        (outcome?.status === 'scaled' ? outcome.accepted : capacity?.requested) ??
        Math.floor(fakes.reduce((sum, fake, i) => sum + fake.capacityAt(time).requested * (tiers[i]!.serves ?? 1), 0)),
      shortfall: fakes.map((fake) => fake.capacityAt(time).shortfall).find(Boolean),
    }),
  };
}
