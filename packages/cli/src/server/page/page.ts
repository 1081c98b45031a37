import { createHash } from 'node:crypto';
import { type Content, Html, html } from '../../report/html.js';
import { wallClockIn } from '../../report/words.js';
import type { Standing } from '../../status/standing.js';
import { verdictOf } from '../../status/verdict.js';
import { countInWords, reasonInWords } from '../../status/words.js';
import { figure, plural } from '../../text/format.js';
import type { Days } from '../days.js';
import { card } from './card.js';
import styles from './page.css?bundled';
import { summary } from './summary.js';

/** Charts are what costs, here and in the browser, so a request draws no more than this many. */
const CARDS_A_PAGE = 20;
const UTC = wallClockIn('UTC');

/** The page has no script, and may load nothing. The image is its empty icon. */
export const POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${createHash('sha256').update(styles).digest('base64')}'`,
  'img-src data:',
  "base-uri 'none'",
  "form-action 'self'",
].join('; ');

/** What the page shows. Its text has been through `concealIn`. */
export interface Subject {
  readonly workloads: readonly Standing[];
  readonly pools: readonly Standing[];
  readonly days: Pick<Days, 'of'>;
  readonly now: number;
  /** Why the last reload was refused, if it was. */
  readonly error?: string;
}

/** The server's `/`. The query may have `find`, a part of a name or of a verdict, and `page`. */
export function renderPage({ workloads, pools, days, now, error }: Subject, query: URLSearchParams): string {
  const find = query.get('find')?.trim() ?? '';
  const found = workloads.filter((one) => matches(one, find.toLowerCase())).sort(byWeight);
  const pages = Math.max(1, Math.ceil(found.length / CARDS_A_PAGE));
  const page = Math.min(pages, Math.max(1, Math.floor(Number(query.get('page'))) || 1));
  const shown = found.slice((page - 1) * CARDS_A_PAGE, page * CARDS_A_PAGE);
  const isListed = find !== '' || workloads.length > CARDS_A_PAGE;

  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>prescale status</title>
        <link rel="icon" href="data:," />
        ${new Html(`<style>${styles}</style>`)}
      </head>
      <body>
        <main>
          <p class="aside">prescale, ${UTC.moment(now - (now % 60_000))} UTC</p>
          ${error !== undefined && html`<p class="card refused">The configuration file was refused, in whole or in part, so the last good settings run. ${error}</p>`}
          ${page === 1 && !find ? summary(workloads) : html`<h1><a href="?">All workloads</a></h1>`}
          ${isListed && search(find, found.length)}
          ${shown.map((one) => card(one, days.of(one.name), workloads.length === 1 && !find))}
          ${pages > 1 && pager(find, page, pages)}${page === 1 && !find && poolList(pools)}
          <p class="aside">
            This page only reads. The same is in <a href="status">status</a> and <a href="metrics">metrics</a>.
          </p>
        </main>
      </body>
    </html>`.markup;
}

function matches(standing: Standing, find: string): boolean {
  if (standing.name.toLowerCase().includes(find)) return true;
  const { title, advice } = verdictOf(standing);
  // The summary links each piece of advice to its workloads.
  return standing.owned && (title.toLowerCase().includes(find) || advice.toLowerCase() === find);
}

/** This copy's come first, and the largest of those. */
const weightOf = ({ owned, capacity }: Standing): number => (owned ? (capacity?.desired ?? 0) : -1);
const byWeight = (a: Standing, b: Standing): number => weightOf(b) - weightOf(a);

function search(find: string, count: number): Html {
  return html`<form class="toolbar" role="search">
    <span>${plural(count, 'workload')}, the largest first</span>
    <span class="find">
      <input type="search" name="find" value="${find}" aria-label="Name or verdict" placeholder="Name or verdict" />
      <button>Find</button>
    </span>
  </form>`;
}

function pager(find: string, page: number, pages: number): Html {
  const link = (to: number, label: string): Html =>
    to < 1 || to > pages
      ? html`<span></span>`
      : html`<a href="?${String(new URLSearchParams({ ...(find && { find }), page: `${to}` }))}">${label}</a>`;
  return html`<nav class="toolbar">
    ${link(page - 1, 'Previous')}<span>Page ${figure(page)} of ${figure(pages)}</span>${link(page + 1, 'Next')}
  </nav>`;
}

function poolList(pools: readonly Standing[]): Content {
  const rows = pools.map((pool) => {
    const state = pool.owned
      ? `${pool.mode}; nodes: ${countInWords(pool)}; ${reasonInWords(pool)}`
      : 'another copy runs it';
    return html`<div>
      <dt>${pool.name}</dt>
      <dd>${state}</dd>
    </div>`;
  });
  return (
    rows.length > 0 &&
    html`<div class="card">
      <h2>Pools of nodes</h2>
      <dl>${rows}</dl>
    </div>`
  );
}
