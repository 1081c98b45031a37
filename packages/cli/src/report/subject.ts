import type { Findings, Span } from '../findings/findings.js';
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
    names: { ours: 'With prescale', today: timeline.today.name },
    parts: partsOf(findings, timeline),
    leadSteps: Math.ceil(timeline.leadMs / stepMs),
    wallClock: wallClockIn(timeline.timezone),
    timeAt: (step) => start + step * stepMs,
    capacityAt,
    unservedAt: (fleet, step) => unservedOf(values[step]!, capacityAt(fleet, step)),
  };
}

function partsOf({ advice }: Findings, { trace: { start, stepMs }, scoredFrom }: Timeline): Part[] {
  const stepAt = (time: string): number => Math.round((Date.parse(time) - start) / stepMs);
  const stepsOf = ({ from, to }: Span) => ({ from: stepAt(from), to: stepAt(to) });
  const advised: Part[] = advice
    ? [
        { kind: 'chosen', ...stepsOf(advice.chosenOn) },
        { kind: 'judged', ...stepsOf(advice.judgedOn) },
      ]
    : [];
  // In a short history, settings are chosen on some of the warm-up.
  const to = Math.min(scoredFrom, advised[0]?.from ?? Infinity);
  return to > 0 ? [{ kind: 'warm-up', from: 0, to }, ...advised] : advised;
}
