import { commentOfSymbol, firstSentence } from './comments.mjs';
import { blocks, code, fence, link, table } from './markdown.mjs';

const DOZEN = {
  'Scale a workload': ['createAutoscaler', 'prometheus', 'hpa', 'scale', 'auto', 'createController'],
  'Test a policy': ['play', 'scenario'],
  'Write a plugin': ['Backend', 'MetricSource', 'stage', 'backendContract'],
};

const EXAMPLE = `import { hpa } from 'prescale/backends/kubernetes';
import { prometheus } from 'prescale/backends/prometheus';
import { createAutoscaler } from 'prescale/core';
import { auto } from 'prescale/predictors';

const autoscaler = createAutoscaler({
  demand: prometheus({ url: 'http://prometheus:9090', preset: 'vllm', labels: { model_name: 'llama' } }),
  objective: { firstToken: '2s', perToken: '50ms' },
  backend: hpa({ namespace: 'ml', name: 'llama' }),
  predictor: auto(),
  maxReplicas: 50,
  mode: 'shadow',
});

await autoscaler.run({ signal: AbortSignal.timeout(3_600_000) });`;

const PAGES = [
  ['Options', 'options.md', 'the configuration file, and the options of each source, backend and predictor'],
  ['The command line', 'command-line.md', 'commands, flags, exit codes, and the formats that they read and write'],
  ['Events, decisions and errors', 'codes.md', 'what each code means'],
  ['Metrics', 'metrics.md', 'what Prometheus can scrape'],
  ['Annotations', 'annotations.md', 'what a team can say on its own HPA or Deployment'],
];

export function firstPage(apiPages) {
  const everywhere = apiPages.flatMap(({ names }) => names);
  function row(wanted) {
    const found = everywhere.find(({ name }) => name === wanted);
    if (!found) throw new Error(`The first page of the reference names ${wanted}, which no entry exports`);
    const { name, entry, file, anchor, symbol } = found;
    return [link(code(name), `${file}#${anchor}`), code(`prescale/${entry}`), firstSentence(commentOfSymbol(symbol))];
  }
  return blocks(
    '# Reference',
    'Most programs need no more than a dozen names. This program decides for an hour, and changes nothing:',
    fence('ts', EXAMPLE),
    Object.entries(DOZEN).map(([task, names]) => [`## ${task}`, table(['Name', 'From', 'What it is'], names.map(row))]),
    '## Look something up',
    PAGES.map(([title, file, what]) => `- ${link(title, file)}: ${what}.`).join('\n'),
    '## Every name',
    apiPages.map(({ entry, file }) => `- ${link(code(`prescale/${entry}`), file)}`).join('\n'),
    'These names are promised to keep working, and so are the flags, the keys of the configuration file, the paths of the server and the codes.',
  );
}
