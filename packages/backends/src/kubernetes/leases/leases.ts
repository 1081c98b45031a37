import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { type Duration, durationSchema, type Ownership, parseDuration, type Schema } from '@prescale/core';
import { createApi } from '../client/api.js';
import { checkKubernetesOptions, type KubernetesOptions, nameSchema } from '../client/options.js';
import { checkRights, rightsTo } from '../client/rights.js';
import { DEFAULT_NAME, installationSchema } from '../client/stored-names.js';
import type { Holdings } from './holdings.js';
import { leasesIn } from './records.js';
import { takePart } from './take-part.js';

/** The options of `leases`. */
export interface LeasesOptions extends KubernetesOptions {
  /** Copies with the same name divide their groups. It starts the name of each Lease. Default: `prescale`. */
  name?: string;
  /** What this copy is called in its Lease and in events. It need not be unique. Default: the host's name. */
  identity?: string;
  /** How long a copy may be silent before the others take its groups. Default: `15s`. */
  leaseDuration?: Duration;
}

/** What `leases` returns: an `Ownership` that can also answer a readiness probe. */
export interface LeasesOwnership extends Ownership {
  /** Whether this copy has lately renewed its Lease and is known to the others. It makes no request. */
  isReachable(): boolean;
}

/** As Kubernetes' own controllers have it. A takeover then takes about 20 s. */
const LEASE_DURATION = '15s';

const schema: Schema = {
  type: 'object',
  description: 'Divides the workloads between several copies, through Kubernetes Leases',
  required: ['namespace'],
  additionalProperties: false,
  properties: {
    namespace: nameSchema('The namespace of the Leases'),
    name: installationSchema('Copies with the same name divide their workloads'),
    identity: {
      type: 'string',
      minLength: 1,
      description: "What this copy is called in its Lease and in events. Default: the host's name",
    },
    leaseDuration: durationSchema('How long a copy may be silent before others take over', '2s', '10m', LEASE_DURATION),
  },
};

/**
 * Divides a controller's groups between its copies, evenly, through Kubernetes Leases. Each copy makes two requests
 * every two seconds, however many groups there are.
 *
 * Each copy renews a Lease of its own, `NAME-copy-…`. One more, `NAME-assignment`, says which copy holds which groups,
 * and is written only when that changes. It takes about 25 bytes a group, of the 256 KiB that Kubernetes allows. All
 * are labelled `prescale/leases=NAME`.
 *
 * A copy checks that it may write by both its monotonic and its wall clock, just before the first byte of each request.
 * No two machines' clocks are compared. Long work runs in slices of a few milliseconds, so a copy that is only busy
 * keeps its Lease. These times are for the default `leaseDuration`, and scale with it:
 *
 * - The first copy ever waits 15 s, as it cannot tell new Leases from ones that were just deleted.
 * - When a copy joins, the others stop, save and release just enough groups to even the counts.
 * - A copy that was killed and restarted waits like any other. One that was frozen past its Lease writes and saves
 *   nothing more, and joins again.
 * - If a copy's Lease is deleted, it is made again and no group moves. If the assignment is deleted or damaged, all
 *   groups stop for 15 s.
 * - If the copies' files differ, a group goes to a copy that knows it, and waits while another runs one of its
 *   workloads in another group.
 * - A copy that loses its Lease keeps its models in memory. When it gets a group back it goes on with those, unless
 *   another copy has saved meanwhile. While it cannot read the store to tell, it writes nothing over the snapshot, and
 *   for up to an hour lets no count fall.
 *
 * The Leases have their own connection, and wait for no other request. The Kubernetes backends share theirs, and keep
 * them open unless the kubeconfig names a proxy. One backend has at most 8 requests under way, and all together 32,
 * among which one that has taken 2 s no longer counts. After a 429, a backend sends nothing for that resource until
 * `Retry-After` is over, and the others wait up to 2 s. A reply may be 32 MiB, and a list 128 MiB or 1,000 pages.
 *
 * @example
 * createController({
 *   workloads,
 *   ownership: leases({ namespace: 'prescale' }),
 *   store: clusterStore({ namespace: 'prescale' }),
 * });
 */
export function leases(options: LeasesOptions): LeasesOwnership {
  checkKubernetesOptions(schema, options);
  const { namespace, name = DEFAULT_NAME, identity = hostname(), leaseDuration = LEASE_DURATION } = options;
  const api = createApi(options.kubeConfig, { isUrgent: true });
  const terms = { api, namespace, name, identity, durationMs: parseDuration(leaseDuration) };
  let holdings: Holdings | undefined;

  return {
    async run(host) {
      const id = `${name}-copy-${randomBytes(6).toString('hex')}`;
      const part = takePart({ ...terms, id, monotonic: () => performance.now() }, host);
      holdings = part.holdings;
      await part.run();
      holdings = undefined;
    },
    owns: (group, loop) => holdings?.owns(group, loop) ?? false,
    check: (context) => checkRights(api, rightsTo(['list', 'create', 'patch', 'delete'], leasesIn(namespace)), context),
    isReachable: () => holdings?.isValid() ?? false,
  };
}

/** The JSON Schema of the options, without `kubeConfig`. */
leases.schema = schema;
