import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { createAnchors } from '../../scripts/reference/markdown.mjs';
import { PAGES, proseOf, ROOT } from './manual.fixture.js';

const linksOn = (page) =>
  [
    ...proseOf(page)
      .replace(/(`+).*?\1/g, '')
      .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
  ].map(([, path, anchor]) => ({ path: path ? join(dirname(page), path) : page, anchor }));

const anchors = new Map();
function anchorsOn(page) {
  if (!anchors.has(page)) anchors.set(page, (proseOf(page).match(/(?<=^#+ ).*/gm) ?? []).map(createAnchors()));
  return anchors.get(page);
}

const leadsSomewhere = ({ path, anchor }) =>
  existsSync(join(ROOT, path)) && (!anchor || anchorsOn(path).includes(anchor));

it.each(PAGES)('every link on %s leads somewhere', (page) => {
  expect(linksOn(page).filter((link) => !leadsSomewhere(link))).toEqual([]);
});

it("the README links every page, or the reference's first page does", () => {
  const linked = ['README.md', 'docs/reference/README.md'].flatMap((index) =>
    linksOn(index)
      .map(({ path }) => path)
      .filter((path) => path.startsWith(index.replace('README.md', ''))),
  );
  expect(PAGES.filter((page) => page !== 'README.md' && !linked.includes(page))).toEqual([]);
});
