import type { Clock, Schema } from '@prescale/core';
import type { Controller } from '@prescale/core/controller';
import { type KubeConfigLike, nameSchema } from '../kubernetes/client/options.js';
import { apiVersionSchema, kindSchema } from '../kubernetes/objects/scale-target.js';
import { textSchema } from '../shared/options.js';

/** The options of `keda`. Without `namespace` and `name` it reads no cluster, and knows only its own count. */
export interface KedaOptions {
  /** The namespace of the ScaledObject. */
  namespace?: string;
  /** The name of the ScaledObject, or with `kind`, of its target. */
  name?: string;
  /** What `name` names: a `ScaledObject`, or the target itself, such as a `Deployment`. Default: `ScaledObject`. */
  kind?: string;
  /** For a target of a custom kind, as in its manifest. */
  apiVersion?: string;
  /** The rise that the HPA ignores, as a fraction of its replicas. 0 never asks for more to pass it. Default: 0.1. */
  tolerance?: number;
  /** The host's own `KubeConfig`. Default: from `KUBECONFIG`, else `~/.kube/config`, else the pod's account. */
  kubeConfig?: KubeConfigLike;
}

/** The TLS of `serveKeda`, as PEM files that are read once at the start. */
export interface KedaTlsOptions {
  /** The server's certificate. */
  certFile: string;
  /** The server's private key. */
  keyFile: string;
  /** Admits only clients with a certificate from this authority. Default: any client. */
  clientCaFile?: string;
}

/** The options of `serveKeda`. */
export interface ServeKedaOptions {
  /** From `createController`. Its workloads with the `keda` backend are served. */
  controller: Pick<Controller, 'loops' | 'frames$'>;
  /** The address to listen on. Default: `127.0.0.1`. */
  host?: string;
  /** The port to listen on. 0 takes a free one. Default: 9090. */
  port?: number;
  /** Serves over TLS. Default: plain text. */
  tls?: KedaTlsOptions;
  /** The controller's clock, by which decisions age. Default: the system's. */
  clock?: Clock;
}

export const DEFAULTS = { kind: 'ScaledObject', tolerance: 0.1, host: '127.0.0.1', port: 9090 } as const;

export const backendSchema: Schema = {
  type: 'object',
  description: 'Serves the count to KEDA, as one more trigger',
  additionalProperties: false,
  properties: {
    namespace: nameSchema('The namespace of the ScaledObject. Without it and name, no cluster is read'),
    name: nameSchema('The name of the ScaledObject, or with kind, of its target'),
    kind: { ...kindSchema('What name names: a ScaledObject, or the target itself'), default: DEFAULTS.kind },
    apiVersion: apiVersionSchema,
    tolerance: {
      type: 'number',
      minimum: 0,
      maximum: 1,
      default: DEFAULTS.tolerance,
      description: 'The rise that the HPA ignores, as a fraction of its replicas',
    },
  },
};

export const serverSchema: Schema = {
  type: 'object',
  description: 'Where to serve KEDA, if any workload has the keda backend',
  additionalProperties: false,
  properties: {
    host: { type: 'string', minLength: 1, default: DEFAULTS.host, description: 'The address to listen on' },
    port: {
      type: 'integer',
      minimum: 0,
      maximum: 65535,
      default: DEFAULTS.port,
      description: 'The port to listen on. 0 takes a free one',
    },
    tls: {
      type: 'object',
      description: 'Serves over TLS, from PEM files that are read once. Default: plain text',
      required: ['certFile', 'keyFile'],
      additionalProperties: false,
      properties: {
        certFile: textSchema("The server's certificate"),
        keyFile: textSchema("The server's private key"),
        clientCaFile: textSchema('Admits only clients with a certificate from this authority. Default: any client'),
      },
    },
  },
};
