import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, encode } from '@jridgewell/sourcemap-codec';
import { entriesOf } from './workspace.mjs';

/** The options of tsup for a library: a module and its types for each entry that the manifest exports. */
export function libraryBuild(library) {
  const entry = Object.fromEntries(entriesOf(library).map(({ builtAs, source }) => [builtAs, source]));
  return { entry, dts: { entry }, format: 'esm', sourcemap: true, clean: true };
}

/**
 * The same, for core and predictors, which together must stay under 1 MB. Their code keeps its names and loses its
 * spaces, and their maps give only the file and the line: the text of the sources would double the size.
 */
export function lightLibraryBuild(library) {
  return {
    ...libraryBuild(library),
    minifyWhitespace: true,
    // Node prints the whole line that an uncaught error comes from.
    esbuildOptions: (options) => void (options.lineLimit = 160),
    onSuccess: async () => lightenMaps('dist'),
  };
}

function lightenMaps(folder) {
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.map'))) {
    const path = join(folder, file);
    const { version, sources, mappings } = JSON.parse(readFileSync(path, 'utf8'));
    writeFileSync(
      path,
      JSON.stringify({ version, sources, names: [], mappings: encode(decode(mappings).map(byLine)) }),
    );
  }
}

/** Of the segments of one generated line, those that move to another line of a source, without their names. */
function byLine(segments) {
  const placeOf = (segment) => segment?.slice(1, 3).join();
  return segments
    .filter((segment, index) => placeOf(segment) !== placeOf(segments[index - 1]))
    .map((segment) => segment.slice(0, 4));
}
