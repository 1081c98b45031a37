import { basename } from 'node:path';
import ts from 'typescript';
import { blocks, code, fence, link } from './markdown.mjs';
import { statementOf } from './surface.mjs';

const TAGS = {
  example: (text) => (text.includes('```') ? text : fence('ts', text)),
  param: (text) => text.replace(/^(\S+) (?:- )?/, (_, name) => `${code(name)}: `),
  returns: (text) => `Returns ${text}`,
  // Pages at the top of docs/reference may name a page of the manual by its path from the root.
  see: (text) => `See ${text.startsWith('docs/') ? link(basename(text, '.md'), text.replace('docs', '..')) : text}.`,
};

/** The last doc comment in `trivia`, whole, as Markdown. Its imports are those of someone who installed `prescale`. */
function toMarkdown(trivia) {
  const inside = [...trivia.matchAll(/\/\*\*(.*?)\*\//gs)].at(-1)?.[1] ?? '';
  const [text, ...tags] = inside
    .replace(/^[ \t]*\* ?/gm, '')
    .replaceAll('@prescale/', 'prescale/')
    .replace(/\{@link ([^}]+)\}/g, (_, name) => code(name))
    // A heading would take an anchor from the page's own.
    .replace(/^```.*?^```|^#+ ([^\n]+)/gms, (found, heading) => (heading ? `**${heading}**` : found))
    .split(/^ ?@(?=[a-z]+\s)/m);
  const rendered = tags.map((tag) => {
    const [, name, rest] = /^(\w+)\s*(.*?)\s*$/s.exec(tag);
    return TAGS[name]?.(rest) ?? `**${name}** ${rest}`;
  });
  return blocks(text.trim(), rendered);
}

/** The doc comment of a declaration, a member, or one alternative of a union. */
export function commentOf(node) {
  const { parent } = node;
  const start = ts.isUnionTypeNode(parent)
    ? (parent.types[parent.types.indexOf(node) - 1]?.end ?? parent.pos)
    : statementOf(node).pos;
  return toMarkdown(node.getSourceFile().text.slice(start, statementOf(node).getStart()));
}

export const commentOfSymbol = (symbol) => symbol?.declarations?.map(commentOf).find(Boolean) ?? '';

export const firstParagraph = (text) => text.split('\n\n')[0].replaceAll('\n', ' ');
export const firstSentence = (text) => firstParagraph(text).split(/(?<=\.) (?=[A-Z`])/)[0];

/** Takes the sentence "Default: x" or "Default x" out of a text, and gives both. */
export function splitDefault(text) {
  const found = /(?:^|(?<=\.)\s+)Default:?\s(?!elsewhere)(.+?)(?:\.(?=\s|$)|$)/s.exec(text);
  if (!found) return { text };
  return { text: text.replace(found[0], '').trim(), byDefault: found[1].replace(/\s+/g, ' ') };
}
