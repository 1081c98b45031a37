import { format, resolveConfig } from 'prettier';
import ts from 'typescript';
import { isPrivate, statementOf } from './surface.mjs';

const printer = ts.createPrinter({ removeComments: true });

function withoutPrivate(node) {
  if (!ts.isClassDeclaration(node)) return node;
  const { modifiers, name, typeParameters, heritageClauses, members } = node;
  const kept = members.filter((member) => !isPrivate(member));
  return ts.factory.updateClassDeclaration(node, modifiers, name, typeParameters, heritageClauses, kept);
}

/** With no comments and no paths, so that neither better words nor a moved file changes the report. */
function print({ name, symbol }) {
  const declarations = (symbol.declarations ?? []).map((node) =>
    printer
      .printNode(ts.EmitHint.Unspecified, withoutPrivate(statementOf(node)), node.getSourceFile())
      .replace(/^(export )?(declare )?/, '')
      .replaceAll(/import\("[^"]*"\)\./g, ''),
  );
  return [...(name === symbol.name ? [] : [`// Exported as ${name}`]), ...declarations].join('\n');
}

const block = (items) => ['```ts', items.map(print).join('\n\n'), '```'].join('\n');

/** The report of one entry, as the Markdown to keep at `path`. */
export async function reportOn(entry, { exported, hidden }, path) {
  const parts = [`# @prescale/${entry}`, 'Written by `npm run api`.', block(exported)];
  if (hidden.length > 0) parts.push('## Part of the above, and not exported', block(hidden));
  return format(parts.join('\n\n'), { ...(await resolveConfig(path)), filepath: path });
}
