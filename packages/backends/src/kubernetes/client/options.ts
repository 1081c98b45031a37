import type { RequestOptions } from 'node:https';
import { optionError, type Schema } from '@prescale/core';
import { checkOptionsExcept } from '../../shared/options.js';

/** The part of `KubeConfig`, from `@kubernetes/client-node`, that prescale uses. */
export interface KubeConfigLike {
  /** The cluster of the current context, whose `server` is the URL of its API. */
  getCurrentCluster(): { readonly server: string } | null;
  /** Adds credentials and TLS settings to the options of a request. */
  applyToHTTPSOptions(options: RequestOptions): Promise<void>;
}

/** What every Kubernetes factory takes. */
export interface KubernetesOptions {
  /** The namespace of the objects that it reads and writes. */
  namespace: string;
  /** The host's own `KubeConfig`. Default: from `KUBECONFIG`, else `~/.kube/config`, else the pod's account. */
  kubeConfig?: KubeConfigLike;
}

export function nameSchema(description: string): Schema {
  return {
    type: 'string',
    description,
    pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$',
    patternHint: 'a Kubernetes name: lower-case letters, digits, dots and hyphens',
  };
}

/** `checkOptions`, for options that may hold a `kubeConfig`, and other `objects` that no schema can describe. */
export function checkKubernetesOptions(
  schema: Schema,
  options: Partial<KubernetesOptions>,
  objects: readonly string[] = [],
): void {
  checkOptionsExcept(['kubeConfig', ...objects], schema, options);
  checkKubeConfig(options.kubeConfig);
}

export function checkKubeConfig(kubeConfig: KubeConfigLike | undefined): void {
  if (kubeConfig === undefined || typeof kubeConfig?.applyToHTTPSOptions === 'function') return;
  throw optionError(['kubeConfig'], 'must be a KubeConfig from @kubernetes/client-node. For a file, set KUBECONFIG');
}
