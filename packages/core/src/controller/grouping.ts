import type { BudgetOptions } from './budget/options.js';
import type { ControllerSpec, WorkloadOptions } from './options.js';
import type { PoolOptions } from './pool/options.js';

/** Options, and their place in the user's list. */
export type Entry<Options> = readonly [index: number, options: Options];

/** The options of all that pools and budgets link, which one copy has to run together. */
export interface GroupOptions {
  /** `workload/NAME` for one that stands alone, and otherwise the first of its `budget/NAME` and `pool/NAME`. */
  readonly name: string;
  readonly workloads: Entry<WorkloadOptions>[];
  readonly pools: Entry<PoolOptions>[];
  readonly budgets: Entry<BudgetOptions>[];
}

export function groupsOf({ workloads, pools = [], budgets = [] }: ControllerSpec): GroupOptions[] {
  const parents = new Map<string, string>();
  const rootOf = (key: string): string => (parents.has(key) ? rootOf(parents.get(key)!) : key);
  for (const { name, pool, budget } of workloads) {
    const keys = [`workload/${name}`, pool !== undefined && `pool/${pool}`, budget !== undefined && `budget/${budget}`];
    const [first, ...others] = [...new Set(keys.filter((key) => key !== false).map(rootOf))].sort();
    for (const other of others) parents.set(other, first!);
  }

  const groups = new Map<string, GroupOptions>();
  const groupOf = (key: string): GroupOptions => {
    const name = rootOf(key);
    if (!groups.has(name)) groups.set(name, { name, workloads: [], pools: [], budgets: [] });
    return groups.get(name)!;
  };
  for (const entry of workloads.entries()) groupOf(`workload/${entry[1].name}`).workloads.push(entry);
  for (const entry of pools.entries()) groupOf(`pool/${entry[1].name}`).pools.push(entry);
  for (const entry of budgets.entries()) groupOf(`budget/${entry[1].name}`).budgets.push(entry);
  return [...groups.values()];
}

/** Whether two groups differ in their modes at most. Plugins, lists and objects are compared by identity. */
export function isSameButForModes(a: GroupOptions, b: GroupOptions): boolean {
  const isSame = (x: object, y: object): boolean =>
    Object.keys({ ...x, ...y }).every((key) => key === 'mode' || x[key as keyof object] === y[key as keyof object]);
  return (['workloads', 'pools', 'budgets'] as const).every(
    (list) => a[list].length === b[list].length && a[list].every(([, options], i) => isSame(options, b[list][i]![1])),
  );
}
