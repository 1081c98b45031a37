import ts from 'typescript';

const isOurs = (node) => !node.getSourceFile().fileName.includes('/node_modules/');
const isTopLevel = (node) => ts.isSourceFile(statementOf(node).parent ?? node) && !ts.isSourceFile(node);
const byName = (a, b) => a.name.localeCompare(b.name, 'en');

/** A constant's declaration is the statement around it. */
export const statementOf = (node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node);

export const isPrivate = (member) =>
  (member.name && ts.isPrivateIdentifier(member.name)) ||
  (ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private) !== 0;

export function walk(node, visit) {
  visit(node);
  ts.forEachChild(node, (child) => void walk(child, visit));
}

/**
 * What each module exports, and the `hidden` declarations that those lead to and no module exports. A hidden one has
 * `uses`: the places that name it.
 */
export function surfacesOf({ checker, modules }) {
  const resolve = (symbol) => (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const exportsOf = (module) =>
    checker.getExportsOfModule(module).map((symbol) => ({ name: symbol.name, symbol: resolve(symbol) }));
  const isPublic = new Set(modules.flatMap(exportsOf).map(({ symbol }) => symbol));

  function hiddenBehind(exported) {
    const hidden = new Map();
    const follow = (owner) => {
      for (const declaration of owner.declarations ?? []) {
        walk(declaration, (node) => {
          const symbol = ts.isIdentifier(node) ? resolve(checker.getSymbolAtLocation(node)) : undefined;
          if (!symbol || symbol === owner || isPublic.has(symbol)) return;
          if (!symbol.declarations?.some((found) => isOurs(found) && isTopLevel(found))) return;
          if (!hidden.has(symbol)) {
            hidden.set(symbol, { name: symbol.name, symbol, uses: [] });
            // A hidden constant is there for its keys or its literals, which its own declaration shows.
            if (!(symbol.flags & ts.SymbolFlags.Variable)) follow(symbol);
          }
          hidden.get(symbol).uses.push({ node, owner });
        });
      }
    };
    for (const { symbol } of exported) follow(symbol);
    return [...hidden.values()].sort(byName);
  }

  return modules
    .map(exportsOf)
    .map((exported) => ({ exported: exported.sort(byName), hidden: hiddenBehind(exported) }));
}
