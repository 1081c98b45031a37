import ts from 'typescript';
import { commentOf, commentOfSymbol } from './comments.mjs';
import { blocks, code, contents, table } from './markdown.mjs';

const CATALOGUES = {
  'core/src/contracts/codes.ts': 'CoreCodes',
  'cli/src/codes.ts': 'CommandCodes',
  'backends/src/shared/codes.ts': 'BackendCodes',
};

const alternativesOf = (node) => (ts.isUnionTypeNode(node) ? node.types : [node]);

/** The codes of one interface. Each has a `type` for the compiler, which may be a pattern, as `NAME-nodes-unread` is. */
export function entriesIn(symbol, checker) {
  return symbol.declarations[0].members.map((member) => {
    const pattern = member.parameters?.[0].type;
    return {
      name: pattern ? `NAME${pattern.templateSpans[0].literal.text}` : member.name.text,
      type: pattern ? checker.getTypeFromTypeNode(pattern) : checker.getStringLiteralType(member.name.text),
      levels: alternativesOf(member.type).map(({ literal }) => literal.text),
      meaning: commentOf(member),
    };
  });
}

/** The groups of event codes. The first paragraph of an interface's comment is its group's title. */
export function readCatalogues({ checker, find }) {
  return Object.entries(CATALOGUES)
    .flatMap(([path, name]) => checker.getDeclaredTypeOfSymbol(find(path, name)).types)
    .map(({ symbol }) => {
      const [title, ...notes] = commentOfSymbol(symbol).split('\n\n');
      return { title, notes, entries: entriesIn(symbol, checker) };
    });
}

export function codesPage(groups, { checker, find }) {
  const decision = checker.getDeclaredTypeOfSymbol(find('core/src/frame/decision.ts', 'Decision'));
  const alternatives = (path, name, nameOf) =>
    find(path, name).declarations[0].type.types.map((one) => [code(nameOf(one).literal.text), commentOf(one)]);
  const row = ({ name, levels, meaning }) => [code(name), levels.join(' or '), meaning];
  return blocks(
    '# Events, decisions and errors',
    'Codes are stable, and messages may change, so match on the code.',
    contents(['Events', 'Decisions', 'Errors']),
    '## Events',
    "The library prints nothing. An event comes on `events$`, with `time`, `level` (`info`, `warning` or `error`), `code`, `message` and `data`. A controller's also has its `workload` or `pool`, and `prescale run` [logs them](command-line.md#run). A plugin's codes are whatever it passes to `emit`.",
    contents(groups.map(({ title }) => title)),
    groups.map(({ title, notes, entries }) => [
      `### ${title}`,
      notes,
      table(['Code', 'Level', 'Meaning'], entries.map(row)),
    ]),
    '## Decisions',
    ['reason', 'limit'].map((key) => [`### ${code(key)}`, commentOfSymbol(decision.getProperty(key))]),
    '### `outcome`',
    table(
      ['Status', 'Meaning'],
      alternatives('core/src/frame/decision.ts', 'Outcome', ({ members }) => members[0].type),
    ),
    '## Errors',
    'Every error is a `PrescaleError`, whose `code` says what to do next. Recognise one with `isPrescaleError(error, code)`, as two copies of core defeat `instanceof`. The loop retries by itself.',
    table(
      ['Code', 'What to do'],
      alternatives('core/src/errors.ts', 'ErrorCode', (one) => one),
    ),
  );
}
