import { HOUR_MS } from '@prescale/core';
import { type Range, type Side, SIDES } from './series.js';
import type { Subject } from './subject.js';

/** A stretch in which either side fell short. Both are measured over the same steps. */
export interface Incident extends Range {
  readonly demand: number;
  readonly unserved: Readonly<Record<Side, number>>;
  readonly shortSteps: Readonly<Record<Side, number>>;
}

const EACH = 2;
/** Where one side is nearly always short, this cuts it into stretches that can be looked at. */
const LONGEST_MS = 3 * HOUR_MS;

/**
 * For each side, by the same rule: the incidents in which it left the most unserved, and the one in which it did worst
 * against the other side. An incident that is among the worst of both is listed for both.
 */
export function worstIncidents(subject: Subject): Record<Side, Incident[]> {
  const worst = { ours: [] as Incident[], today: [] as Incident[] };
  const furthestBehind: Partial<Record<Side, Incident>> = {};
  for (const incident of incidentsOf(subject)) {
    for (const side of SIDES) {
      if (incident.unserved[side] === 0) continue;
      worst[side] = [...worst[side], incident].sort((a, b) => b.unserved[side] - a.unserved[side]).slice(0, EACH);
      if (behind(incident, side) > behind(furthestBehind[side], side)) furthestBehind[side] = incident;
    }
  }
  const listFor = (side: Side): Incident[] => [...new Set(worst[side].concat(furthestBehind[side] ?? []))];
  return { ours: listFor('ours'), today: listFor('today') };
}

function behind(incident: Incident | undefined, side: Side): number {
  return incident ? incident.unserved[side] - incident.unserved[side === 'ours' ? 'today' : 'ours'] : 0;
}

/** Shortfalls after the warm-up. Those within a lead of each other are one, as no order could come between them. */
function* incidentsOf(subject: Subject): Iterable<Incident> {
  const { timeline, leadSteps, shortfallAt } = subject;
  const longest = Math.max(4 * leadSteps, LONGEST_MS / timeline.trace.stepMs);
  let [from, to] = [-1, -1];
  for (let step = timeline.scoredFrom; step < timeline.trace.values.length; step++) {
    if (shortfallAt('ours', step) === 0 && shortfallAt('today', step) === 0) continue;
    if (from < 0 || step - to >= leadSteps || step - from >= longest) {
      if (from >= 0) yield measure(subject, { from, to });
      from = step;
    }
    to = step + 1;
  }
  if (from >= 0) yield measure(subject, { from, to });
}

function measure({ timeline, shortfallAt }: Subject, { from, to }: Range): Incident {
  const incident = { from, to, demand: 0, unserved: { ours: 0, today: 0 }, shortSteps: { ours: 0, today: 0 } };
  for (let step = from; step < to; step++) {
    incident.demand += timeline.trace.values[step]! || 0;
    for (const side of SIDES) {
      const short = shortfallAt(side, step);
      incident.unserved[side] += short;
      incident.shortSteps[side] += Number(short > 0);
    }
  }
  return incident;
}
