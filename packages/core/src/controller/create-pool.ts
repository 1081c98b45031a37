import { map } from 'rxjs';
import type { Frame } from '../frame/frame.js';
import { createLoop, type Loop } from '../loop/create-loop.js';
import type { LoopSettings } from '../loop/loop-options.js';
import { resolveSizing } from '../options/sizing-options.js';
import { actuate } from '../stages/actuate.js';
import { graduate } from '../stages/graduate.js';
import type { PoolOptions } from './pool-options.js';
import { pack, retire } from './pool-stages.js';
import type { Tenant } from './tenant.js';

/** A pool's loop: its plan comes from those of its workloads, and from there on it is scaled as they are. */
export function createPool(options: PoolOptions & LoopSettings, tenants: readonly Tenant[]): Loop {
  const { backend, packer, minNodes = 0, maxNodes, stages = [], ...rest } = options;
  const { lead, releaseAfter, scaleUpPerMinute, burstScaleUpPerMinute, ...settings } = rest;
  const sizing = { lead, releaseAfter, scaleUpPerMinute, burstScaleUpPerMinute, minReplicas: 0, maxReplicas: maxNodes };
  const limits = [
    { name: 'minNodes', min: minNodes },
    { name: 'maxNodes', max: maxNodes },
  ];
  const pipeline = [
    pack({ backend, packer, tenants, sizing: resolveSizing(sizing) }),
    ...stages,
    map((frame: Frame) => ({ ...frame, limits: [...frame.limits, ...limits] })),
    graduate(sizing),
    actuate({ backend }),
    retire(backend),
  ];
  return createLoop({ pipeline, ...settings });
}
