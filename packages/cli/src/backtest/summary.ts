import type { BlendMemberReport } from '@prescale/core';
import { cheapestFirst, gapsInWords } from '../findings/describe.js';
import type { Advice, Findings } from '../findings/findings.js';
import { figure, percent, plural, significant } from '../text/format.js';
import { table } from '../text/table.js';
import { wrap } from '../text/wrap.js';

const WIDTH = 100;

/** The findings for a terminal. The verdict comes last, where the eye ends up. */
export function formatSummary(findings: Findings): string {
  const { verdict, advice, members, predictor } = findings;
  const sections = [
    whatWasRead(findings),
    asGiven(findings),
    advice ? atEqualService(findings) : [],
    members ? membersTable(predictor, members) : [],
    advice
      ? settingsToTry(advice, findings)
      : ['To try it, with the settings given:', '', findings.configuration.trimEnd()],
    [verdict.sentence, ...verdict.notes].flatMap((sentence) => wrap(sentence, WIDTH)),
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n')}\n`;
}

function whatWasRead({ trace, predictor, stages, lead, warmup, prescale, capacityEstimate }: Findings): string[] {
  const scored = warmup === '0s' ? 'with no warm-up' : `after a warm-up of ${warmup}`;
  return [
    `Read    ${trace.from} to ${trace.to}`,
    `        ${plural(trace.steps, 'step')} of ${trace.step}, ${gapsInWords(trace)}`,
    `Scored  ${plural(prescale.steps, 'step')} ${scored}; lead ${lead}, predictor ${predictor}`,
    ...(stages ? [`Stages  ${stages.join(', ')}`] : []),
    ...wrap(capacityEstimate?.note ?? '', WIDTH).filter(Boolean),
  ];
}

function asGiven({ prescale, hpa, oracle, floor, recorded, headline, gpusPerReplica }: Findings): string[] {
  const runs = {
    ...(headline === 'floor' && { 'HPA over prescale': floor }),
    prescale,
    HPA: hpa,
    oracle,
    ...(recorded && { recorded }),
  };
  const rows = Object.entries(runs).map(([name, score]) => [
    name,
    figure(score.replicaHours * gpusPerReplica, 1),
    figure(score.replicas, 2),
    percent(score.unserved, 2),
    figure(score.startsPerHour, 1),
  ]);
  return table([['With the settings given', 'GPU-hours', 'mean replicas', 'unserved', 'starts an hour'], ...rows]);
}

function atEqualService({ curves, goalUnserved, headline }: Findings): string[] {
  const ours = curves.find(({ id }) => id === headline)!.replicasAt.goal;
  const rows = cheapestFirst(curves).map(({ id, name, replicasAt: { goal } }) => {
    if (goal === null) return [name, 'out of reach', ''];
    return [name, figure(goal, 2), ours && id !== headline ? signedPercent(goal / ours - 1) : ''];
  });
  const title = `For ${percent(goalUnserved, 2)} unserved, tuned in hindsight`;
  return table([[title, 'mean replicas', 'against ours'], ...rows]).map((line) => line.trimEnd());
}

function signedPercent(change: number): string {
  const points = Math.round(100 * Math.abs(change));
  return points === 0 ? '0%' : `${change < 0 ? '-' : '+'}${figure(points)}%`;
}

function membersTable(predictor: string, members: readonly BlendMemberReport[]): string[] {
  const rows = members.map(({ name, status, weight, error }) => [
    status === 'active' ? name : `${name} (${status})`,
    percent(weight),
    error === undefined ? '' : `${significant(error)}`,
  ]);
  return table([[`In ${predictor} at the end`, 'weight', 'recent error'], ...rows]);
}

function settingsToTry({ chosenOn, later, today }: Advice, { configuration }: Findings): string[] {
  const rows = Object.entries({ 'these settings': later, today }).map(
    ([name, { gpuHoursPerMonth, costPerMonth, unserved }]) => [
      name,
      figure(gpuHoursPerMonth),
      percent(unserved, 2),
      ...(costPerMonth === undefined ? [] : [figure(costPerMonth)]),
    ],
  );
  const money = later.costPerMonth === undefined ? [] : ['cost a month'];
  return [
    `To try it, with settings chosen on the history up to ${chosenOn.to}:`,
    '',
    configuration.trimEnd(),
    '',
    ...table([['From then on', 'GPU-hours a month', 'unserved', ...money], ...rows]),
  ];
}
