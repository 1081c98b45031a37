// Rewrites the report of the public API in api/, from the sources, or with --check compares it. Either way it fails on
// a public name that has no doc comment, and on a type that a user meets and cannot import.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { publicEntries, ROOT } from '../workspace.mjs';
import { readDeclarations } from './declarations.mjs';
import { faultsOf } from './faults.mjs';
import { reportOn } from './report.mjs';
import { surfacesOf } from './surface.mjs';

const isCheck = process.argv.includes('--check');
const pathOf = (file) => join(ROOT, 'api', file);

const entries = publicEntries();
const declarations = readDeclarations(entries.map(({ source }) => source));
const surfaces = surfacesOf(declarations);
const faults = new Set(surfaces.flatMap((surface) => faultsOf(surface, declarations.checker)).sort());

const reports = new Map();
for (const [index, { name }] of entries.entries()) {
  const file = `${name.replaceAll('/', '-')}.md`;
  reports.set(file, await reportOn(name, surfaces[index], pathOf(file)));
}

for (const file of new Set([...reports.keys(), ...readdirSync(pathOf(''))])) {
  const [path, report] = [pathOf(file), reports.get(file)];
  if (existsSync(path) && readFileSync(path, 'utf8') === report) continue;
  if (isCheck)
    faults.add(`api/${file}: the public API has changed. If that is meant, run \`npm run api\` and commit it`);
  else if (report) writeFileSync(path, report);
  else rmSync(path);
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.size === 0 ? 0 : 1;
