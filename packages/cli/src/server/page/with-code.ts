import { type Content, html } from '../../report/html.js';

/** Our own advice, with what is between backticks as code. */
export const withCode = (text: string): Content =>
  text.split('`').map((part, i) => (i % 2 === 0 ? part : html`<code>${part}</code>`));
