import type { Backend } from '../contracts/backend.js';
import type { TierTerms } from '../contracts/tiers.js';
import { checkOptions, optionError } from '../options/check-options.js';
import { requireBackend } from '../options/require-methods.js';
import { durationSchema, MOST_REPLICAS, type Schema } from '../options/schema.js';
import type { Duration } from '../time/duration.js';

/** A backend, with what its replicas cost and serve. */
export interface Tier extends TierTerms {
  /** What is scaled. */
  readonly backend: Backend;
}

/** What to order from: `tiers` or `backends`. */
export interface SpillOptions {
  /** Backends with their prices. The cheapest that can be had is used, and the fleet moves back to it. */
  tiers?: readonly Tier[];
  /** Backends that are alike, the most preferred first. What runs in them is never moved. */
  backends?: readonly Backend[];
  /** The largest share of the count that may be on spot. Default `50%`, or `100%` if every tier is spot. */
  maxSpot?: string;
  /** How long one that has run out is passed over. It doubles each time in a row, to eight times this. Default `5m`. */
  backOff?: Duration;
}

const count = (description: string): Schema => ({ type: 'integer', minimum: 0, maximum: MOST_REPLICAS, description });

export const tierSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['name', 'price', 'backend'],
  properties: {
    name: {
      type: 'string',
      pattern: '^[A-Za-z0-9][A-Za-z0-9._-]{0,62}$',
      patternHint: 'up to 63 letters, digits, dots, hyphens and underscores',
      description: 'What events and metrics call it',
    },
    price: { type: 'number', minimum: 0, description: 'What one of its replicas or nodes costs for an hour' },
    reserved: count('It has this many, which are paid for whether they run or not'),
    max: count('The most to run in it. Default: what its backend accepts'),
    spot: {
      type: 'boolean',
      default: false,
      description: 'Whether the provider may take its machines back. Default false',
    },
    serves: {
      type: 'number',
      minimum: 0.01,
      maximum: 1000,
      default: 1,
      description: "How many of the workload's replicas one of its own stands for. Default 1",
    },
    backend: { description: 'What is scaled' },
    servers: { description: 'Under an objective: where its own replicas are read, to learn what they serve' },
  },
} as const satisfies Schema;

export const spillSchema = {
  type: 'object',
  additionalProperties: false,
  properties: {
    tiers: { type: 'array', minItems: 2, items: tierSchema, description: 'Backends with their prices' },
    backends: { type: 'array', minItems: 2, description: 'Backends that are alike, the most preferred first' },
    maxSpot: {
      type: 'string',
      pattern: '^(100|[0-9]{1,2}([.][0-9]+)?) ?%$',
      patternHint: 'a percentage with its sign, such as 50%',
      description: 'The largest share of the count that may be on spot. Default 50%, or 100% if every tier is spot',
    },
    backOff: durationSchema(
      'How long a backend that has run out is passed over at first. Default 5m',
      '1s',
      '1d',
      '5m',
    ),
  },
} as const satisfies Schema;

/** If all of spot goes at once, half of the fleet still serves. A single replica is never on spot. */
const SPOT_SHARE = 0.5;

/** Plain backends are tiers that cost the same. */
export function resolveSpill(options: SpillOptions): { tiers: readonly Tier[]; spotShare: number } {
  checkOptions(spillSchema, options);
  const { backends, maxSpot } = options;
  if (!backends === !options.tiers)
    throw optionError(['tiers'], backends ? 'cannot stand beside backends' : 'is required, or else backends');
  const tiers: readonly Tier[] =
    options.tiers ?? backends!.map((backend, i) => ({ name: `backends[${i}]`, price: 0, backend }));
  for (const [i, { name, backend, reserved, max, spot, servers }] of tiers.entries()) {
    const fault = (key: string, problem: string) => optionError(['tiers', i, key], problem);
    requireBackend(backend, backends ? ['backends', i] : ['tiers', i, 'backend']);
    if (tiers.findIndex((one) => one.name === name) < i) throw fault('name', `repeats ${name}`);
    if (reserved !== undefined && (spot || max !== undefined))
      throw fault('reserved', `cannot stand beside ${spot ? 'spot' : 'max'}: give what is not reserved its own tier`);
    if (!servers && tiers.some((one) => one.servers)) throw fault('servers', 'is required, as another tier has it');
  }
  const spots = tiers.filter(({ spot }) => spot).length;
  const spotShare = maxSpot ? parseFloat(maxSpot) / 100 : spots === tiers.length ? 1 : SPOT_SHARE;
  if (maxSpot && spots === 0) throw optionError(['maxSpot'], 'bounds nothing, as no tier has spot: true');
  if (spotShare < 1 && spots === tiers.length) throw optionError(['maxSpot'], 'needs a tier that is not spot');
  return { tiers, spotShare };
}
