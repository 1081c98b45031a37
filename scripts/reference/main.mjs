// Writes docs/reference from the sources, or with --check compares it. Either way it fails on a public name that has no
// doc comment, a type that a user meets and cannot import, an event code that is not listed, and a default told two ways.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { publicEntries, ROOT } from '../workspace.mjs';
import { annotationsPage } from './annotations.mjs';
import { apiPage, layOutApi } from './api.mjs';
import { codesPage, readCatalogues } from './codes.mjs';
import { commandLinePage } from './command-line.mjs';
import { readDeclarations, readSources } from './declarations.mjs';
import { loadDefinitions } from './definitions.mjs';
import { faultsOf } from './faults.mjs';
import { firstPage } from './first-page.mjs';
import { metricsPage } from './metrics.mjs';
import { faultsOfNotices } from './notices.mjs';
import { optionsPage } from './options.mjs';
import { surfacesOf } from './surface.mjs';

const HEADER = '<!-- Written by `npm run reference` from the sources. Edit those, and not this page. -->';
const FOLDER = join(ROOT, 'docs/reference');
const isCheck = process.argv.includes('--check');

const entries = publicEntries();
const paths = entries.map(({ source }) => source);
const definitions = await loadDefinitions(entries);
const sources = readSources([...paths, join(ROOT, 'packages/cli/src/bin.ts')]);
const declarations = readDeclarations(paths, sources);
const surfaces = surfacesOf(declarations);
const apiPages = layOutApi(entries, surfaces, definitions.entries);
const catalogues = readCatalogues(sources);

const events = catalogues.flatMap((group) => group.entries);
const errorCode = sources.checker.getDeclaredTypeOfSymbol(sources.find('core/src/errors.ts', 'ErrorCode'));
const faults = new Set([
  ...surfaces.flatMap((surface) => faultsOf(surface, declarations.checker)).sort(),
  ...faultsOfNotices(events, sources, errorCode),
]);

const pages = new Map([
  ['README.md', firstPage(apiPages)],
  ['options.md', optionsPage(definitions, apiPages, sources, (fault) => faults.add(fault))],
  ['command-line.md', commandLinePage(definitions)],
  ['codes.md', codesPage(catalogues, sources)],
  ['metrics.md', await metricsPage(definitions, sources)],
  ['annotations.md', annotationsPage(definitions, sources)],
]);
for (const page of apiPages) pages.set(page.file, await apiPage(page, apiPages, declarations.checker, sources));

mkdirSync(join(FOLDER, 'api'), { recursive: true });
const present = readdirSync(FOLDER, { recursive: true }).map((file) => file.replaceAll('\\', '/'));
for (const file of new Set([...pages.keys(), ...present.filter((one) => one.endsWith('.md'))])) {
  const [path, text] = [join(FOLDER, file), pages.has(file) && `${HEADER}\n\n${pages.get(file)}\n`];
  if (existsSync(path) && readFileSync(path, 'utf8') === text) continue;
  if (isCheck) faults.add(`docs/reference/${file} is out of date. Run \`npm run reference\`, and commit it`);
  else if (text) writeFileSync(path, text);
  else rmSync(path);
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.size === 0 ? 0 : 1;
