import { createHash } from 'node:crypto';
import script from './browser/main.ts?bundled';
import { HATCHING } from './charts/marks.js';
import { type Content, Html, html } from './html.js';
import styles from './styles/report.css?bundled';

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** One HTML page that asks nothing of the network. */
export function page(label: string, content: Content): string {
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(styles)}`,
    // For the empty icon, without which a browser asks a server for one.
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>prescale backtest: ${label}</title>
        <link rel="icon" href="data:," />
        ${new Html(`<style>${styles}</style>`)}
      </head>
      <body>
        ${HATCHING}
        <main>${content}</main>
        ${new Html(`<script>${script}</script>`)}
      </body>
    </html> `.markup;
}
