import { type BusyHosts, checkOptions, type Context, optionError, PrescaleError, type Schema } from '@prescale/core';
import { fleetOf } from '../google/instances.js';
import { createOperations } from '../google/operations.js';
import { readBusy } from '../shared/busy-hosts.js';
import { type Compute, type Group, OPERATION_CODES, type VersionSize } from './compute.js';
import { isRollingWhenIdle, nextToUpdate, WHEN_IDLE } from './idle-rollout.js';

/** How a rollout goes. On a regional group, each count of instances is 0 or at least the number of zones. */
export interface MigRolloutOptions {
  /** The most that are out of service at once. Default: one for each zone. */
  maxUnavailable?: number;
  /** The most that are made above the group's size, which takes spare quota. Default: 0. */
  maxSurge?: number;
  /** Leaves the rollout to Compute Engine, which takes busy instances too, whose work is then lost. Default: `false`. */
  interruptBusyHosts?: boolean;
}

/** The options of `rollingRestart`. A restart makes no instance, so it has no surge. */
export type MigRestartOptions = Omit<MigRolloutOptions, 'maxSurge'>;

/** The options of `rollingUpdate`. */
export interface MigUpdateOptions extends MigRolloutOptions {
  /** The path or URL of the instance template, such as `global/instanceTemplates/v2`. */
  template: string;
}

/**
 * With `busyHosts`, a rollout rejects with `busy` unless every instance is idle, and then takes each instance only
 * while it is idle. A running loop carries it on, and so does each call of `isRolledOut`. Scaling goes on meanwhile.
 *
 * prescale then picks the instances, `maxUnavailable` at a time, at least one, and with no surge, under the update
 * policy `OPPORTUNISTIC`. Keep a loop in mode `active`, in any process, or the calls going until the rollout is over.
 * Without `busyHosts`, Compute Engine carries it out, and the policy stays `PROACTIVE` afterwards.
 *
 * Both kinds of rollout resolve once they are accepted. An update replaces all of the group's versions, a canary
 * included. The command line has no rollouts.
 */
export interface MigRollouts {
  /** Starts to restart every instance. Rejects with `busy` during another rollout. */
  rollingRestart(options: MigRestartOptions, context: Context): Promise<void>;
  /** Starts to replace every instance with one from another template. It overrides a rollout under way. */
  rollingUpdate(options: MigUpdateOptions, context: Context): Promise<void>;
  /** Whether every instance is on its target version, and the group is at rest. Rejects once if a rollout failed. */
  isRolledOut(context: Context): Promise<boolean>;
}

const count: Schema = { type: 'integer', minimum: 0 };
const restartSchema: Schema = {
  type: 'object',
  additionalProperties: false,
  properties: { maxUnavailable: { type: 'integer', minimum: 1 }, interruptBusyHosts: { type: 'boolean' } },
};
const updateSchema: Schema = {
  type: 'object',
  required: ['template'],
  additionalProperties: false,
  properties: {
    template: {
      type: 'string',
      pattern: '(^|/)(global|regions/[^/]+)/instanceTemplates/[^/]+$',
      patternHint: 'a path such as global/instanceTemplates/NAME',
    },
    maxUnavailable: count,
    maxSurge: count,
    interruptBusyHosts: { type: 'boolean' },
  },
};

const ACTIONS = ['NONE', 'REFRESH', 'RESTART', 'REPLACE'];

/** Adds the step by which a loop carries a rollout on. */
export interface Rollouts extends MigRollouts {
  readonly advance: (context: Context) => Promise<void>;
}

