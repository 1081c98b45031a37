import type { LatencyKind, Objective } from '@prescale/core';
import { LATENCY_KINDS } from '@prescale/core/internal';
import type { Engine } from '@prescale/core/simulate';
import { missesInWords } from '../text/costs.js';
import { figure, percent, significant } from '../text/format.js';
import type { Fit } from './fit/judge-fit.js';

export const ENGINE_EXAMPLE =
  "--engine '{ stepMs: 7, promptTokenMs: 0.03, outputTokenMs: 0.03, contextTokenMs: 0.00004, batch: 128, cacheTokens: 400000 }'";

export const LATENCY_NAMES: Readonly<Record<LatencyKind, string>> = {
  firstToken: 'time to the first token',
  perToken: 'time for each token',
  latency: 'time to the whole answer',
};

/** `first token within 2s, and each token within 50ms` */
export function objectiveInWords(objective: Objective): string {
  const parts = { firstToken: 'the first token', perToken: 'each token', latency: 'the whole answer' };
  return LATENCY_KINDS.flatMap((kind) => (objective[kind] ? [`${parts[kind]} within ${objective[kind]}`] : [])).join(
    ', and ',
  );
}

export const msInWords = (ms: number): string =>
  ms < 1000 ? `${significant(ms)} ms` : `${figure(ms / 1000, ms < 100_000 ? 1 : 0)} s`;

/** As `--engine` takes it. */
export const engineInWords = (engine: Engine): string =>
  JSON.stringify(engine, undefined, 1).replaceAll('"', '').replace(/\s+/g, ' ');

/** A row for each thing that was compared: its name, as recorded, as replayed, and the typical error. */
export function fitRows(fit: Fit): [string, string, string, string][] {
  const rows = LATENCY_KINDS.flatMap((kind): [string, string, string, string][] => {
    const one = fit[kind];
    return one
      ? [[`Typical ${LATENCY_NAMES[kind]}`, msInWords(one.recorded), msInWords(one.replayed), percent(one.error)]]
      : [];
  });
  const { missed } = fit;
  if (missed)
    rows.push(['Missed, by the histograms', missesInWords(missed.recorded), missesInWords(missed.replayed), '']);
  return rows;
}

export function fitInWords({ faults, missed }: Fit): string {
  if (faults.length === 0) return 'The simulated servers explain the recorded latency well.';
  const names = faults.map((fault) => (fault === 'missed' ? 'share that missed' : LATENCY_NAMES[fault]));
  const doubt = `The simulated servers explain your recorded ${names.join(' and ')} poorly, so take these figures as rough`;
  if (!missed || !faults.includes('missed')) return `${doubt}.`;
  return `${doubt}: you recorded ${missesInWords(missed.recorded)}, where they give ${missesInWords(missed.replayed)}.`;
}
