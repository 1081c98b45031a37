import { resolve } from 'node:path';
import { checkOptions, isPrescaleError, MODES, type Schema } from '@prescale/core';
import type { ControllerSpec, WorkloadOptions } from '@prescale/core/controller';
import { checkWorkload, withinOption } from '@prescale/core/internal';
import type { Catalogs } from '../plugins/catalogs.js';
import type { Choice, Origin } from '../plugins/choices.js';
import { modelFileOf } from '../plugins/create-predictor.js';
import { stampOfSync } from './file-stamp.js';
import { type Made, makeUnlessSame } from './made.js';
import type { OpenConfig } from './open-config.js';
import type { WorkloadConfig } from './schema.js';
import { toWorkload } from './to-options.js';
import type { Claims } from './unique.js';

/** A workload as the file has it, or last had it without a fault, and what was made of that. */
export interface ReadWorkload {
  readonly config: WorkloadConfig;
  readonly made: Made<WorkloadOptions>;
}

/** A workload of the file that has a fault. */
export interface RefusedWorkload {
  /** Absent if the fault is that it has no name. */
  readonly name?: string;
  readonly message: string;
  /** What it scales, if that much of it is sound. Another copy may be running it on its last good settings. */
  readonly backend?: Choice;
}

interface Reading {
  readonly open: OpenConfig;
  /** Of one workload. */
  readonly schema: Schema;
  readonly catalogs: Catalogs;
  readonly origin: Origin;
  readonly claims: Claims;
  readonly shared: Omit<ControllerSpec, 'workloads'>;
  /** By name: what ran before. */
  readonly earlier: ReadonlyMap<string, ReadWorkload>;
  /** Whether the plugins of `earlier` are still those that their names stand for. */
  readonly mayReuse: boolean;
  /** Whether a fault in one workload spares the others. Otherwise it is thrown. */
  readonly standAlone: boolean;
}

interface Read {
  readonly workloads: ReadWorkload[];
  readonly refused: RefusedWorkload[];
  /** The model files, each with its stamp. */
  readonly models: Map<string, string>;
}

/** Reads each workload by itself. One with a fault goes on with its last good settings, if it has any. */
export function readWorkloads(written: readonly unknown[], reading: Reading): Read {
  const { open, schema, catalogs, origin, claims, shared, earlier, mayReuse, standAlone } = reading;
  const models = new Map<string, string>();
  const faults = new Map<number, Error>();
  const names = written.map((entry) => (entry as Partial<WorkloadConfig> | null)?.name);

  function attempt<Result>(i: number, step: () => Result): Result | undefined {
    try {
      return open.locating(step);
    } catch (error) {
      if (!standAlone || !isPrescaleError(error)) throw error;
      return void faults.set(i, error);
    }
  }

  function read(i: number): ReadWorkload {
    const config = open.references.fill(written[i], schema, ['workloads', i]) as WorkloadConfig;
    if (typeof config?.name === 'string') names[i] = config.name;
    return withinOption(['workloads', i], () => {
      checkOptions(schema, config);
      const modelFile = modelFileOf(config.predictor);
      const model = modelFile === undefined ? undefined : resolve(origin.folder, modelFile);
      if (model) models.set(model, stampOfSync(model));
      const old = mayReuse ? earlier.get(config.name)?.made : undefined;
      const from = { ...config, model: model && models.get(model) };
      const made = makeUnlessSame(old, from, () => toWorkload(config, catalogs, origin));
      if (standAlone && (made !== old || config.pool || config.budget)) checkWorkload(made.options, shared);
      return { config, made };
    });
  }

  const sound = written.map((_, i) => attempt(i, () => read(i)));
  const chosen = new Map<number, ReadWorkload>();
  const admit = (i: number, one: ReadWorkload): void => {
    claims.add(one.config, ['workloads', i]);
    chosen.set(i, one);
  };

  /** If the file has lost a pool or a budget that the last good settings need, the whole file is refused. */
  function fallBack(i: number, old = earlier.get(names[i]!)): void {
    if (!old || !claims.areFree(old.config)) return;
    try {
      checkWorkload(old.made.options, shared);
    } catch (error) {
      throw faults.get(i) ?? error;
    }
    // The switch has to work on a workload that has a typo, too.
    const asked = MODES.find((mode) => mode !== 'active' && mode === (written[i] as WorkloadConfig | null)?.mode);
    admit(i, { ...old, config: { ...old.config, mode: asked ?? old.config.mode } });
  }

  // Of two that claim one target, that which already has it keeps it.
  const hasMoved = (one: ReadWorkload): boolean => !claims.areSame(one.config, earlier.get(one.config.name)?.config);
  for (const [i, one] of sound.entries()) if (one && !hasMoved(one)) attempt(i, () => admit(i, one));
  for (const i of faults.keys()) fallBack(i);
  for (const [i, one] of sound.entries()) {
    if (!one || !hasMoved(one)) continue;
    attempt(i, () => admit(i, one));
    if (!chosen.has(i)) fallBack(i);
  }

  function backendOf(i: number): Choice | undefined {
    const own = schema.properties!.backend!;
    try {
      const backend = open.references.fill((written[i] as WorkloadConfig).backend, own, ['workloads', i, 'backend']);
      checkOptions(own, backend);
      return backend as Choice;
    } catch {
      return undefined;
    }
  }

  const refused = [...faults].map(([i, { message }]) => {
    return { name: typeof names[i] === 'string' ? names[i] : undefined, message, backend: backendOf(i) };
  });
  // One whose name cannot be read may be any of those that seem to have gone.
  if (refused.some(({ name }) => name === undefined)) {
    const gone = [...earlier].filter(([name]) => !names.includes(name));
    gone.forEach(([, old], i) => fallBack(written.length + i, old));
  }
  return { workloads: [...chosen].sort(([a], [b]) => a - b).map(([, one]) => one), refused, models };
}
