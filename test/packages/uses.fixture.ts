import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { publicEntries, readManifest, ROOT } from '../../scripts/workspace.mjs';
import { type Project, tool } from './project.fixture.js';

/** What a user installs beside prescale to write a program and its tests. */
export const USERS_TOOLS = ['typescript', '@types/node', 'vitest'].map(tool);

const STEP_MS = 300_000;
const STEPS = 3 * 288;

function dailyTrace() {
  const rows = Array.from({ length: STEPS }, (_, step) => {
    const time = new Date(Date.UTC(2026, 0, 5) + step * STEP_MS);
    return `${time.toISOString()},${time.getUTCHours() === 6 ? 70 : 14}`;
  });
  return `timestamp,value\n${rows.join('\n')}\n`;
}

/** What must work in a project, however prescale came to be there. `cli` is the package that has the command line. */
export function itServesEveryUse(project: Project, cli: string) {
  it('backtests a trace, with a report', async () => {
    project.write('trace.csv', dailyTrace());
    const flags = '--capacity 4 --warmup 1d --decisions decisions.csv --report report.html'.split(' ');
    const { stdout } = await project.bin('prescale', 'backtest', 'trace.csv', ...flags);
    expect(stdout).toMatch(/GPU-hours/);
    expect(project.read('decisions.csv').trimEnd().split('\n')).toHaveLength(1 + STEPS);
    expect(project.read('report.html')).toMatch(/<script[^>]*>\s*\/\*! uPlot/);
  });

  it('knows its version, and ships the schema of a configuration file', async () => {
    expect((await project.bin('prescale', '--version')).stdout.trim()).toBe(readManifest(ROOT).version);
    const { stdout } = await project.run('node', '-p', `JSON.stringify(require('${cli}/config.schema.json'))`);
    expect(JSON.parse(stdout)).toHaveProperty('properties.workloads');
  });

  it('compiles a program, and the types of every entry, with strict tsc', async () => {
    for (const file of ['tsconfig.json', 'autoscaler.ts', 'policy.ts', 'policy.node.ts']) project.add(`user/${file}`);
    const exports = publicEntries().map(({ name }, index) => `export * as e${index} from '${project.prefix}${name}';`);
    project.write('user/entries.ts', exports.join('\n'));
    expect((await project.bin('tsc', '--project', 'user')).stdout).toBe('');
  });

  it('runs an autoscaler in that program', async () => {
    // 27 requests a second, at 70% of 4 for each replica.
    expect(await project.run('node', 'user/built/autoscaler.js')).toEqual({ stdout: '10 replicas\n', stderr: '' });
  });

  it('passes a policy test under node:test', async () => {
    const { stdout } = await project.run('node', '--test', '--test-reporter=tap', 'user/built/policy.node.js');
    expect(stdout).toMatch(/^ok 1 - the morning is served$/m);
  });

  it('passes a policy test under vitest', async () => {
    project.add('user/policy.vitest.ts');
    project.write('vitest.config.js', "export default { test: { include: ['user/*.vitest.ts'] } };");
    expect((await project.bin('vitest', 'run')).stdout).toMatch(/Tests +1 passed \(1\)/);
  });

  it('can be required from CommonJS', async () => {
    const { stdout } = await project.run('node', '-p', `typeof require('${project.prefix}core').createAutoscaler`);
    expect(stdout).toBe('function\n');
  });

  it('maps a stack trace to the line of the source', async () => {
    project.write('throws.js', `import { createAutoscaler } from '${project.prefix}core';\ncreateAutoscaler({});`);
    const { message } = await project.run('node', '--enable-source-maps', 'throws.js').catch((error) => error);
    const line = Number(/\/src\/create-autoscaler\.ts:(\d+)/.exec(message)?.[1]);
    const source = readFileSync(join(ROOT, 'packages/core/src/create-autoscaler.ts'), 'utf8');
    expect(source.split('\n')[line - 1], message).toMatch(/checkOptions\(/);
  });
}
