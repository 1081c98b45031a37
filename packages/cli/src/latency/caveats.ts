import { MINUTE_MS } from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import { missesInWords } from '../text/costs.js';
import { figure, percent, plural, significant } from '../text/format.js';
import { roughly } from '../text/roughly.js';
import type { Fit } from './fit/judge-fit.js';
import { type ServingHpa, targetsInWords } from './hpa/serving-hpa.js';
import type { Served } from './served.js';
import { engineInWords, msInWords } from './words.js';

/** `flag` is the one that gives its target. */
export function hpaInWords(hpa: ServingHpa, flag = '--hpa-concurrency'): string {
  const remedy = `Give --hpa or ${flag} if it does not.`;
  const what = `${targetsInWords(hpa)}, with a minimum of ${hpa.minReplicas}`;
  return {
    read: `Your HPA scales on ${what}.`,
    given: `Your HPA is taken to scale on ${what}.`,
    inferred: `Your HPA's target was not read. By the recorded replicas, it scales on ${what}. ${remedy}`,
    assumed: `Your HPA's target was not read, so it is assumed to scale on ${what}. ${remedy}`,
  }[hpa.basis];
}

/** Why no scaler may be able to meet the goal, as the end of a sentence. */
export function obstacleIn({ arena: { test, load, scoredFrom }, policy }: Served, goal: number): string {
  if (test.incurable > goal) {
    return `, as about ${missesInWords(test.incurable)} of requests miss even on a quiet replica, which more replicas would not cure`;
  }
  const { maxReplicas } = resolveSizing(policy);
  const peak = load.subarray(scoredFrom).reduce((most, work) => Math.max(most, work || 0), 0) / test.limit.arrived;
  return peak > maxReplicas
    ? ` within the maximum of ${maxReplicas}, as the peak needs about ${figure(Math.ceil(peak))} replicas`
    : '';
}

/** What to know before trusting the verdict. */
export function notesOn({ hpa, history }: Served, fit: Fit | undefined): string[] {
  const notes = [];
  if (history && !fit) notes.push('No latency was recorded in this period, so the simulated servers are unchecked.');
  if (fit && !fit.isLimitSeen && history!.guessed.length > 0) {
    notes.push(
      'Your replicas never reached a limit in this history, so the load at which latency collapses is a guess, and ' +
        'every saving rests on it. If you know their batch cap, give it, as in --engine "{ batch: 256 }".',
    );
  }
  if (hpa.basis === 'inferred' || hpa.basis === 'assumed') notes.push(hpaInWords(hpa));
  return notes;
}

/** What the simulation takes for granted. `unplayed` are the names of the peers that there was no time for. */
export function assumptionsOf(served: Served, unplayed: readonly string[]): string[] {
  const { arena, hpa, history, billed, isFloor, gpusPerReplica, stages } = served;
  const { engine, leadMs, patienceMs = MINUTE_MS } = arena.setup;
  const { mix, test } = arena;
  const cached = mix.cachedTokens > 0 ? ` (${percent(mix.cachedTokens / mix.inputTokens)} cached)` : '';
  const request = `${figure(mix.inputTokens)} tokens in${cached} and ${figure(mix.outputTokens)} out`;
  return [
    `A replica batches as the engine ${engineInWords(engine)}, and has ${plural(gpusPerReplica, 'GPU')}.`,
    ...(history?.guessed ?? []).map((limit) => `The history does not show the engine's ${limit}, so that is a guess.`),
    `Within the goal it serves about ${significant(test.limit.arrived)} requests a second${engine.streams === false ? '' : `, of ${request}`}.`,
    `It serves ${roughly(leadMs)} after it is ordered, and is billed while it boots. Machines are never out of stock, and whole nodes are not counted.`,
    `Within a step, requests arrive at random, vary in length by half of their mean, and are shared out evenly. One that has waited for ${msInWords(patienceMs)} gives up, which is a miss.`,
    hpaInWords(hpa),
    ...(history || billed
      ? ['What you ran is the recorded replicas, played on the simulated servers and billed for their boots.']
      : []),
    'prescale knows nothing of the engine, and learns it from what the simulated servers report.',
    ...(isFloor ? ['Under the HPA, the floor is the count that prescale chose alone.'] : []),
    ...(stages ? [`Only prescale's runs have the stages: ${stages.join(', ')}.`] : []),
    "No scaler sees the future. The peers' settings are tuned in hindsight on this period, which flatters them, and prescale's are not.",
    ...(unplayed.length > 0
      ? [`These servers are slow to simulate, so the least promising peers were not played: ${unplayed.join('; ')}.`]
      : []),
  ];
}
