import { relative } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../workspace.mjs';
import { isPrivate, statementOf, walk } from './surface.mjs';

const fileOf = (node) => relative(ROOT, node.getSourceFile().fileName);
const hasComment = (node) => ts.getJSDocCommentsAndTags(node).some(({ comment }) => comment);
const isField = (node) => (ts.isTypeElement(node) || ts.isClassElement(node)) && node.name && !isPrivate(node);
const isTag = ({ type }) => type && ts.isLiteralTypeNode(type);

/** The comment of something around a field describes it if it names it: in backticks, or with `@param`. */
function isDescribedAbove(field) {
  const mention = new RegExp(`\`${field.name.getText()}(\\(\\))?\`|@param \\w+\\.${field.name.getText()}\\b`);
  const describes = (node) => ts.getJSDocCommentsAndTags(node).some((doc) => mention.test(doc.getText()));
  return ts.findAncestor(field.parent, describes) !== undefined;
}

/** A field that narrows or implements another shows that one's comment in an editor. */
const inheritsComment = (field, checker) =>
  checker.getSymbolAtLocation(field.name)?.getDocumentationComment(checker).length;

/** The fields of a constant are data, and those in `Extract<T, { type: 'x' }>` or `T extends { a: 1 }` are a pattern. */
const isDataOrPattern = (node) =>
  ts.isVariableDeclaration(node) ||
  ts.isTypeParameterDeclaration(node) ||
  (node.parent && ts.isConditionalTypeNode(node.parent) && node.parent.extendsType === node) ||
  (ts.isTypeReferenceNode(node) && /^(Extract|Exclude)$/.test(node.typeName.getText()));

function undescribedFields({ name, symbol }, checker) {
  const faults = [];
  for (const declaration of symbol.declarations ?? []) {
    const fields = new Set();
    walk(declaration, (node) => {
      if (!isField(node) || isTag(node) || ts.findAncestor(node, isDataOrPattern)) return;
      if (!hasComment(node) && !isDescribedAbove(node) && !inheritsComment(node, checker))
        fields.add(node.name.getText());
    });
    if (fields.size > 0) faults.push(`${fileOf(declaration)}: no doc comment on ${name}'s ${[...fields].join(', ')}`);
  }
  return faults;
}

function undescribed({ name, symbol: { declarations } }) {
  if (!declarations) return [`${name} is exported, and declared nowhere`];
  return declarations.some((node) => hasComment(node) || hasComment(statementOf(node)))
    ? []
    : [`${fileOf(declarations[0])}: no doc comment on ${name}`];
}

/**
 * A user has no need to name what a public type is only built from: a base, a member of an intersection, what `Pick`
 * or `Omit` takes fields from, or the constant behind a `typeof`. The public type is its name.
 */
function isIngredient({ node }) {
  let type = node.parent;
  if (ts.isTypeQueryNode(type)) return true;
  while (ts.isTypeReferenceNode(type.parent) || ts.isExpressionWithTypeArguments(type.parent)) {
    const wrapper = (type.parent.typeName ?? type.parent.expression).getText();
    if (!/^(Pick|Omit|Partial|Required|Readonly)$/.test(wrapper)) return false;
    type = type.parent;
  }
  while (ts.isIntersectionTypeNode(type.parent) || ts.isParenthesizedTypeNode(type.parent)) type = type.parent;
  return ts.isHeritageClause(type.parent) || ts.isTypeAliasDeclaration(type.parent);
}

/** Nor does a user meet the generic aliases that a conditional type calls: the compiler shows only the result. */
const isCalculation = ({ declarations }, { node }) =>
  declarations.every((one) => ts.isTypeAliasDeclaration(one) && one.typeParameters) &&
  ts.findAncestor(node, ts.isConditionalTypeNode) !== undefined;

function unexported({ name, symbol, uses }) {
  const met = uses.filter((use) => !isIngredient(use) && !isCalculation(symbol, use));
  const owners = new Set(met.map(({ owner }) => owner.name));
  if (owners.size === 0) return [];
  return [`${fileOf(symbol.declarations[0])}: no entry exports ${name}, which is named by ${[...owners].join(', ')}`];
}

/** What keeps a user from understanding or naming a part of one entry, a line for each. */
export function faultsOf({ exported, hidden }, checker) {
  return [
    ...exported.flatMap(undescribed),
    ...[...exported, ...hidden].flatMap((item) => undescribedFields(item, checker)),
    ...hidden.flatMap(unexported),
  ];
}
