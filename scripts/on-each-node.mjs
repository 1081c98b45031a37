// Runs the unit tests and the install check on each supported Node, or on the major versions that are named.
// Each comes from conda-forge, with the npm that is released with it.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { parseArgs } from 'node:util';
import { folderOf } from '../test/programs/catalog.mjs';
import { INSTALLERS } from '../test/programs/installers.mjs';
import { ROOT } from './workspace.mjs';

const SUPPORTED = ['20', '24', '26'];
const CHECKS = { unit: ['test', '--', '--project=!real'], install: ['run', 'test:install'] };

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } });
if (values.only && !(values.only in CHECKS)) throw new Error(`--only takes ${Object.keys(CHECKS).join(' or ')}`);

function binFolderOf(major) {
  const bundle = { from: 'conda-forge', packages: [`nodejs=${major}`] };
  const bin = join(folderOf(bundle), 'bin');
  if (!existsSync(join(bin, 'node'))) INSTALLERS[bundle.from](bundle.packages, folderOf(bundle));
  return bin;
}

const results = [];
for (const major of positionals.length > 0 ? positionals : SUPPORTED) {
  // The variables of the npm that started this would lead the next one back to its Node.
  const own = Object.entries(process.env).filter(
    ([name]) => !/^(NODE$|npm_(node_)?execpath|npm_config_.*prefix)/.test(name),
  );
  const env = { ...Object.fromEntries(own), PATH: binFolderOf(major) + delimiter + process.env.PATH };
  const version = spawnSync('node', ['--version'], { env, encoding: 'utf8' }).stdout.trim();
  for (const check of values.only ? [values.only] : Object.keys(CHECKS)) {
    console.log(`== ${check} on Node ${version}`);
    const { status } = spawnSync('npm', CHECKS[check], { cwd: ROOT, env, stdio: 'inherit' });
    results.push(`Node ${version}, ${check}: ${status === 0 ? 'passed' : 'FAILED'}`);
    if (status !== 0) process.exitCode = 1;
  }
}
console.log(results.join('\n'));
