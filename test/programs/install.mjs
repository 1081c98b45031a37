// Installs the real programs that the tests run. It always exits 0: a test whose program is absent is skipped.
import { mkdirSync, rmSync } from 'node:fs';
import { BUNDLES, cacheFolder, findProgram, folderOf } from './catalog.mjs';
import { INSTALLERS } from './installers.mjs';

const absentFrom = ({ programs }) => programs.filter((name) => !findProgram(name));

function install(bundle) {
  const folder = folderOf(bundle);
  const clear = () => rmSync(folder, { recursive: true, force: true });
  mkdirSync(cacheFolder(), { recursive: true });
  clear();
  try {
    INSTALLERS[bundle.from](bundle.packages, folder, bundle);
    if (absentFrom(bundle).length > 0) throw new Error(`the packages hold no ${absentFrom(bundle).join(', ')}`);
  } catch (error) {
    clear();
    throw error;
  }
}

for (const bundle of BUNDLES.filter((bundle) => absentFrom(bundle).length > 0)) {
  const what = `${bundle.packages.join(', ')} from ${bundle.from}`;
  console.error(`Installing ${what} into ${cacheFolder()}`);
  try {
    install(bundle);
  } catch (error) {
    console.error(`Could not install ${what}: ${error.message}.`);
    console.error(`Tests that need ${absentFrom(bundle).join(', ')} will be skipped. To run them, put those on PATH.`);
  }
}
