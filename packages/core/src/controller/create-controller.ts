import { map, merge, type Observable } from 'rxjs';
import type { LoopEvent } from '../contracts/context.js';
import type { Frame } from '../frame/frame.js';
import { loopSchema, type LoopSettings } from '../loop/loop-options.js';
import { checkOptions, optionError } from '../options/check-options.js';
import type { Schema } from '../options/schema.js';
import { createMembers, type Member, type WorkloadOptions } from './members.js';
import type { PoolOptions } from './pool-options.js';

/** What a controller scales. The clock and the store serve all of its loops. */
export interface ControllerOptions extends Pick<LoopSettings, 'clock' | 'store'> {
  workloads: readonly WorkloadOptions[];
  /** Default: none. */
  pools?: readonly PoolOptions[];
}

/** Many loops: one for each workload, and one for each pool. Making one starts nothing. */
export interface Controller {
  readonly members: readonly Member[];
  readonly frames$: Observable<{ member: Member; frame: Frame }>;
  readonly events$: Observable<{ member: Member; event: LoopEvent }>;
  /** Ticks each loop once, a pool after its workloads, and gives the frames by name. Never rejects. */
  tick(): Promise<Record<string, Frame>>;
  /** Runs each loop on its own interval, waiting for no other, until `signal` is aborted. */
  run(options?: { signal?: AbortSignal }): Promise<void>;
}

const named: Schema = {
  type: 'array',
  items: { type: 'object', required: ['name'], properties: { name: loopSchema.properties.name } },
};
const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['workloads'],
  properties: { workloads: named, pools: named, clock: {}, store: {} },
};

/**
 * Makes the loops of several workloads, and of the pools of nodes that they run on.
 *
 * @example
 * createController({
 *   pools: [{ name: 'l4', backend: gke(nodePool), packer: clusterPacker(), lead: '20m', maxNodes: 40 }],
 *   workloads: [{ name: 'llama', pool: 'l4', lead: '3m', ...options }],
 * });
 */
export function createController(options: ControllerOptions): Controller {
  checkOptions(schema, options);
  const { workloads, pools = [], ...shared } = options;
  requireUniqueNames({ workloads, pools });
  const members = createMembers(workloads, pools, shared);

  return {
    members,
    frames$: merge(...members.map((member) => member.loop.frames$.pipe(map((frame) => ({ member, frame }))))),
    events$: merge(...members.map((member) => member.loop.events$.pipe(map((event) => ({ member, event }))))),
    async tick() {
      const ticks = new Map<Member, Promise<Frame>>();
      for (const member of members) {
        const tenants = member.kind === 'pool' ? members.filter(({ pool }) => pool === member.name) : [];
        ticks.set(
          member,
          Promise.all(tenants.map((tenant) => ticks.get(tenant)!)).then(() => member.loop.tick()),
        );
      }
      return Object.fromEntries(
        await Promise.all([...ticks].map(async ([{ name }, frame]) => [name, await frame] as const)),
      );
    },
    async run({ signal } = {}) {
      // A signal of its own for each loop, as past ten listeners on one Node warns of a leak.
      await Promise.all(members.map(({ loop }) => loop.run({ signal: signal && AbortSignal.any([signal]) })));
    },
  };
}

function requireUniqueNames(lists: Readonly<Record<string, readonly { name: string }[]>>): void {
  const seen = new Set<string>();
  for (const [list, items] of Object.entries(lists)) {
    for (const [i, { name }] of items.entries()) {
      if (seen.has(name)) throw optionError([list, i, 'name'], `repeats ${name}. Each workload and pool needs its own`);
      seen.add(name);
    }
  }
}