export function createRollouts(compute: Compute, busyHosts: BusyHosts | undefined): Rollouts {
  // Apart from those of scaling, so that neither waits for the other.
  const operations = createOperations(compute, OPERATION_CODES);

  const sparesBusy = ({ interruptBusyHosts }: MigRolloutOptions) => busyHosts !== undefined && !interruptBusyHosts;

  /** Resolves to the group, as it was before. */
  async function updateIdle(context: Context): Promise<Group> {
    const group = await compute.group(context);
    if (!busyHosts || !isRollingWhenIdle(group)) return group;
    const fleet = fleetOf(await compute.instances(context));
    const next = nextToUpdate(group, fleet, await readBusy(busyHosts, context));
    if (next.length === 0) return group;
    await operations.send(compute.applyUpdates(next, group.updatePolicy?.minimalAction), { takesNoId: true }, context);
    return group;
  }

  async function checkAllIdle(context: Context) {
    const instances = await compute.instances(context);
    const isBusy = await readBusy(busyHosts, context);
    const busy = instances.filter(({ name }) => isBusy(name)).length;
    if (busy === 0) return;
    throw new PrescaleError(
      'busy',
      `A rollout would interrupt work on ${busy} of the instances. Wait, or set interruptBusyHosts`,
    );
  }

  async function start(group: Group, versions: object[], action: string, options: MigRolloutOptions, context: Context) {
    const { maxUnavailable = group.distributionPolicy?.zones?.length ?? 1, maxSurge = 0 } = options;
    const allowed = group.updatePolicy?.mostDisruptiveAllowedAction ?? 'REPLACE';
    const isStateful = group.status?.stateful?.hasStatefulConfig === true;
    if (maxUnavailable + maxSurge === 0) throw optionError(['maxSurge'], 'or maxUnavailable must be above 0');
    if (maxSurge > 0 && (isStateful || group.updatePolicy?.replacementMethod === 'RECREATE')) {
      throw optionError(['maxSurge'], 'must be 0 for a group whose instances keep their names');
    }
    // The group would take the patch and then do nothing.
    if (ACTIONS.indexOf(allowed) < ACTIONS.indexOf(action)) {
      throw new PrescaleError('unsupported-target', `The group's update policy allows ${allowed}, not ${action}`);
    }
    if (sparesBusy(options)) await checkAllIdle(context);
    const updatePolicy = {
      // Compute Engine would take the instances in its own order, busy or not.
      type: sparesBusy(options) ? 'OPPORTUNISTIC' : 'PROACTIVE',
      minimalAction: action,
      maxUnavailable: { fixed: maxUnavailable, percent: null },
      maxSurge: { fixed: maxSurge, percent: null },
      replacementMethod: isStateful ? 'RECREATE' : undefined,
    };
    const { fingerprint } = group;
    return operations.send(compute.patchGroup({ fingerprint, versions, updatePolicy }), {}, context);
  }

  return {
    async rollingRestart(options, context) {
      checkOptions(restartSchema, options);
      const { open } = await operations.follow(context);
      const group = await compute.group(context);
      // This also keeps a call that is repeated after a lost answer from restarting anything twice.
      if (open.length > 0 || isRollingWhenIdle(group) || (isProactive(group) && !isReached(group))) {
        throw new PrescaleError('busy', 'A rollout is already under way');
      }
      // A new name for the same template is what makes the group restart its instances.
      const versions = versionsOf(group).map(({ instanceTemplate, targetSize }, index) => ({
        name: `${sparesBusy(options) ? WHEN_IDLE : 'prescale-'}${context.now}-${index}`,
        instanceTemplate,
        targetSize: givenSize(targetSize),
      }));
      await start(group, versions, 'RESTART', options, context);
    },

    async rollingUpdate(options, context) {
      checkOptions(updateSchema, options);
      await operations.follow(context);
      const group = await compute.group(context);
      // The name is kept where the template is, so that a repeat replaces nothing twice.
      const same = versionsOf(group).find(({ instanceTemplate }) =>
        `/${instanceTemplate}`.endsWith(`/${options.template}`),
      );
      const isDone = same !== undefined && versionsOf(group).length === 1 && isReached(group);
      const needsMark = sparesBusy(options) && !isDone && !same?.name?.startsWith(WHEN_IDLE);
      const name = needsMark ? `${WHEN_IDLE}${context.now}` : same?.name;
      await start(group, [{ name, instanceTemplate: options.template }], 'REPLACE', options, context);
    },

    async isRolledOut(context) {
      const { open, failure } = await operations.follow(context);
      if (failure) throw failure;
      if (open.length > 0) return false;
      const group = await updateIdle(context);
      return group.status?.isStable === true && isReached(group);
    },

    async advance(context) {
      if ((await operations.follow(context)).open.length === 0) await updateIdle(context);
    },
  };
}

function isReached({ status }: Group): boolean {
  return status?.versionTarget?.isReached === true;
}

function versionsOf({ versions, instanceTemplate }: Group): NonNullable<Group['versions']> {
  return versions?.length ? versions : [{ instanceTemplate }];
}

function isProactive({ updatePolicy }: Group): boolean {
  return updatePolicy?.type === 'PROACTIVE';
}

// An answer adds the size that it calculated, which may not be sent back.
function givenSize({ fixed, percent }: VersionSize = {}): VersionSize | undefined {
  return (fixed ?? percent) === undefined ? undefined : { fixed, percent };
}
