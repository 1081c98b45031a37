import type { Context, ReplicaLoads } from '@prescale/core';
import type { Client } from './client.js';
import { POD_LABEL } from './count-once.js';

/** Adds up a query's series by the pod that they name. Those that name none are left out. */
export async function readLoads(client: Client, query: string, context: Context): Promise<ReplicaLoads> {
  const loads = new Map<string, number>();
  for (const { labels, samples } of (await client.instant(query, context.now, context)).series) {
    const [pod, value] = [labels[POD_LABEL] ?? labels.exported_pod ?? labels.pod, samples[0]?.value];
    if (pod && Number.isFinite(value)) loads.set(pod, (loads.get(pod) ?? 0) + value!);
  }
  return loads;
}
