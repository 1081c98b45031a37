import { NEVER, type Observable } from 'rxjs';
import { PrescaleError } from '../errors.js';
import { formatDuration } from '../time/duration.js';
import type { Frame, Stage } from './frame.js';

const ORDER = [
  'observe',
  'learnCapacity',
  'learnLead',
  'predict',
  'detectBursts',
  'size',
  'graduate',
  'actuate',
] as const;

/** Where a stage keeps its state. One that starts with none may never have any, and until then may share its key. */
export interface StateSlot {
  readonly key: string;
  readonly startsEmpty: boolean;
  /** Set by a loop that finds the key twice. */
  isShared?: boolean;
}

/** What a stage tells its loop, so that a wrong pipeline is refused before the first tick. */
export interface Wiring {
  readonly name?: (typeof ORDER)[number];
  readonly slot?: StateSlot;
  /** The lead in its options, if they have one. */
  readonly leadMs?: number;
  readonly hasGoal?: boolean;
}

/** Set while a pipeline is being traced. A property on the operator would be lost inside RxJS's `pipe`. */
let traced: Wiring[] | undefined;

export function wired(wiring: Wiring, operator: Stage): Stage {
  return (frames) => {
    traced?.push(wiring);
    return operator(frames);
  };
}

/** Throws if the stages share a key, are out of order or disagree on the lead. Gives that lead, if any has one. */
export function checkWiring(stages: readonly Stage[]): number | undefined {
  const parts = trace(stages);
  for (const { slot } of parts) {
    if (!slot || parts.filter((part) => part.slot?.key === slot.key).length === 1) continue;
    if (!slot.startsEmpty) throw sharedKey(slot.key);
    slot.isShared = true;
  }

  // Only the last of each counts, as several demands may each have an `observe` and a `predict`.
  const names = parts.map(({ name }) => name);
  const present = ORDER.filter((name) => names.includes(name));
  const early = present.findIndex((name, i) => i > 0 && names.lastIndexOf(name) < names.lastIndexOf(present[i - 1]));
  if (early > 0)
    throw mistake(`${present[early]} must come after ${present[early - 1]}. The order is ${ORDER.join(', ')}`);

  const withGoal = parts.filter(({ hasGoal }) => hasGoal).map(({ name }) => name);
  if (withGoal.length > 0 && !withGoal.includes('size'))
    throw mistake(`${withGoal[0]} has a goal, but it is size that meets one. Give it there too`);

  const [first, ...others] = parts.filter(({ leadMs }) => leadMs !== undefined);
  const other = others.find(({ leadMs }) => leadMs !== first!.leadMs);
  if (!other) return first?.leadMs;
  const [one, another] = [first!, other].map(({ name, leadMs }) => `${name} has a lead of ${formatDuration(leadMs!)}`);
  throw mistake(`${one}, and ${another}. A pipeline has one lead`);
}

/** Applies the stages to a stream of no frames, which runs nothing. */
function trace(stages: readonly Stage[]): Wiring[] {
  const parts = (traced = []);
  try {
    stages.reduce<Observable<Frame>>((frames, next) => next(frames), NEVER);
  } finally {
    traced = undefined;
  }
  return parts;
}

const mistake = (message: string): PrescaleError => new PrescaleError('invalid-options', message);

export const sharedKey = (key: string): PrescaleError =>
  mistake(`Two stages have the key "${key}", and would share their state. Give each its own`);
