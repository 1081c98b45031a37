import type { Estimate } from '../capacity/learner.js';
import { announce, type Said } from '../capacity/notices.js';
import { loadReports, readReport } from '../capacity/read-servers.js';
import { CapacityWatch, type SavedWatch, type Terms } from '../capacity/watch.js';
import { asOneReplica, type LearnedTier, weighTiers, type Weights } from '../capacity/weigh-tiers.js';
import type { TierTerms } from '../contracts/tiers.js';
import type { Calls } from '../frame/calls.js';
import type { Frame } from '../frame/frame.js';
import { historyStepMs } from '../history/recording.js';
import { optionError } from '../options/check-options.js';
import { requireServers } from '../options/demand-options.js';
import { withState } from './stage.js';

const KEY = 'prescale/tiers';

type State = { readonly weights: Weights; readonly said: Readonly<Record<string, Said>> } | undefined;

/** What has been learned of a backend's tiers, which holds from the next reading of it on. */
export const weightsIn = ({ state }: Frame): Weights => (state[KEY] as State)?.weights ?? {};

/** Those to learn one by one: all of them, or none where their replicas are alike. */
export function tiersToLearn(tiers: readonly TierTerms[]): readonly TierTerms[] {
  const pathOf = (i: number) => ['backend', 'spill', 'tiers', i, 'servers'];
  if (tiers.some(({ servers }) => servers)) {
    tiers.forEach(({ servers }, i) => requireServers(pathOf(i), servers!));
    return tiers;
  }
  const odd = tiers.findIndex(({ serves = 1 }) => serves !== 1);
  if (odd < 0) return [];
  throw optionError(pathOf(odd), 'is required of each tier, as under an objective what they serve is learned');
}

/** Learns each tier from its own servers. `size` is the work of one request, as the whole workload counts it. */
export async function learnTiers(
  tiers: readonly TierTerms[],
  { limits, goal, size }: Pick<Terms, 'limits' | 'goal'> & { size: number },
  frame: Frame,
  calls: Calls,
): Promise<{ frame: Frame; estimate: Estimate | undefined }> {
  const before = frame.state[KEY] as State;
  const [errors, said, known] = [[...frame.errors], {} as Record<string, Said>, [] as LearnedTier[]];
  for (const { name, servers, serves: stated = 1 } of tiers) {
    const [demand, terms] = [`tier ${name}`, { id: servers!.id ?? '', limits, goal, isPart: true }];
    const watch = frame.memory.open(
      `tier/${name}`,
      (saved) => new CapacityWatch(terms, historyStepMs(frame.intervalMs), saved as SavedWatch | undefined),
    );
    const { ready = 0, serves = before?.weights[name] ?? stated } =
      frame.capacity?.tiers?.find((one) => one.name === name) ?? {};
    const { answer, error } = ready > 0 ? await readReport(demand, servers!, limits, frame, calls) : {};
    const failure = error ?? (await loadReports(demand, servers!, limits, watch, frame, calls));
    if (failure) errors.push(failure);
    const report = answer && 'time' in answer ? watch.learn(answer, answer.replicas ?? ready) : undefined;
    const estimate = watch.learner.estimateAmong(Math.max(1, frame.capacity?.ready ?? 1));
    if (estimate) known.push({ name, ready, serves, estimate });

    const missing = answer && 'missing' in answer && !error ? answer.missing : undefined;
    const findings = { demand, limits, goal, report, missing, learned: estimate?.learned, queueNeeds: undefined };
    const news = announce((!frame.resumed && before?.said[name]) || {}, findings);
    said[name] = news.said;
    for (const one of news.notices) frame.runtime.emit({ ...one, message: `${name}: ${one.message}` });
  }
  const state: State = { weights: weighTiers(weightsIn(frame), known), said };
  return { frame: withState({ ...frame, errors }, KEY, state), estimate: asOneReplica(known, size) };
}
