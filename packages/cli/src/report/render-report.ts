import type { Findings } from '../findings/findings.js';
import type { Timeline } from '../findings/timeline.js';
import type { LatencyTimeline } from '../latency/compare-runs.js';
import type { LatencyFindings } from '../latency/findings.js';
import { objectiveInWords } from '../latency/words.js';
import { fitSection } from './latency/fit.js';
import { latencyTimeline } from './latency/timeline.js';
import { page } from './page.js';
import { accuracySection } from './sections/accuracy.js';
import { assumptionsSection, whatWasRead } from './sections/assumptions.js';
import { configurationSection } from './sections/configuration.js';
import { curvesSection } from './sections/curves.js';
import { incidentsSection } from './sections/incidents.js';
import { runsSection } from './sections/runs.js';
import { timelineSection } from './sections/timeline.js';
import { UNSERVED, verdictHeader } from './sections/verdict.js';
import { subjectOf } from './subject.js';

/** A backtest as one HTML page. The same input gives the same text. */
export function renderReport(findings: Findings, timeline: Timeline): string {
  const subject = subjectOf(findings, timeline);
  return page(timeline.label, [
    verdictHeader(findings, timeline.label, UNSERVED),
    timelineSection(subject),
    configurationSection(findings),
    incidentsSection(subject),
    runsSection(findings, UNSERVED),
    curvesSection(subject),
    accuracySection(subject),
    assumptionsSection(whatWasRead(findings), findings.assumptions),
  ]);
}

/** The same for a backtest against a latency objective. */
export function renderLatencyReport(findings: LatencyFindings, timeline: LatencyTimeline): string {
  const misses = {
    name: 'Missed',
    meaning: `A request misses unless it gets ${objectiveInWords(findings.objective)}.`,
  };
  return page(timeline.label, [
    verdictHeader(findings, timeline.label, misses),
    latencyTimeline(findings, timeline),
    configurationSection(findings),
    runsSection(findings, misses),
    fitSection(findings, timeline),
    assumptionsSection(whatWasRead(findings), findings.assumptions),
  ]);
}
