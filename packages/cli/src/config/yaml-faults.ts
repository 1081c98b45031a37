import { type Document, type ErrorCode, isNode, isScalar, visit } from 'yaml';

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

/** The first fault in a document, in words that never quote it. */
export function findFault(document: Document, text: string): Fault | undefined {
  // A warning too means that the parser has guessed.
  const [error] = [...document.errors, ...document.warnings];
  if (!error) return findSlip(document);
  // Text that is copied from a web page has these, and nobody can see them.
  const offset = text.search(/(?<=^ *|[:-])\u00A0/m);
  if (offset !== -1) return { offset, problem: 'there is a no-break space here. Type a plain space' };
  const line = text.slice(text.lastIndexOf('\n', error.pos[0] - 1) + 1).split('\n', 1)[0]!;
  if (/[{[][^'"]*\$\{/.test(line)) {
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
function findSlip(document: Document): Fault | undefined {
  let fault: Fault | undefined;
  const anchors = new Set<string | undefined>();
  const found = (node: unknown, problem: string): symbol => {
    fault = { offset: (isNode(node) && node.range?.[0]) || 0, problem };
    return visit.BREAK;
  };
  visit(document, {
    Alias: (_, alias) =>
      anchors.has(alias.source) ? undefined : found(alias, `a value starts with *, and names no anchor. ${QUOTE_IT}`),
    // `{ token:abc }` and `{ token: a,bc }` both make a key of a secret, which the checker would then name.
    Pair: (_, { key, value }) =>
      value === null ? found(key, `a key has no value. Put a space after each colon. ${QUOTE_IT}`) : undefined,
    Value(_, node) {
      anchors.add(node.anchor);
      const isGarbled = isScalar(node) && String(node.value).includes('\uFFFD');
      return isGarbled ? found(node, 'this is not UTF-8. Save the file as UTF-8') : undefined;
    },
  });
  return fault;
}
