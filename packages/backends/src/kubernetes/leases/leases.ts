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
