import { DAY_MS, formatDuration } from '@prescale/core';
import { SHORTEST_MS, WORTHWHILE } from '../findings/verdict.js';
import { percent } from '../text/format.js';
import { roughly } from '../text/roughly.js';
import type { Comparison, LatencyVerdict, Run } from './findings.js';
import type { Fit } from './fit/judge-fit.js';
import { fitInWords, goalInWords, missesInWords, settingsInWords, sumInWords } from './words.js';

export interface Evidence extends Comparison {
  readonly goal: number;
  /** The time for which requests are known, and the part of it that was scored. */
  readonly knownMs: number;
  readonly scoredMs: number;
  readonly fit?: Fit;
  /** What to change in the HPA for prescale's run, if anything. */
  readonly retargeting: string;
  /** Why the goal may be out of any scaler's reach. */
  readonly obstacle: string;
}

/** A scaler that aims at the goal lands on either side of it. The verdict says so when it is over. */
const NEAR_GOAL = 1.1;

/** Says which of the three runs to have. Every figure in it is one of theirs. */
export function judge(evidence: Evidence): Omit<LatencyVerdict, 'notes'> {
  const { today, ours, plain, goal, knownMs, scoredMs, fit } = evidence;
  if (knownMs < SHORTEST_MS) {
    const found = `The history is too short to tell: it has ${formatDuration(knownMs)} of requests, and a verdict takes 3 days, or better 7.`;
    return { kind: 'too-short', sentence: `${found} The runs show only how each scaler behaves.`, steps: [] };
  }
  const kind = kindOf(evidence);
  const over = `Over ${scoredMs < 2 * DAY_MS ? roughly(scoredMs) : `${Number((scoredMs / DAY_MS).toFixed(1))} days`}`;
  const told = (run: Run): string =>
    `${run.cost === undefined ? 'used' : 'cost'} ${spent(run)}, with ${missesInWords(run.missed)} of requests missing the objective`;
  const brief = (run: Run): string => `${spent(run)} and ${missesInWords(run.missed)}`;
  const asToday = `against ${brief(today)} ${today.id === 'recorded' ? 'for what you ran' : 'for your HPA'}`;
  const aim = (run: Run): string =>
    `${run.missed > goal ? 'all but meets' : 'meets'} your goal of ${goalInWords(goal)}`;
  const alternative = plain.id === 'fixed' ? 'a fixed fleet' : 'an HPA tuned in hindsight';
  const doubt = fit?.faults.length ? fitInWords(fit) : undefined;

  const tryOurs = [
    `Try prescale: it ${aim(ours)}, and costs ${against(ours, today)} today.`,
    `${over} it would have ${told(ours)}, ${asToday}.`,
    doubt ?? `The best plain alternative, ${alternative}, came to ${brief(plain)}.`,
  ];
  const sentences = {
    saves: tryOurs,
    serves: tryOurs,
    retune: [
      `You can do without prescale: ${alternative} ${aim(plain)}, and costs ${against(plain, today)} today.`,
      `${over} it would have ${told(plain)}, ${asToday}.`,
      doubt ?? `prescale came to ${brief(ours)}.`,
    ],
    keep: [
      `Keep what you run: it ${aim(today)}, and neither prescale nor ${alternative} does so for clearly less.`,
      `${over} it ${told(today)}, against ${brief(ours)} for prescale.`,
      doubt,
    ],
    unmet: [
      `No run meets your goal of ${goalInWords(goal)}${evidence.obstacle}.`,
      `${over} prescale would have ${told(ours)}, ${asToday}.`,
      doubt,
    ],
  }[kind];
  const sentence = sentences.join(' ').trim();
  const advised = { saves: ours, serves: ours, retune: plain, keep: today, unmet: undefined }[kind];
  return { kind, sentence, run: advised?.id, steps: stepsFor(advised, evidence) };
}

function kindOf({ today, ours, plain, goal }: Evidence): Exclude<LatencyVerdict['kind'], 'too-short'> {
  const costOf = (run: Run): number => (run.missed <= NEAR_GOAL * goal ? run.gpuHours : Infinity);
  const beats = (run: Run, other: Run): boolean => costOf(run) < (1 - WORTHWHILE) * costOf(other);
  if (beats(plain, today) && !beats(ours, plain)) return 'retune';
  if (beats(ours, today)) return ours.gpuHours < today.gpuHours ? 'saves' : 'serves';
  return costOf(today) < Infinity ? 'keep' : 'unmet';
}

const spent = ({ cost, gpuHours }: Run): string =>
  cost === undefined ? `${sumInWords(gpuHours)} GPU-hours` : sumInWords(cost);

function against(run: Run, today: Run): string {
  const change = run.gpuHours / today.gpuHours - 1;
  return Math.abs(change) < 0.005 ? 'as much as' : `${percent(Math.abs(change))} ${change < 0 ? 'less' : 'more'} than`;
}

function stepsFor(advised: Run | undefined, { ours, plain, retargeting }: Evidence): string[] {
  if (advised === ours) {
    const handOver = ours.id === 'floor' ? retargeting : 'Delete the HPA, if there is one, or the two will fight.';
    const trial = 'Run prescale with the configuration below. It is in shadow mode, so it changes nothing.';
    return [trial, `When its decisions look right, set mode to active. ${handOver}`.trim()];
  }
  if (advised !== plain) return [];
  const { replicas, metric, averageValue, stabilizationWindowSeconds, minReplicas } = plain.settings!;
  if (replicas !== undefined) return [`Set the HPA's spec.minReplicas and spec.maxReplicas to ${replicas}.`];
  const fields = {
    'spec.minReplicas': minReplicas!,
    'spec.behavior.scaleDown.stabilizationWindowSeconds': stabilizationWindowSeconds!,
  };
  return [`Scale the HPA on ${metric}, with target.averageValue: ${averageValue}.`, `Set ${settingsInWords(fields)}.`];
}
