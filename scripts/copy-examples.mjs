import { cp, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from './workspace.mjs';

/** Copies the examples' sources as a user of the umbrella would have written them. */
export async function copyExamples(folder) {
  await cp(join(ROOT, 'packages/examples/src'), folder, { recursive: true, filter: (path) => !path.endsWith('.md') });
  for (const file of await readdir(folder, { recursive: true })) {
    if (!/\.(ts|yaml)$/.test(file)) continue;
    const text = (await readFile(join(folder, file), 'utf8'))
      .replace("'@prescale/examples/nomad'", "'../../dist/nomad/nomad.js'")
      .replaceAll("'@prescale/", "'prescale/");
    await writeFile(join(folder, file), text);
  }
}
