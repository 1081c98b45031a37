import { commentOfSymbol } from './comments.mjs';
import { blocks, code, codes, escaped, table } from './markdown.mjs';

const SHARED_LABELS = ['workload', 'kind'];

/** Each metric of an exposition, with the labels of its series. */
function familiesIn(exposition) {
  return [...exposition.matchAll(/^# HELP (\w+) (.*)\n# TYPE \w+ (\w+)\n((?:\w.*\n)*)/gm)].map(
    ([, name, help, type, series]) => {
      if (!series) throw new Error(`Give ${name} a series in metrics.fixture.ts, so that its labels are known`);
      const labels = new Set([...series.matchAll(/(\w+)="(?:[^"\\]|\\.)*"/g)].map(([, label]) => label));
      return { name, help, type, labels: [...labels] };
    },
  );
}

/** It is written from what `/metrics` answers for a workload that has every series. */
export async function metricsPage({ metrics }, { find }) {
  const families = familiesIn(await metrics.everyMetric(['llama']));
  const isOfLoop = ({ labels }) => labels.includes('workload');
  const row = ({ name, help, type, labels }) => [
    code(name),
    type,
    codes(labels.filter((label) => !SHARED_LABELS.includes(label))),
    escaped(help),
  ];
  return blocks(
    '# Metrics',
    '`prescale run` serves these at [`/metrics`](command-line.md#run). What is unknown has no series, and is never 0.',
    '## Of each workload and pool',
    commentOfSymbol(find('cli/src/server/loop-metrics.ts', 'LOOP_METRICS')),
    table(['Metric', 'Type', 'More labels', 'Meaning'], families.filter(isOfLoop).map(row)),
    '## Of the process',
    table(['Metric', 'Type', 'Labels', 'Meaning'], families.filter((one) => !isOfLoop(one)).map(row)),
  );
}
