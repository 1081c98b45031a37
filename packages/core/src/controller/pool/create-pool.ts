import { map } from 'rxjs';
import { DEFAULT_INTERVAL_MS, type Frame } from '../../frame/frame.js';
import { type Company, createLoopAmongOthers, type Loop } from '../../loop/create-loop.js';
import type { LoopSettings } from '../../loop/loop-options.js';
import { leadOnGrid, sizingByFrame } from '../../options/sizing-options.js';
import { actuate } from '../../stages/actuate.js';
import { graduateWith } from '../../stages/graduate.js';
import { learnLead, statedLead } from '../../stages/learn-lead.js';
import { parseDuration } from '../../time/duration.js';
import { checkPoolOptions, type PoolOptions } from './options.js';
import type { PoolTiming } from './reach.js';
import { observeNodes, pack, retire } from './stages.js';
import type { Tenant } from './tenant.js';

export interface Pool {
  readonly loop: Loop;
  /** For its workloads to join. */
  readonly tenants: Tenant[];
  readonly timing: PoolTiming;
}

/** A pool's plan comes from those of its workloads, and from there on it is scaled as they are. */
export function createPool(options: PoolOptions, shared: LoopSettings, company: Company): Pool {
  checkPoolOptions(options);
  const { backend, packer, minNodes = 0, maxNodes, stages = [], lead, ...rest } = options;
  const { releaseAfter, scaleUpPerMinute, burstScaleUpPerMinute, saveEvery = shared.saveEvery, ...settings } = rest;
  const pace = { releaseAfter, scaleUpPerMinute, burstScaleUpPerMinute };
  const sizingAt = sizingByFrame({ ...pace, lead: statedLead(lead), minReplicas: 0, maxReplicas: maxNodes });
  const limits = [
    { name: 'minNodes', min: minNodes },
    { name: 'maxNodes', max: maxNodes },
  ];
  const tenants: Tenant[] = [];
  const pipeline = [
    observeNodes(backend),
    learnLead({ lead }),
    pack(backend, packer, tenants, sizingAt),
    ...stages,
    map((frame: Frame) => ({ ...frame, limits: [...frame.limits, ...limits] })),
    graduateWith(sizingAt),
    actuate({ backend }),
    retire(backend),
  ];
  const loop = createLoopAmongOthers({ pipeline, ...shared, ...settings, saveEvery }, company);

  const intervalMs = options.interval ? parseDuration(options.interval) : DEFAULT_INTERVAL_MS;
  const timing: PoolTiming = { intervalMs, statedLeadMs: leadOnGrid(sizingAt({}), intervalMs) };
  loop.frames$.subscribe(({ plan }) => (timing.leadMs = plan.leadMs || timing.leadMs));
  return { loop, tenants, timing };
}
