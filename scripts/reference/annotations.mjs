import { commentOfSymbol, splitDefault } from './comments.mjs';
import { blocks, code, fence, table } from './markdown.mjs';

const KUBERNETES = 'backends/src/kubernetes';
const DISCOVERY = `${KUBERNETES}/discovery/annotations.ts`;

/** What prescale writes on an HPA, by the file and the name of its constant. */
const RECORDS = [
  [`${KUBERNETES}/hpa/floor.ts`, 'ORIGINAL_ANNOTATION'],
  [`${KUBERNETES}/hpa/floor.ts`, 'FLOOR_ANNOTATION'],
  [`${KUBERNETES}/hpa/hold.ts`, 'HOLD_ANNOTATION'],
  [DISCOVERY, 'DISCOVERED_ANNOTATION'],
];

export function annotationsPage({ annotations }, { checker, find }) {
  const settings = find(DISCOVERY, 'Settings');
  const meaningOf = (key) => commentOfSymbol(checker.getDeclaredTypeOfSymbol(settings).getProperty(key));
  const constantRow = (symbol) => [code(symbol.valueDeclaration.initializer.text), commentOfSymbol(symbol)];
  const [name, meaning] = constantRow(find(`${KUBERNETES}/targets/mode.ts`, 'MODE_ANNOTATION'));
  return blocks(
    '# Annotations',
    fence('sh', "kubectl -n ml annotate hpa llama prescale/objective='firstToken=2s, perToken=50ms'"),
    "The operator turns these on with [`discovery`](options.md#discovery). Each means what the [key of a workload](options.md#workloads) does, and its default is the one in discovery's `defaults`, or else that key's.",
    '## Settings',
    commentOfSymbol(settings),
    table(
      ['Annotation', 'Meaning'],
      [...annotations.KEYS].map(([annotation, key]) => [code(annotation), splitDefault(meaningOf(key)).text]),
    ),
    `## ${name}`,
    meaning,
    '## What prescale writes on an HPA',
    table(
      ['Annotation', 'Meaning'],
      RECORDS.map((place) => constantRow(find(...place))),
    ),
  );
}
