import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { PAGES, proseOf, ROOT } from './manual.fixture.js';

const linksOn = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    path: path ? join(dirname(page), path) : page,
    anchor,
  }));

/** As GitHub makes them. */
const anchorsOn = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const leadsSomewhere = ({ path, anchor }) =>
  existsSync(join(ROOT, path)) && (!anchor || anchorsOn(path).includes(anchor));

it.each(PAGES)('every link on %s leads somewhere', (page) => {
  expect(linksOn(page).filter((link) => !leadsSomewhere(link))).toEqual([]);
});

it('the README links every page', () => {
  const linked = ['README.md', ...linksOn('README.md').map(({ path }) => path)];
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([]);
});
