// Builds the umbrella for an install from git. npm runs only `prepare` for that, and runs it twice. pnpm runs
// `prepack`, and also runs `prepare` at every install in a checkout, which has to stay quick.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const isPnpm = process.env.npm_config_user_agent?.startsWith('pnpm/');
if (!isPnpm && !existsSync('dist/core.d.ts')) execSync('tsup', { stdio: 'inherit' });
