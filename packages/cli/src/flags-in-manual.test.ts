import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createProgram } from './program.js';

const read = (page) => readFileSync(new URL(`../../../docs/${page}`, import.meta.url), 'utf8');
const manual = read('command-line.md');
const { commands } = createProgram(undefined, undefined);

/** The flags in the tables whose last column is Default, each with that cell. */
function defaultsIn(text) {
  return (text.match(/^\|.*\| Default +\|\n(\|.*\n)+/gm) ?? [])
    .flatMap((table) => table.trim().split('\n'))
    .map((row) => row.split('|').map((cell) => cell.trim()))
    .flatMap((cells) => (cells[1].match(/(?<=`)--[a-z-]+/g) ?? []).map((flag) => ({ flag, cell: cells.at(-2) })));
}

describe.each(commands.map((command) => [command.name(), command]))('the manual of %s', (name, { options }) => {
  const section = manual.split(/^## /m).find((part) => part.startsWith(`${name}\n`)) ?? '';
  const linked = new Set(section.match(/(?<=\]\()[\w-]+\.md/g));
  const rows = [section, ...[...linked].map(read)].flatMap(defaultsIn);

  it('has each flag, with the default that --help gives', () => {
    const lacking = options.filter(({ long, description, defaultValue }) => {
      // A default that is told in words may be worded otherwise.
      const value = defaultValue ?? /\(default: (\S+)\)/.exec(description)?.[1] ?? '';
      return !rows.some(({ flag, cell }) => flag === long && cell !== '' && cell.includes(value));
    });
    expect(lacking.map(({ long }) => long)).toEqual([]);
  });
});

it.each(['command-line.md', 'backtest.md', 'check.md', 'input.md', 'live-history.md', 'plugins.md'])(
  '%s names no flag that does not exist',
  (page) => {
    const flags = ['--help', '--version', ...commands.flatMap(({ options }) => options.map(({ long }) => long))];
    expect(
      read(page)
        .match(/(?<=[` ])--[a-z][a-z-]*/g)
        .filter((flag) => !flags.includes(flag)),
    ).toEqual([]);
  },
);
