import { type Content, type Html, html } from './html.js';

/** A table that scrolls sideways on a narrow screen, by the keyboard too. `head` is the cells of its first row. */
export function scrollingTable(head: Content, rows: Content, kind?: 'runs'): Html {
  return html`<div class="scrolls" tabindex="0">
    <table class="${kind}">
      <thead>
        <tr>
          ${head}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
}
