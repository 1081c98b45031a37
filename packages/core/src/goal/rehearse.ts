import { fromEvent, identity, lastValueFrom, of, takeUntil } from 'rxjs';
import type { Calendar } from '../calendar/calendar.js';
import type { DemandForecast } from '../frame/demand-forecast.js';
import { createFrame, type Demand, type Frame } from '../frame/frame.js';
import { createMemory } from '../frame/memory.js';
import { asOf } from '../history/as-of.js';
import type { Sizing } from '../options/sizing-options.js';
import { DAY_MS, MINUTE_MS } from '../time/duration.js';
import type { Ladder } from './ladder.js';
import { roundOf, showsMisses } from './round.js';

/** Every weekday once. */
const REHEARSAL_MS = 7 * DAY_MS;
/** Neighbouring forecasts say nearly the same, so in between the last one is used again. */
const FORECAST_EVERY_MS = 5 * MINUTE_MS;

/** The steps of the loaded history that a ladder can start from. */
export function stepsToRehearse({ demands }: Frame): { from: number; to: number; stepMs: number } | undefined {
  const histories = Object.values(demands)
    .filter(showsMisses)
    .flatMap(({ history }) => history ?? []);
  if (histories.length === 0) return undefined;
  const { stepMs } = histories[0]!;
  const to = Math.min(...histories.map(({ last }) => last));
  const from = Math.max(to - Math.ceil(REHEARSAL_MS / stepMs), ...histories.map(({ first }) => first));
  return from < to ? { from, to, stepMs } : undefined;
}

/** Plays the end of the history, with forecasts by new models that see only what was known at each step. */
export async function rehearse(
  ladder: Ladder,
  frame: Frame,
  sizing: Sizing,
  calendar: Calendar | undefined,
  signal: AbortSignal,
): Promise<void> {
  const { from, to, stepMs } = stepsToRehearse(frame)!;
  const runtime = { ...frame.runtime, emit() {} };
  const base = createFrame({
    ...frame,
    intervalMs: stepMs,
    memory: createMemory(),
    runtime,
    forecasts: {},
    bursts: {},
  });
  let [madeAt, made] = [-Infinity, base.forecasts];
  for (let step = from; step < to; step++) {
    const past = { ...base, now: step * stepMs, demands: demandsAt(step, frame) };
    if (Object.values(past.demands).some(({ value }) => value === undefined)) continue;
    if (past.now - madeAt >= FORECAST_EVERY_MS) {
      await runtime.clock.pause();
      signal.throwIfAborted();
      const predicted = of(past).pipe(frame.predictedBy ?? identity, takeUntil(fromEvent(signal, 'abort')));
      [madeAt, made] = [past.now, (await lastValueFrom(predicted)).forecasts];
    }
    const round = roundOf({ ...past, forecasts: aged(made, past.now - madeAt) }, sizing, calendar)!;
    ladder.play({ ...round, elapsedMs: stepMs, intervalMs: stepMs }, sizing);
  }
}

function demandsAt(step: number, { demands }: Frame): Record<string, Demand> {
  const entries = Object.entries(demands).flatMap(([name, { kind, capacityPerReplica, strain, history }]) => {
    if (!history || !showsMisses({ kind })) return [];
    const value = history.at(step);
    return [
      [name, { kind, capacityPerReplica, strain, value: value >= 0 ? value : undefined, history: asOf(history, step) }],
    ];
  });
  return Object.fromEntries(entries) as Record<string, Demand>;
}

function aged(forecasts: Frame['forecasts'], ageMs: number): Record<string, DemandForecast> {
  return Object.fromEntries(
    Object.entries(forecasts).map(([name, one]) => [
      name,
      { ...one, horizonsMs: one.horizonsMs.map((ms) => ms - ageMs) },
    ]),
  );
}
