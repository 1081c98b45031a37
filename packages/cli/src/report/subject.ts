import type { Findings, Span } from '../findings/findings.js';
import type { Timeline } from '../findings/timeline.js';
import { type Part, unservedOf, type Side } from './series.js';
import { type WallClock, wallClockIn } from './words.js';

/** What every section of a report is drawn from. */
export interface Subject {
  readonly findings: Findings;
  readonly timeline: Timeline;
  readonly names: Readonly<Record<Side, string>>;
  readonly parts: readonly Part[];
  readonly leadSteps: number;
  readonly wallClock: WallClock;
  readonly timeAt: (step: number) => number;
  /** Ready capacity, in the demand's unit. */
  readonly capacityAt: (side: Side, step: number) => number;
  readonly unservedAt: (side: Side, step: number) => number;
}

export function subjectOf(findings: Findings, timeline: Timeline): Subject {
  const { start, stepMs, values } = timeline.trace;
  const capacityAt = (side: Side, step: number): number => timeline[side].ready[step]! * findings.capacityPerReplica;
  return {
    findings,
    timeline,
    names: { ours: 'With prescale', today: timeline.today.name },
    parts: partsOf(findings, timeline),
    leadSteps: Math.ceil(timeline.leadMs / stepMs),
    wallClock: wallClockIn(timeline.timezone),
    timeAt: (step) => start + step * stepMs,
    capacityAt,
    unservedAt: (side, step) => unservedOf(values[step]!, capacityAt(side, step)),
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
