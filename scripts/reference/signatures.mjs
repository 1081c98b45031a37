import { format } from 'prettier';
import ts from 'typescript';
import { statementOf } from './surface.mjs';

const printer = ts.createPrinter({ removeComments: true });

/** That a function takes its parameter apart is its own affair, so the parameter is named for its type. */
function withNamedParameters(root) {
  const rename = (node) => {
    if (!ts.isParameter(node) || ts.isIdentifier(node.name)) return ts.visitEachChild(node, rename, undefined);
    const name = /[A-Z][a-z]+$/.exec(node.type.typeName?.getText() ?? '')?.[0].toLowerCase() ?? 'options';
    const { modifiers, dotDotDotToken, questionToken, type } = node;
    return ts.factory.updateParameterDeclaration(node, modifiers, dotDotDotToken, name, questionToken, type, undefined);
  };
  return rename(root);
}

/** With no comments and no paths. */
const print = (node) =>
  printer
    .printNode(ts.EmitHint.Unspecified, withNamedParameters(node), node.getSourceFile())
    .replace(/^(export )?(declare )?/, '')
    .replaceAll(/import\("[^"]*"\)\./g, '');

/** A member or a type, in one line. */
export const lineOf = (node) => print(node).replace(/\s+/g, ' ').replaceAll('; }', ' }').replace(/;$/, '');

/** A function, constant or alias, laid out for a page. */
export const signatureOf = (node) =>
  format(print(statementOf(node)), {
    parser: 'typescript',
    singleQuote: true,
    printWidth: 100,
    objectWrap: 'collapse',
  });

/** An interface or a class, without its members. */
export function headOf(node) {
  const { name, typeParameters, heritageClauses = [] } = node;
  const parameters = typeParameters ? `<${typeParameters.map(lineOf).join(', ')}>` : '';
  const kind = ts.isClassDeclaration(node) ? 'class' : 'interface';
  return [kind, name.text + parameters, ...heritageClauses.map((one) => lineOf(one).trim())].join(' ');
}
