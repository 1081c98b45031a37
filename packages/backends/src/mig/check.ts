import type { Context, Notice } from '@prescale/core';
import { checkPermissions } from '../google/permissions.js';
import type { Compute } from './compute.js';
import type { MigOptions } from './options.js';

const FOR_AUTOSCALER = ['compute.autoscalers.get', 'compute.autoscalers.update', 'compute.instanceGroupManagers.use'];

/** The permissions that `mig` lacks for scaling. */
export async function checkMig(compute: Compute, options: MigOptions, context: Context): Promise<Notice[]> {
  // Why a group cannot be read is for `observe` to say.
  const group = await compute.group(context).catch(() => undefined);
  const operations = options.zone ? 'compute.zoneOperations' : 'compute.regionOperations';
  const permissions = [
    ...['compute.instanceGroupManagers.get', 'compute.instanceGroupManagers.update'],
    ...[`${operations}.get`, `${operations}.list`],
    ...(group?.status?.autoscaler ? FOR_AUTOSCALER : []),
  ];
  return checkPermissions(options, permissions, context);
}
