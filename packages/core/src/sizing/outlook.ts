import type { Demand, Frame } from '../frame/frame.js';
import { leadOnGrid, type Sizing } from '../options/sizing-options.js';
import { SECOND_MS } from '../time/duration.js';
import { type Band, bandAt, isWhole } from './band.js';

/** All that a plan is made from, but for the settings. A goal tries many on one outlook. */
export interface Outlook {
  readonly leadMs: number;
  /** Rising, with now and the lead among them. */
  readonly timesMs: readonly number[];
  /** Each demand but the backlogs, with a band for each of those times. */
  readonly demands: readonly { name: string; kind: Demand['kind']; bands: readonly Band[] }[];
  /** The replicas that clear the backlogs within their drain times, and the name of the first. */
  readonly draining: number;
  readonly backlog: string | undefined;
  readonly complete: boolean;
  readonly burst: boolean;
}

export function outlookOf(frame: Frame, sizing: Sizing, extraMs: readonly number[] = []): Outlook {
  const leadMs = leadOnGrid(sizing, frame.intervalMs);
  const timesMs = timesAhead(frame, [leadMs, ...extraMs]);
  const all = Object.entries(frame.demands);
  const backlogs = all.filter(([, { kind }]) => kind === 'backlog');
  const demands = all
    .filter(([, { kind }]) => kind !== 'backlog')
    .map(([name, { kind }]) => ({ name, kind, bands: timesMs.map((aheadMs) => bandAt(aheadMs, name, frame, sizing)) }));
  return {
    leadMs,
    timesMs,
    demands,
    draining: backlogs.reduce((sum, [, demand]) => sum + backlogNeed(demand, sizing), 0),
    backlog: backlogs[0]?.[0],
    complete: all.length > 0 && all.every(([, demand]) => isWhole(demand)),
    burst: demands.some(({ name }) => frame.bursts[name] ?? frame.demands[name]!.queueNeeds),
  };
}

/** Now, every horizon that was forecast, and the extra times. */
function timesAhead({ forecasts }: Frame, extraMs: readonly number[]): number[] {
  const times = [0];
  for (const list of [...Object.values(forecasts).map(({ horizonsMs }) => horizonsMs), extraMs]) {
    for (const time of list) if (time > 0 && !times.includes(time)) times.push(time);
  }
  return times.sort((a, b) => a - b);
}

export function backlogNeed(
  { value = 0, capacityPerReplica, drainTimeMs }: Demand,
  { leadMs }: { leadMs: number },
): number {
  return value / ((drainTimeMs ?? leadMs) / SECOND_MS) / capacityPerReplica;
}
