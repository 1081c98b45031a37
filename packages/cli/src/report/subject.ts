import type { Findings } from '../findings/findings.js';
import type { Timeline } from '../findings/timeline.js';
import { type Part, unservedOf, type Fleet } from './series.js';
import { type WallClock, wallClockIn } from './words.js';

/** What every section of a report is drawn from. */
export interface Subject {
  readonly findings: Findings;
  readonly timeline: Timeline;
  readonly names: Readonly<Record<Fleet, string>>;
  readonly parts: readonly Part[];
  readonly leadSteps: number;
  readonly wallClock: WallClock;
  readonly timeAt: (step: number) => number;
  /** Ready capacity, in the demand's unit. */
  readonly capacityAt: (fleet: Fleet, step: number) => number;
  readonly unservedAt: (fleet: Fleet, step: number) => number;
}

export function subjectOf(findings: Findings, timeline: Timeline): Subject {
  const { start, stepMs, values } = timeline.trace;
  const capacityAt = (fleet: Fleet, step: number): number => timeline[fleet].ready[step]! * findings.capacityPerReplica;
  return {
    findings,
    timeline,
    names: { today: findings.runs[0]!.name, ours: findings.runs[1]!.name },
    parts: partsOf(timeline),
    leadSteps: Math.ceil(timeline.leadMs / stepMs),
    wallClock: wallClockIn(timeline.timezone),
    timeAt: (step) => start + step * stepMs,
    capacityAt,
    unservedAt: (fleet, step) => unservedOf(values[step]!, capacityAt(fleet, step)),
  };
}

function partsOf({ trace, scoredFrom }: Timeline): Part[] {
  if (scoredFrom === 0) return [];
  return [
    { kind: 'warm-up', from: 0, to: scoredFrom },
    { kind: 'judged', from: scoredFrom, to: trace.values.length },
  ];
}
