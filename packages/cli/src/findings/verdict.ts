import { DAY_MS, formatDuration } from '@prescale/core';
import type { Contender } from '../compare/compare.js';
import { frontier, type Point, replicasFor } from '../compare/curve.js';
import type { ScalerSettings } from '../compare/scaler.js';
import { figure, percent } from '../text/format.js';
import { hasPattern } from './accuracy.js';
import { POOREST_GOAL } from './advise.js';
import { caveats } from './caveats.js';
import type { ClosedLoop, LatencyEffect } from './closed-loop.js';
import type { Accuracy, Advice, Result, Verdict } from './findings.js';
import { AT_HAND, nearestAtHand, type Offer, offersAt } from './offers.js';
import type { Wish } from './simulated.js';

/** Each part of the history then has a whole day, after one to learn from. */
export const SHORTEST_MS = 3 * DAY_MS;
/** A smaller difference is within what another month, or the fleet model, would change. */
export const WORTHWHILE = 0.03;
const FOR_LATENCY =
  'To size for latency, give an objective in place of --capacity, such as --first-token 2s --per-token 50ms.';

interface Evidence {
  /** The time for which demand is known. */
  readonly knownMs: number;
  readonly advice: Advice;
  readonly contenders: readonly Contender[];
  readonly accuracy: Accuracy | undefined;
  readonly predictor: string;
  readonly wish: Wish;
  readonly isFloor: boolean;
  readonly resultOf: (point: Point) => Result;
  readonly closedLoop?: ClosedLoop;
  /** Undefined where there are no servers to try the offer on. */
  readonly latencyOf: (offer: Offer) => LatencyEffect | undefined;
}

export function tooShort(knownMs: number): Verdict {
  const sentence = `The history is too short to tell: it has ${formatDuration(knownMs)} of demand, and a verdict takes 3 days, or better 14.`;
  return { kind: 'too-short', sentence, notes: [] };
}

/** Judges the later part, with every scaler's settings chosen on the earlier part. */
export function judge(evidence: Evidence): Verdict {
  const { advice, contenders, wish, isFloor, resultOf } = evidence;
  const { later: ours, today } = advice;
  const offers = offersAt(contenders, ours.unserved);
  // If nothing at hand serves as well as we do, it is credited with our service at the cost of its own best.
  const best = offers.find(({ id }) => AT_HAND.includes(id)) ?? nearestAtHand(contenders);
  const saving = Math.min(1 - ours.replicas / best.replicas, savingInHindsight(evidence));
  const { latency } = advice;
  const notes = [
    againstToday(advice),
    ...(latency ? [`prescale's settings would take ${latency.words}.`] : []),
    ...(evidence.closedLoop?.notes ?? []),
    ...caveats(advice, wish, evidence.knownMs),
  ];

  if (saving >= WORTHWHILE && latency?.isWorse) {
    const sentence = `Keep your HPA: prescale's settings for this capacity would slow more requests. ${FOR_LATENCY}`;
    return { kind: 'keep', sentence, notes };
  }
  if (saving >= WORTHWHILE) {
    // Money is saved only on what is spent today, and is ours to claim only beyond what is at hand.
    const spared = Math.min(ours.replicas / (1 - saving), today.replicas) - ours.replicas;
    const costPerMonth = spared > 0 ? resultOf({ ...ours, replicas: spared }).costPerMonth : undefined;
    const money = costPerMonth === undefined ? '' : `, and saved you ${figure(costPerMonth)} a month`;
    const basis = `The saving is the lesser of two: from ${advice.judgedOn.from} on with no hindsight, and over the whole history with it.`;
    const sentence =
      `prescale${isFloor ? ', as the floor of your HPA,' : ''} would have needed ${percent(saving)} fewer GPU-hours than ` +
      `the best ${best.id === 'fixed' ? 'fixed fleet or HPA' : 'tuning of an HPA'} that serves as well${money}.`;
    return {
      kind: 'saves',
      sentence,
      notes: [...notes, ...betterRival(offers, ours, 'prescale'), ...cheaperForGoal(evidence), basis],
      saving,
      savingPerMonth: costPerMonth,
    };
  }

  const other = retuning(evidence);
  const retuned = other?.effect?.isWorse ? undefined : other;
  // To keep such service is no advice, however cheaply it can be had.
  const isPoor = wish.goal === undefined && today.unserved > POOREST_GOAL;
  const lead = isPoor
    ? `What you run today leaves ${percent(today.unserved, 2)} of demand unserved. Mend that first, with or without prescale`
    : (retuned?.how ?? 'Keep your HPA');
  const mend = `For settings that serve better, give a goal such as --goal ${percent(POOREST_GOAL, 0)}.`;
  return {
    kind: retuned ? 'retune' : 'keep',
    sentence: `${lead}: ${whyNot(evidence)}.`,
    notes: [
      ...(isPoor ? [mend] : []),
      ...(retuned ? [retuned.tip] : []),
      ...(other?.effect ? [effectOfRetuning(other.effect)] : []),
      ...notes,
      ...betterRival(offers, best, 'the best HPA or fixed fleet'),
    ],
  };
}

