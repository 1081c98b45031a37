import type { Labels, Resources } from '@prescale/core';

// The parts of Kubernetes' own objects that prescale reads.

/** Quantities as Kubernetes spells them, such as `500m` and `16Gi`. */
export type Quantities = Readonly<Record<string, string>>;

export interface Metadata {
  readonly name: string;
  readonly namespace?: string;
  readonly uid?: string;
  readonly resourceVersion?: string;
  readonly creationTimestamp?: string;
  readonly deletionTimestamp?: string;
  readonly labels?: Labels;
  readonly annotations?: Labels;
  readonly ownerReferences?: readonly { readonly kind: string; readonly name?: string }[];
  readonly managedFields?: readonly FieldsOwned[];
}

/** The fields of an object that one writer was the last to set. */
export interface FieldsOwned {
  readonly manager?: string;
  readonly operation?: 'Apply' | 'Update';
  readonly subresource?: string;
  readonly fieldsV1?: Readonly<Record<string, Readonly<Record<string, object>> | undefined>>;
}

export interface Condition {
  readonly type: string;
  readonly status: string;
  readonly reason?: string;
  readonly message?: string;
  readonly lastTransitionTime?: string;
}

export interface Node {
  readonly metadata: Metadata;
  readonly spec?: {
    readonly providerID?: string;
    readonly unschedulable?: boolean;
    readonly taints?: readonly { readonly key: string }[];
  };
  readonly status?: {
    readonly capacity?: Quantities;
    readonly allocatable?: Quantities;
    readonly conditions?: readonly Condition[];
  };
}

export interface Container {
  readonly restartPolicy?: string;
  readonly resources?: { readonly requests?: Quantities; readonly limits?: Quantities };
}

export interface PodSpec {
  readonly nodeName?: string;
  readonly nodeSelector?: Labels;
  readonly priority?: number;
  readonly containers: readonly Container[];
  readonly initContainers?: readonly Container[];
  readonly overhead?: Quantities;
  readonly resources?: Container['resources'];
  readonly schedulingGates?: readonly unknown[];
  readonly resourceClaims?: readonly PodClaim[];
  /** Not Kubernetes' own: the devices behind `resourceClaims`, once those have been read. */
  readonly claimed?: Resources;
}

/** Names a claim of Dynamic Resource Allocation: one that exists, or a template from which each pod gets its own. */
export interface PodClaim {
  readonly name: string;
  readonly resourceClaimName?: string;
  readonly resourceClaimTemplateName?: string;
}

export interface Pod {
  readonly metadata: Metadata;
  readonly spec: PodSpec;
  readonly status?: {
    readonly phase?: string;
    readonly nominatedNodeName?: string;
    readonly resourceClaimStatuses?: readonly PodClaim[];
    readonly conditions?: readonly Condition[];
  };
}
