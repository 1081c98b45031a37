import { describe, expect, it } from 'vitest';
import { prescale } from '../cli.fixture.js';
import { createProgram } from '../program.js';
import { DETAILS } from './details.js';

const { commands } = createProgram(undefined, undefined);

describe.each(Object.entries(DETAILS))('the details of %s', (name, details) => {
  it('are in its help, and only pointed to by --help', async () => {
    expect((await prescale('help', name)).stdout).toContain(details);
    const { stdout } = await prescale(name, '--help');
    expect(stdout).toContain(`prescale help ${name}`);
    expect(stdout).not.toContain(details);
  });

  it('name only flags that it has', () => {
    const flags = commands.find((command) => command.name() === name).options.map(({ long }) => long);
    expect((details.match(/(?<=`)--[a-z-]+/g) ?? []).filter((flag) => !flags.includes(flag))).toEqual([]);
  });
});
