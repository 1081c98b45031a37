import { PrescaleError, type StateStore } from '@prescale/core';
import type { Api } from '../../packages/backends/src/kubernetes/client/api.js';
import { storeOn } from '../../packages/backends/src/kubernetes/store/cluster-store.js';
import type { ConfigMap } from '../../packages/backends/src/kubernetes/store/format.js';

/** For what the API server adds to an object, mostly `managedFields`, and for etcd's key. */
const ADDED_BYTES = 600;

/** ConfigMaps in memory. A write counts as the whole object, with its data in binary, as etcd is given it. */
export function createConfigMaps() {
  const objects = new Map<string, ConfigMap>();
  const counts = { bytes: 0, reads: 0, writes: 0 };

  async function put({ metadata, binaryData }: ConfigMap): Promise<ConfigMap> {
    const stored = { metadata: { ...metadata, uid: metadata.name, resourceVersion: `${++counts.writes}` }, binaryData };
    counts.bytes += Buffer.byteLength(binaryData?.part ?? '', 'base64') + JSON.stringify(metadata).length + ADDED_BYTES;
    objects.set(metadata.name, stored);
    return stored;
  }
  const api = {
    async get({ name }: { name: string }) {
      counts.reads++;
      if (!objects.has(name)) throw new PrescaleError('not-found', `${name} is not there`);
      return objects.get(name);
    },
    list: async () => (counts.reads++, []),
    create: (_: unknown, object: ConfigMap) => put(object),
    patch: (_: unknown, object: ConfigMap) => put(object),
    remove: async ({ name }: { name: string }) => void (counts.writes++, objects.delete(name)),
  };
  return { objects, counts, open: (): StateStore => storeOn(api as unknown as Api, { namespace: 'prescale' }) };
}