/** On a short later part a peer may happen to have no setting near our service, so the whole history has to agree. */
function savingInHindsight({ advice: { later }, contenders, isFloor }: Evidence): number {
  const leastOf = (ids: readonly string[]): number => {
    const curves = contenders
      .filter(({ id }) => ids.includes(id))
      .map(({ trials }) =>
        frontier(
          trials.map(({ whole }) => whole),
          (point) => point,
        ),
      );
    return Math.min(...curves.map((curve) => replicasFor(curve, later.unserved) ?? curve.at(-1)!.replicas));
  };
  return 1 - leastOf([isFloor ? 'floor' : 'prescale']) / leastOf(AT_HAND);
}

/** One predictor that finds no pattern does not show that there is none. */
function whyNot({ accuracy, predictor }: Evidence): string {
  if (!accuracy || hasPattern(accuracy))
    return 'at equal service, prescale would not have cost clearly less than the best HPA or fixed fleet';
  return predictor === 'auto'
    ? 'this demand has too little pattern for a forecast to gain'
    : `the predictor ${predictor} found too little pattern to gain, though --predictor auto may find more`;
}

interface Retuning {
  readonly how: string;
  readonly tip: string;
  readonly effect?: LatencyEffect;
}

/** What is at hand and worth changing to: it reaches a goal that today misses, or it costs clearly less. */
function retuning({ advice: { today }, contenders, wish, latencyOf }: Evidence): Retuning | undefined {
  const service = wish.goal ?? today.unserved;
  const offer = offersAt(contenders, service).find(({ id }) => AT_HAND.includes(id));
  if (!offer || (today.unserved <= service && offer.replicas >= (1 - WORTHWHILE) * today.replicas)) return undefined;
  const serves =
    wish.goal === undefined
      ? `leaves no more unserved than today's ${percent(today.unserved, 2)}`
      : `meets your goal of ${percent(wish.goal, 2)}`;
  const [how, what] =
    offer.id === 'fixed'
      ? ['Keep your HPA, but pin it to a fixed count', `a fixed fleet of about ${offer.settings.replicas} replicas`]
      : ['Keep your HPA, with other settings', `an HPA with ${roughly(offer.settings)}`];
  const tip = `Without prescale, ${what} ${serves}, on ${costAgainst(offer, today)} now.`;
  return { how, tip, effect: latencyOf(offer) };
}

function effectOfRetuning({ isWorse, words }: LatencyEffect): string {
  if (!isWorse) return `That would take ${words}.`;
  return `Other settings of your HPA are not advised, as they would take ${words}. ${FOR_LATENCY}`;
}

function roughly(settings: ScalerSettings): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name} ${typeof value === 'number' ? 'at about ' : ''}${value}`)
    .join(' and ');
}

function costAgainst({ replicas }: Pick<Point, 'replicas'>, today: Point): string {
  const change = replicas / today.replicas - 1 || 0;
  return Math.abs(change) < 0.005
    ? 'as many GPU-hours as'
    : `${percent(Math.abs(change))} ${change < 0 ? 'fewer' : 'more'} GPU-hours than`;
}

function againstToday({ later, today }: Advice): string {
  const money =
    today.costPerMonth === undefined
      ? ''
      : ` (${figure(later.costPerMonth!)} a month, against ${figure(today.costPerMonth)})`;
  return `prescale used ${costAgainst(later, today)} what you run today${money}, and left ${percent(later.unserved, 2)} of demand unserved, against ${percent(today.unserved, 2)}.`;
}

function betterRival(offers: readonly Offer[], { replicas }: Pick<Point, 'replicas'>, than: string): string[] {
  const [cheapest] = offers;
  const gain = cheapest ? 1 - cheapest.replicas / replicas : 0;
  return gain >= WORTHWHILE
    ? [`At prescale's level of service, "${cheapest!.name}" cost ${percent(gain)} less than ${than}.`]
    : [];
}

/** Our cheapest settings may serve far better than was asked, and the saving is counted at that better service. */
function cheaperForGoal({ advice: { goal, later }, contenders }: Evidence): string[] {
  if (goal.unserved === undefined || goal.unserved <= later.unserved) return [];
  const offer = offersAt(contenders, goal.unserved).find(({ id }) => AT_HAND.includes(id));
  const gain = offer ? 1 - offer.replicas / later.replicas : 0;
  if (gain < WORTHWHILE) return [];
  return [
    `If ${percent(goal.unserved, 2)} unserved will do, "${offer!.name}" costs ${percent(gain)} less than prescale.`,
  ];
}
