import { relative } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../workspace.mjs';
import { walk } from './surface.mjs';

const alternativesOf = (type) => (type.isUnion() ? type.types : [type]);
const propertyOf = (node, key) => node.properties.find(({ name }) => name?.text === key);

/**
 * `Notice` takes any code, for the sake of plugins. Ours are held to the catalogues here, by the types that the
 * compiler finds for the `code` and `level` of each object that has both. Gives a line for each fault.
 */
export function faultsOfNotices(entries, { checker, files }, errorCode) {
  const faults = [];
  const unused = new Set(entries);

  /** A type that is worked out from a catalogue stands for all of its codes, so only a code that is spelt out counts. */
  function markUsed(node) {
    if (ts.isLiteralTypeNode(node.parent) || node.parent.name === node) return;
    const text = ts.isTemplateTail(node) ? `NAME${node.text}` : node.text;
    for (const entry of unused) if (entry.name === text) unused.delete(entry);
  }

  function check(node) {
    const [code, level] = [propertyOf(node, 'code'), propertyOf(node, 'level')];
    // One that has its `time` is an event on its way out, made of a notice that has been checked.
    if (!code || !level || propertyOf(node, 'time')) return;
    const typesOf = ({ initializer, name }) => alternativesOf(checker.getTypeAtLocation(initializer ?? name));
    const levels = typesOf(level).map(({ value }) => value);
    const file = node.getSourceFile();
    const place = `${relative(ROOT, file.fileName)}:${file.getLineAndCharacterOfPosition(code.getStart()).line + 1}`;
    for (const type of typesOf(code).filter((one) => !checker.isTypeAssignableTo(one, errorCode))) {
      const name = checker.typeToString(type);
      const listed = entries.filter((entry) => checker.isTypeAssignableTo(type, entry.type));
      if (listed.length === 0) faults.push(`${place}: no codes.ts has the code ${name}`);
      else if (!listed.some((entry) => entry.levels.some((one) => levels.includes(one))))
        faults.push(`${place}: codes.ts does not give ${name} the level ${levels.join(' or ')}`);
    }
  }

  for (const file of files) {
    walk(file, (node) => {
      if (ts.isObjectLiteralExpression(node)) check(node);
      else if (ts.isStringLiteral(node) || ts.isTemplateTail(node)) markUsed(node);
    });
  }
  return [
    ...faults,
    ...[...unused].map(({ name }) => `codes.ts: nothing emits ${name}`),
    ...entries.filter(({ meaning }) => !meaning).map(({ name }) => `codes.ts: no doc comment on ${name}`),
  ];
}
