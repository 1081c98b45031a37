import { type Backend, type Mode, toPrescaleError } from '@prescale/core';
import type { ControllerSpec, WorkloadOptions } from '@prescale/core/controller';
import { checkWorkload, stricterMode } from '@prescale/core/internal';
import { inTermsOfAnnotations, optsIn } from './annotations.js';
import { unholding } from './backend.js';
import { type Candidate, type Found, HPA_KIND } from './candidates.js';
import type { DiscoveryOptions } from './options.js';
import { toLeaver, toWorkload } from './to-workload.js';

/** What a host says of its own workloads, beside their options. */
export interface HostTerms {
  /** What they scale. An annotation on one of these is refused, so that it has one writer. Default: nothing. */
  taken?: readonly {
    /** Where the object is. */
    readonly namespace: string;
    /** `HorizontalPodAutoscaler`, or the kind of a target. */
    readonly kind: string;
    /** Its name. */
    readonly name: string;
  }[];
  /** Restrains every discovered workload. In `shadow`, no Event is written either. Default: `active`. */
  mode?: Mode;
}

/** How one candidate stands. */
export interface Entry {
  /** All that the last attempt was made from, so that nothing is made or restarted while that stays the same. */
  readonly from?: string;
  /** The last good settings. */
  readonly options?: WorkloadOptions;
  /** Why the last attempt failed. */
  readonly fault?: string;
  /** Whether control is being handed back. */
  readonly isLeaving?: boolean;
  /** Runs while there are no good settings and the HPA is held, to lift the hold. */
  readonly standIn?: WorkloadOptions;
}

export interface Fault {
  readonly object: Found;
  readonly message: string;
}

export interface Roster {
  readonly entries: ReadonlyMap<string, Entry>;
  readonly workloads: readonly WorkloadOptions[];
  readonly faults: readonly Fault[];
}

export interface Setting extends HostTerms {
  readonly spec: ControllerSpec;
  readonly options: DiscoveryOptions;
  readonly backendOf: (candidate: Candidate) => Backend;
}

const TAKEN = "These annotations have no effect, as prescale's own configuration already scales this";
const NOT_OPTED_IN = 'These annotations have no effect without prescale/objective or prescale/capacity-per-replica';
const OVERRULED = 'These annotations have no effect, as the HPA that scales this has its own';

/** The workloads that the candidates ask for now. Each stands alone: a fault in one changes nothing for another. */
export function nextRoster(before: Roster['entries'], candidates: readonly Candidate[], setting: Setting): Roster {
  const isTaken = takenBy(setting);
  const entries = new Map<string, Entry>();
  const workloads: WorkloadOptions[] = [];
  const faults: Fault[] = [];

  for (const candidate of candidates) {
    const [author, overruled] = candidate.authors;
    if (isTaken(candidate)) {
      faults.push(...candidate.authors.map((object) => ({ object, message: TAKEN })));
      continue;
    }
    const entry = nextEntry(before.get(candidate.name) ?? {}, candidate, setting);
    entries.set(candidate.name, entry);
    if (author && entry.fault) faults.push({ object: author, message: entry.fault });
    if (overruled) faults.push({ object: overruled, message: OVERRULED });
    const options = entry.options ?? entry.standIn;
    if (!options) continue;
    const own = stricterMode(entry.isLeaving || entry.standIn ? 'off' : 'active', setting.options.defaults?.mode);
    workloads.push({ ...options, mode: setting.mode === 'shadow' ? 'shadow' : stricterMode(own, setting.mode) });
  }
  return { entries, workloads, faults };
}

function nextEntry(old: Entry, candidate: Candidate, setting: Setting): Entry {
  const { spec, options, backendOf } = setting;
  const { authors, target, hpa, isOff } = candidate;
  const [author] = authors;
  const good = old.options && fitsIn(spec, old.options) ? old.options : undefined;
  const leaver = () => (hpa?.hpa!.isMarked ? (good ?? toLeaver(candidate, backendOf(candidate), options)) : undefined);
  if (!author || !optsIn(author.settings)) return { options: leaver(), isLeaving: true, fault: author && NOT_OPTED_IN };

  const shared = [spec.pools, spec.budgets].map((list) => list?.map(({ name }) => name));
  const from = JSON.stringify([author.settings, target, hpa?.hpa!.maxReplicas]);
  // A fault may be mended by a pool or a budget that was not there.
  const faultyFrom = from + JSON.stringify([shared, setting.mode, isOff, hpa?.hpa!.isHeld]);
  if (good && old.from === from) return old;
  if (!old.isLeaving && good === old.options && old.from === faultyFrom) return old;
  try {
    const made = toWorkload(candidate, backendOf(candidate), options);
    checkWorkload(made, spec);
    return { from, options: made };
  } catch (thrown) {
    const why = inTermsOfAnnotations(toPrescaleError(thrown));
    if (good && !old.isLeaving)
      return { from: faultyFrom, options: good, fault: `The last good settings go on: ${why}` };
    const faulty = { from: faultyFrom, fault: `prescale does not scale this: ${why}` };
    // Doubt lowers no floor, but a switch does.
    const leaving = isOff || [setting.mode, options.defaults?.mode].includes('off') ? leaver() : undefined;
    if (leaving) return { ...faulty, options: leaving, isLeaving: true };
    if (!hpa?.hpa!.isMarked || !hpa.hpa.isHeld) return faulty;
    return { ...faulty, standIn: toLeaver(candidate, unholding(backendOf(candidate), candidate, options), options) };
  }
}

function fitsIn({ pools = [], budgets = [] }: ControllerSpec, { pool, budget }: WorkloadOptions): boolean {
  const isAmong = (list: readonly { name: string }[], name?: string) => !name || list.some((one) => one.name === name);
  return isAmong(pools, pool) && isAmong(budgets, budget);
}

function takenBy({ spec, taken = [] }: Setting): (candidate: Candidate) => boolean {
  const names = new Set([...spec.workloads, ...(spec.pools ?? [])].map(({ name }) => name));
  const objects = new Set(taken.map(({ namespace, kind, name }) => `${namespace}/${kind}/${name}`));
  return ({ name, namespace, target, hpa }) =>
    names.has(name) ||
    objects.has(`${namespace}/${target.kind}/${target.name}`) ||
    (hpa !== undefined && objects.has(`${namespace}/${HPA_KIND}/${hpa.name}`));
}
