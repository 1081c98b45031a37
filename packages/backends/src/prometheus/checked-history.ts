import type { Context, Sample, TimeRange } from '@prescale/core';
import { checkPage, historyProbes, lastArrival } from './history-checks.js';
import { loadHistory, type Page } from './history.js';
import type { Probes } from './probes.js';
import type { Query } from './query.js';

/** A query's history, held to the rules of a live reading. */
export async function checkedHistory(query: Query, range: TimeRange, context: Context): Promise<Sample[]> {
  const probes = historyProbes(query.client, context);
  const arrivedUntil = await lastArrival(query, probes, range, context);
  const samples = await loadHistory(range, query.aggregate, (page) => loadPage(query, probes, page, context));
  if (probes.refusal) query.onRefusal(probes.refusal, context);
  return samples.filter(({ time }) => time <= arrivedUntil);
}

async function loadPage(query: Query, probes: Probes, page: TimeRange, context: Context): Promise<Page> {
  const text = (await query.textDuring?.(page, probes)) ?? query.text;
  const [answer, { restsOnGap, lossAt }, annotate] = await Promise.all([
    query.client.range(text, page, context),
    checkPage(query, probes, page, context),
    query.annotator?.(page, context),
  ]);
  query.onWarnings(answer.warnings, context);

  function vet(samples: readonly Sample[]): Sample[] {
    const kept = samples.filter(({ time }) => !restsOnGap(time));
    const values = new Map(kept.map(({ time, value }) => [time, value]));
    return kept.flatMap(({ time, value }) => {
      const { reason, wholeAt } = lossAt(time) ?? {};
      const partial = answer.partial ?? (wholeAt === undefined ? reason : undefined);
      if (partial) return { time, value, partial };
      // As in a live reading, the earlier value stands while a pod may be shutting down.
      const earlier = values.get(wholeAt ?? time);
      if (earlier === undefined) return [];
      const sample = { time, value: Math.max(value, earlier) };
      return annotate?.(sample) ?? sample;
    });
  }
  return { series: answer.series, vet };
}
