import type { RequestOptions } from 'node:https';
import { checkOptions, optionError, PrescaleError, type Schema } from '@prescale/core';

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

/** `checkOptions`, for options that may hold a `kubeConfig`, which no schema can describe. */
export function checkKubernetesOptions(schema: Schema, options: Partial<KubernetesOptions>): void {
  const kubeConfig = (options as KubernetesOptions | undefined)?.kubeConfig;
  checkOptions(schema, kubeConfig === undefined ? options : { ...options, kubeConfig: undefined });
  if (kubeConfig !== undefined && typeof kubeConfig?.applyToHTTPSOptions !== 'function') {
    throw optionError(['kubeConfig'], 'must be a KubeConfig from @kubernetes/client-node. For a file, set KUBECONFIG');
  }
}

/** NaN is `null` in JSON, which in a patch deletes the field and so scales the target down. */
export function checkCount(count: number): void {
  if (Number.isInteger(count) && count >= 0) return;
  throw new PrescaleError('invalid-input', `A replica count must be a whole number of 0 or more, not ${count}`);
}
