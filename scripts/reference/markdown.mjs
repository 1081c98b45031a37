export const code = (text) => (String(text).includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``);
export const codes = (texts) => texts.map(code).join(', ');
export const fence = (language, text) => `\`\`\`${language}\n${text.trimEnd()}\n\`\`\``;
export const link = (text, target) => `[${text}](${target})`;

/** Paragraphs, lists and tables, leaving out what is absent. */
export const blocks = (...parts) => parts.flat(Infinity).filter(Boolean).join('\n\n');

/** Help texts and descriptions are written with no full stop, and a flag's with no capital. */
export const sentence = (text) => text && text.replace(/(?<![.:?!]|```)$/, '.');
export const capitalized = (text) => text.replace(/^[a-z](?=[a-z'-]*(?: |$))/, (first) => first.toUpperCase());

/** Plain text, with what Markdown would swallow escaped. What is in backticks stays as it is. */
export const escaped = (text) => text.replace(/(`+).*?\1|[<*]/gs, (found, isCode) => (isCode ? found : `\\${found}`));

/** An item of a list: a head on its own line, any number of paragraphs, and the items within it. */
export function item(head, text, within = []) {
  const body = [text ? `${head}\\\n${text}` : head, ...within].join('\n');
  return `- ${body.replace(/\n(?=.)/g, '\n  ')}`;
}

export function table(head, rows) {
  const cell = (text) =>
    text
      .replaceAll('|', '\\|')
      .replace(/\n(\n|(?=- ))/g, '<br>')
      .replace(/\n */g, ' ');
  return [head, head.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n');
}

/** Gives the anchor of each heading of a page in turn, as GitHub makes them: a repeated one gets a number. */
export function createAnchors() {
  const counts = new Map();
  return (heading) => {
    const slug = heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
    const count = counts.get(slug) ?? 0;
    counts.set(slug, count + 1);
    return count === 0 ? slug : `${slug}-${count}`;
  };
}

export const anchorOf = (heading) => createAnchors()(heading);

/** A line of links to these headings of the same page. */
export const contents = (headings) => headings.map((one) => link(one, `#${anchorOf(one)}`)).join(' · ');
