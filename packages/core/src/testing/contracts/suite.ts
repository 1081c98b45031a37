import { requireFunction, requireMethods } from '../../options/require-methods.js';
import { durationSchema, type Schema } from '../../options/schema.js';
import { type Duration, parseDuration } from '../../time/duration.js';
import { checkArguments } from '../arguments.js';
import { Trial } from './trial.js';

/**
 * One check of a contract suite, for any test runner: `test(name, run)`.
 *
 * It needs the runner's real timers. Its `timeout` cannot end a loop that never awaits or yields.
 */
export interface ContractCheck {
  /** What the plugin must do. */
  readonly name: string;
  /** Makes a new plugin and tries it. Rejects with what was seen and how to fix it. */
  readonly run: () => Promise<void>;
}

/** What every contract suite takes. A hook gets what the suite's first argument made, and may return a promise. */
export interface ContractOptions<Rig> {
  /** The time limit of each check, and again of `dispose`. Default `4s`, which is under vitest's own. */
  timeout?: Duration;
  /** Cleans up after each check, whether it passed, failed or ran out of time. */
  dispose?: (rig: Rig) => unknown;
}

/** The plugin that a check has made, and the means to call it. */
export interface Subject<Plugin, Rig> {
  readonly plugin: Plugin;
  readonly trial: Trial;
  readonly hook: <T>(name: string, hook: (rig: Rig) => T | Promise<T>) => Promise<T>;
}

/** Checks by name. One that lacks its hook is falsy, and is left out. */
export type Checks<Given> = Readonly<Record<string, ((given: Given) => Promise<unknown>) | false | undefined>>;

/** Makes the plugin for a check. */
export interface Open<Plugin, Rig, Args extends unknown[] = []> {
  (...args: Args): Promise<Subject<Plugin, Rig>>;
  /** The `now` of the check's first call. */
  readonly now: number;
}

interface Suite {
  /** Also the key under which a rig holds the plugin. */
  readonly plugin: string;
  readonly methods: readonly string[];
  readonly hooks: readonly string[];
  readonly settings?: Readonly<Record<string, Schema>>;
}

/** Checks a suite's arguments, and gives the function that lists its checks. */
export function defineSuite<Plugin, Rig, Args extends unknown[] = []>(
  { plugin: key, methods, hooks, settings }: Suite,
  create: (...args: Args) => Rig | Promise<Rig>,
  options: ContractOptions<Rig>,
): (checks: Checks<Open<Plugin, Rig, Args>>) => ContractCheck[] {
  const suite = `${key}Contract`;
  const names = [...hooks, 'dispose'];
  const timeout = durationSchema('The time limit of a check', '1ms', '1d');
  checkArguments(suite, options, { ...Object.fromEntries(names.map((name) => [name, {}])), ...settings, timeout });
  requireFunction([suite, 'create'], create);
  for (const name of names) {
    const hook = options[name as 'dispose'];
    if (hook !== undefined) requireFunction([suite, name], hook);
  }
  const timeoutMs = parseDuration(options.timeout ?? '4s');

  async function run(check: (open: Open<Plugin, Rig, Args>) => Promise<unknown>): Promise<void> {
    const trial = new Trial();
    let made: { rig: Rig } | undefined;
    let isOver = false;
    const dispose = (rig: Rig): Promise<unknown> => {
      const last = new Trial();
      return last.within(timeoutMs, () => last.call({ label: 'dispose', work: () => options.dispose?.(rig) }));
    };
    const open = async (...args: Args): Promise<Subject<Plugin, Rig>> => {
      const rig = await trial.call({ label: `the function that makes the ${key}`, work: () => create(...args) });
      if (isOver) await dispose(rig);
      made = { rig };
      // One that wraps another plugin may keep it under the same key, and is itself the one to try.
      const given = (rig ?? {}) as Record<string, unknown>;
      const plugin = methods.every((method) => given[method]) ? rig : (given[key] ?? rig);
      requireMethods([suite, 'create()'], plugin, `a ${key}, or hold one as "${key}"`, methods);
      const hook: Subject<Plugin, Rig>['hook'] = (name, use) => trial.call({ label: name, work: () => use(rig) });
      return { plugin: plugin as Plugin, trial, hook };
    };
    open.now = trial.now;

    const [result] = await Promise.allSettled([trial.within(timeoutMs, () => check(open))]);
    isOver = true;
    const [cleanUp] = await Promise.allSettled([made && dispose(made.rig)]);
    for (const one of [result, cleanUp]) if (one.status === 'rejected') throw one.reason;
  }

  return (checks) => Object.entries(checks).flatMap(([name, check]) => (check ? { name, run: () => run(check) } : []));
}
