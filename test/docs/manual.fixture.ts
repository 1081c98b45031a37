import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

/** The manual's pages, by their paths from the root. */
export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' }).map((name) => `docs/${name}`),
].filter((page) => page.endsWith('.md'));

const FENCED = /^```(\w*)\n(.*?)^```$/gms;

/** A page without its code blocks. */
export const proseOf = (page: string) => read(page).replace(FENCED, '');

/** Each block in that language. `prints` is the block that follows it after the words "It prints:". */
export function blocksIn(language: string) {
  return PAGES.flatMap((page) => {
    const text = read(page);
    return [...text.matchAll(FENCED)]
      .filter(([, name]) => name === language)
      .map(({ 0: whole, 2: code, index }) => ({
        page,
        place: `${page}:${text.slice(0, index).split('\n').length}`,
        code,
        prints: /^\s+It prints:\s+```text\n(.*?)```/s.exec(text.slice(index + whole.length))?.[1],
      }));
  });
}
