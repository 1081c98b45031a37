// What the manifests say of the packages. The builds, the reference and the install check all start from here.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const LIBRARIES = ['core', 'predictors', 'backends'];
export const PACKAGES = [...LIBRARIES, 'cli'];

export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
export const manifestOf = (name) => readManifest(join(ROOT, 'packages', name));

/**
 * The entries of a library. `core/testing` is imported as `@prescale/core/testing` or `prescale/core/testing`, comes
 * from src/testing/index.ts, and is built as `testing`.
 */
export function entriesOf(library) {
  return Object.keys(manifestOf(library).exports)
    .filter((path) => path !== './package.json')
    .map((path) => ({
      name: library + path.slice(1),
      builtAs: path.slice(2) || 'index',
      source: join(ROOT, 'packages', library, 'src', path, 'index.ts'),
    }));
}

/** The entries that are promised. */
export const publicEntries = () => LIBRARIES.flatMap(entriesOf).filter(({ name }) => !name.endsWith('/internal'));
