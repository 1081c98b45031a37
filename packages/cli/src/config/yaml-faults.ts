import { CST, type Document, type ErrorCode, isMap, isNode, isScalar, Lexer, visit } from 'yaml';
import { figure } from '../text/format.js';

/** What is wrong with a YAML file, and at which character. */
interface Fault {
  readonly offset: number;
  readonly problem: string;
}

const QUOTE_IT = 'Put text in quotes if it holds punctuation';

// The parser's own messages quote the source, which may be a secret.
const PROBLEMS: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: 'a backslash between double quotes must start an escape. Use single quotes',
  BAD_INDENT: 'the indentation is uneven, or a bracket before this is not closed',
  BLOCK_AS_IMPLICIT_KEY: `a key is indented too far, or a value holds a colon. ${QUOTE_IT}`,
  DUPLICATE_KEY: 'a key is given twice. Keep one',
  MISSING_CHAR: 'a closing quote or bracket, a comma, a colon or a dash is missing here or before',
  MULTIPLE_DOCS: 'a second document starts here. Put all the workloads in one list',
  NON_STRING_KEY: `a key must be plain text. ${QUOTE_IT}`,
  TAB_AS_INDENT: 'a tab is used as indentation. Use spaces',
  TAG_RESOLVE_FAILED: `a value starts with !, which marks a tag. ${QUOTE_IT}`,
};

/** Each is far beyond any configuration. Past them, the parser's time grows faster than the file. */
const MOST = { depth: 100, marks: 20_000, expanded: 50_000_000 };

/** What makes a text too costly to parse, found in one pass over its tokens. */
export function findExcess(text: string): Fault | undefined {
  let [offset, brackets, onLine, marks] = [0, 0, 0, 0];
  for (const token of new Lexer().lex(text)) {
    const type = CST.tokenType(token);
    if (type === 'flow-seq-start' || type === 'flow-map-start') brackets++;
    else if (type === 'flow-seq-end' || type === 'flow-map-end') brackets--;
    else if (type === 'newline') onLine = 0;
    else if (type === 'alias' || type === 'anchor') marks++;
    else if (brackets === 0 && (type === 'seq-item-ind' || type === 'explicit-key-ind' || type === 'map-value-ind'))
      onLine++;
    if (brackets < -MOST.depth) return { offset, problem: 'brackets are closed that were never opened' };
    if (brackets + onLine > MOST.depth) return { offset, problem: `it nests over ${MOST.depth} levels deep` };
    if (marks > MOST.marks) return { offset, problem: `it has over ${figure(MOST.marks)} anchors and aliases` };
    // The lexer's marks are not in the text.
    if (type !== 'scalar' && type !== 'doc-mode' && type !== 'flow-error-end') offset += token.length;
  }
  return undefined;
}

/** The first fault in a document, in words that never quote it. */
export function findFault(document: Document, text: string): Fault | undefined {
  // A warning too means that the parser has guessed.
  const [error] = [...document.errors, ...document.warnings];
  if (!error) return findSlip(document, text.length);
  // Text that is copied from a web page has these, and nobody can see them.
  const offset = text.search(/\u00A0(?<=(^ *|[:-]).)/m);
  if (offset !== -1) return { offset, problem: 'there is a no-break space here. Type a plain space' };
  const line = text.slice(text.lastIndexOf('\n', error.pos[0] - 1) + 1).split('\n', 1)[0]!;
  if (line.split(/['"]/).some((part) => /^[^{[]*[{[].*\$\{/.test(part))) {
    return { offset: error.pos[0], problem: "between { } or [ ], a value with ${NAME} needs quotes: '${NAME}'" };
  }
  const problem = PROBLEMS[error.code] ?? `this is not valid YAML. Write key: value, indented evenly. ${QUOTE_IT}`;
  return { offset: startOfQuote(document, error.pos[0]), problem };
}

// An open quote is noticed only where its text ends, which may be the end of the file.
function startOfQuote(document: Document, offset: number): number {
  let start = offset;
  visit(document, {
    Scalar(_, { type, range }) {
      if (type?.startsWith('QUOTE') && range && range[0] <= offset && offset <= range[1]) start = range[0];
    },
  });
  return start;
}

/** What the parser lets by, though it cannot be what was meant. */
function findSlip(document: Document, size: number): Fault | undefined {
  let fault: Fault | undefined;
  const anchors = new Map<string | undefined, number>();
  let expanded = 0;
  const found = (node: unknown, problem: string): symbol => {
    fault = { offset: (isNode(node) && node.range?.[0]) || 0, problem };
    return visit.BREAK;
  };
  visit(document, {
    Alias(_, alias, path) {
      if (!anchors.has(alias.source)) return found(alias, `a value starts with *, and names no anchor. ${QUOTE_IT}`);
      // For an alias inside an anchor, the parser searches the whole document.
      expanded += path.some((node) => isNode(node) && node.anchor) ? size : anchors.get(alias.source)!;
      return expanded > MOST.expanded
        ? found(alias, 'its aliases repeat too much. Use fewer, or smaller anchors')
        : undefined;
    },
    // `{ token:abc }` and `{ token: a,bc }` both make a key of a secret, which the checker would then name.
    Pair: (_, { key, value }) =>
      value === null ? found(key, `a key has no value. Put a space after each colon. ${QUOTE_IT}`) : undefined,
    Value(_, node) {
      anchors.set(node.anchor, node.range ? node.range[1] - node.range[0] : 0);
      const keys = new Set<string>();
      const twice =
        isMap(node) && node.items.find(({ key }) => keys.size === keys.add(String(key)).size && String(key) !== '<<');
      if (twice) return found(twice.key, PROBLEMS.DUPLICATE_KEY!);
      const isGarbled = isScalar(node) && String(node.value).includes('\uFFFD');
      return isGarbled ? found(node, 'this is not UTF-8. Save the file as UTF-8') : undefined;
    },
  });
  return fault;
}
