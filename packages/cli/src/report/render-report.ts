import { createHash } from 'node:crypto';
import type { Findings } from '../findings/findings.js';
import type { Timeline } from '../findings/timeline.js';
import script from './browser/main.ts?bundled';
import { HATCHING } from './charts/marks.js';
import { Html, html } from './html.js';
import { accuracySection } from './sections/accuracy.js';
import { assumptionsSection } from './sections/assumptions.js';
import { comparisonSection } from './sections/comparison.js';
import { configurationSection } from './sections/configuration.js';
import { incidentsSection } from './sections/incidents.js';
import { timelineSection } from './sections/timeline.js';
import { verdictHeader } from './sections/verdict.js';
import styles from './styles/report.css?bundled';
import { subjectOf } from './subject.js';

const SECTIONS = [
  timelineSection,
  configurationSection,
  comparisonSection,
  incidentsSection,
  accuracySection,
  assumptionsSection,
];

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** A backtest as one HTML page that asks nothing of the network. The same input gives the same text. */
export function renderReport(findings: Findings, timeline: Timeline): string {
  const subject = subjectOf(findings, timeline);
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(styles)}`,
    // For the empty icon, without which a browser asks a server for one.
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>prescale backtest: ${timeline.label}</title>
        <link rel="icon" href="data:," />
        ${new Html(`<style>${styles}</style>`)}
      </head>
      <body>
        ${HATCHING}
        <main>${verdictHeader(subject)} ${SECTIONS.map((section) => section(subject))}</main>
        ${new Html(`<script>${script}</script>`)}
      </body>
    </html> `.markup;
}
