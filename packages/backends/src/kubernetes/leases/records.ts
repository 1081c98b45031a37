import { type Context, isPrescaleError, SECOND_MS } from '@prescale/core';
import type { Api, Collection } from '../client/api.js';
import { type Assignment, decodeAssignment, encodeAssignment } from './assignment.js';

const LABEL = 'prescale/leases';
const ASSIGNMENT = 'prescale/assignment';
const SETTLED = 'prescale/settled';

export interface Lease {
  readonly metadata: {
    readonly name: string;
    readonly uid: string;
    readonly resourceVersion: string;
    readonly annotations?: Readonly<Record<string, string>>;
  };
  readonly spec?: { readonly leaseDurationSeconds?: number; readonly leaseTransitions?: number };
}

/** The Lease that says who holds what. */
export interface Table {
  readonly lease: Lease;
  /** `undefined` if it is damaged. */
  readonly assignment: Assignment | undefined;
  /** False while copies may still be going by an earlier table, which was deleted. Nothing is held until then. */
  readonly isSettled: boolean;
}

/** All of the Leases, as they were at one instant. */
export interface View {
  readonly table: Table | undefined;
  readonly heartbeats: readonly Lease[];
}

/** An installation's Leases: one that each copy renews, and the table. */
export interface Records {
  /** Renews a copy's Lease, or makes it, and gives its uid. */
  renew(id: string, identity: string, durationMs: number): Promise<string>;
  read(): Promise<View>;
  createTable(): Promise<void>;
  /** A compare-and-swap. It always changes the table, so no write that was based on it can land later. */
  write(table: Table, assignment: Assignment, isSettled: boolean): Promise<void>;
  remove(name: string, resourceVersion?: string): Promise<void>;
}

/** Makes one request, with a time limit. */
export type Call = <T>(request: (context: Context) => Promise<T>) => Promise<T>;

export const leasesIn = (namespace: string): Collection => ({
  apiVersion: 'coordination.k8s.io/v1',
  plural: 'leases',
  namespace,
});

export function recordsIn(api: Api, namespace: string, name: string, call: Call): Records {
  const leases = leasesIn(namespace);
  const [labels, tableName] = [{ [LABEL]: name }, `${name}-assignment`];
  let renewals = 0;
  const patch = (name: string, change: object, context: Context) =>
    api.patch<Lease>({ ...leases, name }, change, context);
  const create = (lease: object, context: Context) =>
    api.create<Lease>(leases, { apiVersion: leases.apiVersion, kind: 'Lease', ...lease }, context);

  return {
    renew: (id, holderIdentity, durationMs) =>
      call(async (context) => {
        // The server wants six decimals. The time is for people: copies look only at whether the Lease changes.
        const renewTime = new Date(context.now).toISOString().replace('Z', '000Z');
        const spec = { holderIdentity, renewTime, leaseDurationSeconds: Math.ceil(durationMs / SECOND_MS) };
        // A clock that stands still would otherwise make a renewal that changes nothing.
        const annotations = { 'prescale/renewal': `${++renewals}` };
        const lease = { metadata: { name: id, labels, annotations }, spec };
        const { metadata } = await patch(id, lease, context).catch((error: unknown) => {
          if (!isPrescaleError(error, 'not-found')) throw error;
          return create(lease, context);
        });
        return metadata.uid;
      }),

    async read() {
      const all = await call((context) => api.list<Lease>(leases, { labelSelector: `${LABEL}=${name}` }, context));
      const lease = all.find(({ metadata }) => metadata.name === tableName);
      return { table: lease && tableOf(lease), heartbeats: all.filter((other) => other !== lease) };
    },

    createTable: () =>
      call(async (context) => {
        const metadata = { name: tableName, labels, annotations: { [ASSIGNMENT]: encodeAssignment(new Map()) } };
        await create({ metadata }, context).catch((error: unknown) => {
          if (!isPrescaleError(error, 'conflict')) throw error;
          // Another copy was first, or someone took the label off.
          return patch(tableName, { metadata: { labels } }, context);
        });
      }),

    async write({ lease: { metadata, spec } }, assignment, isSettled) {
      const annotations = { [ASSIGNMENT]: encodeAssignment(assignment), [SETTLED]: isSettled ? metadata.uid : null };
      const change = {
        metadata: { resourceVersion: metadata.resourceVersion, annotations },
        spec: { leaseTransitions: (spec?.leaseTransitions ?? 0) + 1 },
      };
      await call((context) => patch(tableName, change, context));
    },

    remove: (name, resourceVersion) =>
      call((context) => api.remove({ ...leases, name }, { preconditions: { resourceVersion } }, context)),
  };
}

function tableOf(lease: Lease): Table {
  const { uid, annotations = {} } = lease.metadata;
  const stored = decodeAssignment(annotations[ASSIGNMENT]);
  // A table that is restored from a backup has a new uid, and what it says of holders is out of date.
  if (!stored || annotations[SETTLED] === uid) return { lease, assignment: stored, isSettled: stored !== undefined };
  const assignment = new Map([...stored].map(([id, copy]) => [id, { ...copy, holds: [] }]));
  return { lease, assignment, isSettled: false };
}
