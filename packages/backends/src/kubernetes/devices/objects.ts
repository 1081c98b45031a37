import type { Indexed } from '../client/caches.js';
import type { Named } from '../client/reflector.js';

// The parts of Dynamic Resource Allocation's objects that prescale reads, and how they are cached.

export interface DeviceClass extends Named {
  readonly spec?: {
    readonly selectors?: readonly { readonly cel?: { readonly expression: string } }[];
    readonly extendedResourceName?: string;
  };
}

export interface Device {
  readonly attributes?: Readonly<Record<string, { readonly string?: string }>>;
}

export interface ResourceSlice extends Named {
  readonly spec: {
    readonly driver: string;
    readonly nodeName?: string;
    readonly pool: { readonly name: string; readonly generation: number };
    readonly devices?: readonly Device[];
  };
}

export interface DeviceRequest {
  readonly name?: string;
  readonly deviceClassName: string;
  readonly allocationMode?: string;
  readonly count?: number;
  readonly adminAccess?: boolean;
}

export interface ClaimSpec {
  readonly devices?: {
    readonly requests?: readonly {
      readonly name: string;
      readonly exactly?: DeviceRequest;
      readonly firstAvailable?: readonly DeviceRequest[];
    }[];
  };
}

export interface ResourceClaim extends Named {
  readonly spec: ClaimSpec;
  readonly status?: {
    readonly allocation?: { readonly devices?: { readonly results?: readonly { readonly request: string }[] } };
  };
}

export interface ResourceClaimTemplate extends Named {
  readonly spec: { readonly spec: ClaimSpec };
}

function cached<Raw extends Named>(plural: string): Indexed<Raw, Raw> {
  const keep = (object: Raw): Raw => {
    const { name, namespace } = object.metadata;
    return { ...object, metadata: { name, namespace } };
  };
  return { collection: { apiVersion: 'resource.k8s.io/v1', plural }, keep };
}

export const CLASSES = cached<DeviceClass>('deviceclasses');
export const SLICES = cached<ResourceSlice>('resourceslices');
export const CLAIMS = cached<ResourceClaim>('resourceclaims');
export const TEMPLATES = cached<ResourceClaimTemplate>('resourceclaimtemplates');
