import ts from 'typescript';
import { commentOf, commentOfSymbol, firstSentence } from './comments.mjs';
import { anchorOf, blocks, code, codes, createAnchors, fence, item, link, table } from './markdown.mjs';
import { headOf, lineOf, signatureOf } from './signatures.mjs';
import { isPrivate, walk } from './surface.mjs';

const { Class, Function, Value } = ts.SymbolFlags;
const isCalled = ({ symbol, isFactory }) => isFactory || symbol.flags & (Function | Class);

/** Gives each name of each entry its section and its anchor. `modules` tell which have a schema. */
export function layOutApi(entries, surfaces, modules) {
  return entries.map(({ name: entry }, index) => {
    const file = `api/${entry.replaceAll('/', '-')}.md`;
    const exported = surfaces[index].exported.map((one) => ({ ...one, isFactory: !!modules[index][one.name]?.schema }));
    const values = exported.filter(({ symbol }) => symbol.flags & Value);
    const anchor = createAnchors();
    const sections = Object.entries({
      'Functions and classes': values.filter(isCalled),
      Constants: values.filter((one) => !isCalled(one)),
      Types: exported.filter((one) => !values.includes(one)),
      'Part of the above, and not exported': surfaces[index].hidden,
    })
      .filter(([, names]) => names.length > 0)
      .map(([heading, names]) => ({
        heading,
        anchor: anchor(heading),
        names: names.map((one) => ({ ...one, entry, file, anchor: anchor(one.name) })),
      }));
    return { entry, file, sections, names: sections.flatMap(({ names }) => names) };
  });
}

/** The outermost members, and alternatives of a union, that have a comment or hold one that has. */
function describedWithin(node) {
  const found = [];
  ts.forEachChild(node, (child) => {
    const isAlternative = ts.isUnionTypeNode(node) && commentOf(child);
    const isMember = ts.isTypeElement(child) && (commentOf(child) || describedWithin(child).length > 0);
    found.push(...(isAlternative || isMember ? [child] : describedWithin(child)));
  });
  return found;
}

/** The page of one entry. */
export async function apiPage(page, pages, checker, sources) {
  const everywhere = [page, ...pages].flatMap(({ names }) => names);
  function linkTo(symbol) {
    const target = symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    const found = everywhere.find((one) => one.symbol === target);
    const file = found?.file === page.file ? '' : found?.file.replace('api/', '');
    return found && link(code(found.name), `${file}#${found.anchor}`);
  }

  function memberItem(node) {
    // A member that narrows or implements another has that one's comment.
    const inherited = () => node.name && checker.getSymbolAtLocation(node.name)?.getDocumentationComment(checker);
    const comment = commentOf(node) || ts.displayPartsToString(inherited());
    return item(code(lineOf(node)), comment, describedWithin(node).map(memberItem));
  }

  /** The names of what it inherits, by where they are described. */
  function inheritedBy(node) {
    const byOwner = new Map();
    for (const { name, declarations } of checker.getTypeAtLocation(node).getProperties()) {
      const { parent } = declarations?.[0] ?? {};
      const owner = parent?.name && parent !== node && linkTo(checker.getSymbolAtLocation(parent.name));
      if (owner) byOwner.set(owner, [...(byOwner.get(owner) ?? []), name]);
    }
    return [...byOwner].map(([owner, names]) => `- From ${owner}: ${codes(names)}`);
  }

  /** Declarations lose the comments of a union's alternatives, so an alias is read as it is written. */
  const asWritten = (node) =>
    sources.program
      .getSourceFile(node.getSourceFile().fileName)
      .locals.get(node.name.text)
      .declarations.find(ts.isTypeAliasDeclaration);

  async function describe(node) {
    if (!ts.isInterfaceDeclaration(node) && !ts.isClassDeclaration(node)) {
      const members = describedWithin(ts.isTypeAliasDeclaration(node) ? asWritten(node) : node);
      return [fence('ts', await signatureOf(node)), commentOf(node), members.map(memberItem).join('\n')];
    }
    const head = headOf(node);
    const members = node.members.filter((member) => !isPrivate(member)).map(memberItem);
    const isPlain = head === `interface ${node.name.text}`;
    return [!isPlain && fence('ts', head), commentOf(node), [...members, ...inheritedBy(node)].join('\n')];
  }

  async function section({ name, symbol, isFactory }) {
    const declarations = symbol.declarations.filter((node) => !ts.isModuleDeclaration(node));
    const named = new Set();
    for (const declaration of declarations)
      walk(declaration, (node) => named.add(ts.isIdentifier(node) && linkTo(checker.getSymbolAtLocation(node))));
    const others = [...named].filter((one) => one && one !== linkTo(symbol));
    const options = isFactory ? [link('its options', `../options.md#${anchorOf(name)}`)] : [];
    return [
      `### ${code(name)}`,
      name !== symbol.name && `It is declared as ${code(symbol.name)}.`,
      await Promise.all(declarations.map(describe)),
      options.length + others.length > 0 && `See ${[...options, ...others].join(', ')}.`,
    ];
  }

  const [{ names: first }, ...rest] = page.sections;
  const linkOf = ({ name, anchor }) => link(code(name), `#${anchor}`);
  return blocks(
    `# prescale/${page.entry}`,
    table(
      ['Name', 'What it is for'],
      first.map((one) => [linkOf(one), firstSentence(commentOfSymbol(one.symbol))]),
    ),
    rest.map(({ heading, names }) => `**${heading}:** ${names.map(linkOf).join(', ')}`),
    await Promise.all(
      page.sections.map(async ({ heading, names }) => [`## ${heading}`, await Promise.all(names.map(section))]),
    ),
  );
}
