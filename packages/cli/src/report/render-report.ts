import type { Findings } from '../findings/findings.js';
import type { Timeline } from '../findings/timeline.js';
import type { LatencyTimeline } from '../latency/compare-runs.js';
import type { LatencyFindings } from '../latency/findings.js';
import { latencyAssumptions } from './latency/assumptions.js';
import { fitSection } from './latency/fit.js';
import { latencyHeader } from './latency/header.js';
import { runsSection } from './latency/runs.js';
import { latencyTimeline } from './latency/timeline.js';
import { page } from './page.js';
import { accuracySection } from './sections/accuracy.js';
import { assumptionsSection } from './sections/assumptions.js';
import { comparisonSection } from './sections/comparison.js';
import { configurationCard, configurationSection } from './sections/configuration.js';
import { incidentsSection } from './sections/incidents.js';
import { timelineSection } from './sections/timeline.js';
import { verdictHeader } from './sections/verdict.js';
import { subjectOf } from './subject.js';

const SECTIONS = [
  timelineSection,
  configurationSection,
  comparisonSection,
  incidentsSection,
  accuracySection,
  assumptionsSection,
];

/** A backtest as one HTML page. The same input gives the same text. */
export function renderReport(findings: Findings, timeline: Timeline): string {
  const subject = subjectOf(findings, timeline);
  return page(timeline.label, [verdictHeader(subject), ' ', SECTIONS.map((section) => section(subject))]);
}

/** The same for a backtest against a latency objective. */
export function renderLatencyReport(findings: LatencyFindings, timeline: LatencyTimeline): string {
  const { verdict, comparison, configuration } = findings;
  const heading = verdict.run === comparison.ours ? 'Try it' : 'To watch prescale all the same';
  return page(timeline.label, [
    latencyHeader(findings, timeline),
    latencyTimeline(findings, timeline),
    configurationCard(heading, "These are the settings behind prescale's figures.", configuration),
    runsSection(findings),
    fitSection(findings, timeline),
    latencyAssumptions(findings),
  ]);
}
