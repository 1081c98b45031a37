import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import ts from 'typescript';
import { afterAll, expect, it } from 'vitest';
import { entriesIn } from '../../scripts/reference/codes.mjs';
import { commentOfSymbol, splitDefault } from '../../scripts/reference/comments.mjs';
import { faultsOfNotices } from '../../scripts/reference/notices.mjs';
import { createOptionLister } from '../../scripts/reference/schemas.mjs';

const SOURCE = `
export interface Codes {
  /** Fine. */
  'known': 'warning';
  /** Fine. */
  [code: \`\${string}-unread\`]: 'warning';
  /** Never given. */
  'stale': 'info';
}
export type ErrorCode = 'timeout';
declare function emit(notice: { level: 'info' | 'warning' | 'error'; code: string }): void;
declare const [anyText, error]: [string, ErrorCode];
emit({ level: 'warning', code: 'known' });
emit({ level: 'warning', code: \`\${anyText}-unread\` as const });
emit({ level: 'error', code: error });
emit({ level: 'error', code: 'known' });
emit({ level: 'info', code: 'new' });
emit({ level: 'info', code: anyText });

/**
 * First.
 *
 * - One,
 *   continued.
 *
 * @example
 * import { a } from '@prescale/core';
 *   indented();
 */
export interface Options {
  /** Ignored. Default \`5m\`. */
  wait?: string;
  /** Only said here. Default: the host's. */
  zone?: string;
}
`;

const folder = mkdtempSync(join(tmpdir(), 'prescale-reference-'));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, 'index.ts'), SOURCE);
const program = ts.createProgram([join(folder, 'index.ts')], { strict: true, lib: ['lib.es5.d.ts'], types: [] });
const [checker, file] = [program.getTypeChecker(), program.getSourceFile(join(folder, 'index.ts'))];
const symbolOf = (name) => checker.tryGetMemberInModuleExports(name, checker.getSymbolAtLocation(file));
const typeOf = (name) => checker.getDeclaredTypeOfSymbol(symbolOf(name));

it('finds a code that is not listed, one at the wrong level, and one that nothing emits', () => {
  const faults = faultsOfNotices(
    entriesIn(symbolOf('Codes'), checker),
    { checker, files: [file] },
    typeOf('ErrorCode'),
  );
  expect(faults.map((fault) => fault.replace(/.*index.ts:/, ''))).toEqual([
    '16: codes.ts does not give "known" the level error',
    '17: no codes.ts has the code "new"',
    '18: no codes.ts has the code string',
    'codes.ts: nothing emits stale',
  ]);
});

it('shows a doc comment whole, with the imports of the package prescale', () => {
  expect(commentOfSymbol(symbolOf('Options'))).toBe(
    "First.\n\n- One,\n  continued.\n\n```ts\nimport { a } from 'prescale/core';\n  indented();\n```",
  );
});

it.each([
  ['The lead. Default 10m', 'The lead.', '10m'],
  ['A share. Default: 0.7. It may be 1.', 'A share. It may be 1.', '0.7'],
  ['One. Default: a third of\nthe lead.\n\nTwo.', 'One.\n\nTwo.', 'a third of the lead'],
  ["Google's Application Default Credentials", "Google's Application Default Credentials", undefined],
])('takes the default out of %j', (whole, text, byDefault) => {
  expect(splitDefault(whole)).toEqual({ text, byDefault });
});

it('gives the default of an option once, and reports a comment that gives another', () => {
  const faults = [];
  const properties = { wait: { description: 'How long. Default 10m', default: '10m' }, zone: { type: 'string' } };
  expect(createOptionLister(checker, (fault) => faults.push(fault))({ properties }, typeOf('Options'), 'f')).toEqual([
    '- **`wait`** (default: `10m`)\\\n  How long.',
    "- **`zone`** (text; default: the host's)\\\n  Only said here.",
  ]);
  expect(faults).toEqual(["f.wait: the default is said to be `5m`, and the schema's is 10m"]);
});
