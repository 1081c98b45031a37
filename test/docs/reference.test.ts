import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { PAGES, read, ROOT } from './manual.fixture.js';

const names = (text, name) => text.includes(`\`${name}\``);
const matches = (text, pattern) => [...new Set([...text.matchAll(pattern)].map(([, found]) => found))];

function sourceOf(...packages) {
  const folders = packages.map((name) => `packages/${name}/src`);
  return folders
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => `${folder}/${file}`))
    .filter((file) => file.endsWith('.ts') && !/\.(test|fixture)\.ts$|\/testing\//.test(file))
    .map(read)
    .join('\n');
}

/** A code is written as a notice's field, or given to a function that makes a notice. */
const CODE =
  /(?:\bcode: |\b(?:failed|unread): (?='\w+-)|\b\w*(?:[fF]ailure|[wW]arn(?:ing)?)\(\s*(?:frame, )?)'([a-z][a-z-]+)'/g;

describe('the page of codes', () => {
  const page = read('docs/codes.md');
  const [events, errors] = [page.split('### Backends and sources')[0], page.split('## Errors')[1]];
  const listedIn = (text) => matches(text.replace(/(?<=^\|[^|]*)\|.*/gm, ''), /(?<=^\|.*)`([a-z-]+)`/gm);
  const errorCodes = matches(read('packages/core/src/errors.ts'), /^ {2}\| '([a-z-]+)'/gm);

  it('has each error code', () => {
    expect(listedIn(errors).sort()).toEqual(errorCodes.toSorted());
  });

  it('has each event of core and the command line, and no other', () => {
    const emitted = matches(sourceOf('core', 'cli'), CODE).filter((code) => !errorCodes.includes(code));
    expect(listedIn(events).sort()).toEqual(emitted.sort());
  });

  it("leaves each of the backends' events to a page that has it", () => {
    const manual = PAGES.map(read).join('\n');
    const emitted = matches(sourceOf('backends'), CODE);
    expect(emitted.length).toBeGreaterThan(20);
    expect(emitted.filter((code) => !names(manual, code))).toEqual([]);
  });
});

const entries = Object.keys(JSON.parse(read('package.json')).exports).filter((entry) => !entry.endsWith('.json'));
const modules = await Promise.all(
  entries.map((entry) => import(join(ROOT, entry.replace(/^\.\/(\w+)/, 'packages/$1/src'), 'index.ts'))),
);
const factories = modules.flatMap(Object.entries).filter(([, value]) => value?.schema?.properties);

it.each(factories)('each option of %s is on the page that the index gives for it', (name, { schema }) => {
  const index = read('docs/options.md');
  const row = index
    .split('## Everything else')[1]
    .split('\n')
    .find((line) => names(line, name));
  const page = row ? read(`docs/${/\]\(([\w-]+\.md)/.exec(row)[1]}`) : index;
  expect(Object.keys(schema.properties).filter((option) => !names(page, option))).toEqual([]);
});

it('names every function and constant that is exported', () => {
  const manual = PAGES.map(read).join('\n');
  expect(modules.flatMap(Object.keys).filter((name) => !new RegExp(`\\b${name}\\b`).test(manual))).toEqual([]);
});
