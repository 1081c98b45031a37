import type * as Kubernetes from '@kubernetes/client-node';
import { loadClient } from '../../shared/load-client.js';

let library: typeof Kubernetes | undefined;

/** `@kubernetes/client-node`, which takes about a second to load, and so waits for its first use. */
export async function loadLibrary(): Promise<typeof Kubernetes> {
  return (library ??= await loadClient('@kubernetes/client-node@1', () => import('@kubernetes/client-node')));
}
