/** Markup that is safe to put in the page as it is. Every string is taken for text. */
export class Html {
  constructor(readonly markup: string) {}
}

/** What a template may hold. `false` and `undefined` are nothing, so that a part can be conditional. */
export type Content = Html | string | number | false | undefined | readonly Content[];

/** Makes markup, escaping every value but markup itself. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, index) => part.replace(/\n\s+/g, '\n') + markupOf(values[index])).join(''));
}

function markupOf(content: Content): string {
  if (content === false || content === undefined) return '';
  if (content instanceof Html) return content.markup;
  if (typeof content === 'object') return content.map(markupOf).join('');
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Data for the page's script. With no `<` in it, nothing can end the element. */
export function jsonElement(id: string, data: unknown): Html {
  const json = JSON.stringify(data).replaceAll('<', '\\u003c');
  return new Html(`<script type="application/json" id="${id}">${json}</script>`);
}
