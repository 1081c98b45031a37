import { blocks, capitalized, code, escaped, fence, link, sentence, table } from './markdown.mjs';

/** Takes "(default: x)" out of a help text, and gives both. */
export function splitHelp(help) {
  const [, text, byDefault] = /^(.*?)(?: \(default: (.*)\))?$/s.exec(help);
  return { text, byDefault };
}

const prose = (text) => escaped(text.replace(/(?<=^| )--[a-z][a-z-]*/g, code));

function row(name, { description, defaultValue }) {
  const { text, byDefault = defaultValue ?? '' } = splitHelp(description);
  return [code(name), prose(capitalized(text)), /^\S+$/.test(byDefault) ? code(byDefault) : prose(byDefault)];
}

function tableOf(heading, rows) {
  const width = rows.some(([, , byDefault]) => byDefault) ? 3 : 2;
  const [head, ...body] = [[heading, 'Meaning', 'Default'], ...rows].map((cells) => cells.slice(0, width));
  return table(head, body);
}

const usageOf = (argument) => (argument.required ? `<${argument.name()}>` : `[${argument.name()}]`);

function section(command, examples = [], details = '') {
  const [overview, ...rules] = details.split(/^(?=## )/m).map((part) => part.trim());
  const { registeredArguments, options } = command;
  const usage = ['prescale', command.name(), ...registeredArguments.map(usageOf)].join(' ');
  const flagsIn = (group) => options.filter((one) => one.helpGroupHeading === group).map((one) => row(one.flags, one));
  const own = [...registeredArguments.map((one) => row(usageOf(one), one)), ...flagsIn(undefined)];
  const groups = new Set(options.flatMap(({ helpGroupHeading }) => helpGroupHeading ?? []));
  return [
    `## ${command.name()}`,
    `${code(usage)}: ${sentence(command.description())}`,
    examples.length > 0 && fence('sh', examples.join('\n')),
    overview,
    tableOf('Argument', own),
    [...groups].map((group) => [`### ${prose(group.replace(/:$/, ''))}`, tableOf('Flag', flagsIn(group))]),
    rules.map((part) => `#${part}`),
  ];
}

export function commandLinePage({ program, details, examples, overviews }) {
  const { commands } = program.createProgram(undefined, undefined);
  const summary = (one) => [link(code(`prescale ${one.name()}`), `#${one.name()}`), capitalized(one.description())];
  return blocks(
    '# The command line',
    table(['Command', 'Use it to'], commands.map(summary)),
    '`--help` lists the flags of a command, `prescale help COMMAND` adds what this page says of it, and `--version` prints the version. In a checkout, `prescale` is `node packages/cli/dist/bin.js`.',
    overviews.PRESCALE.trim(),
    commands.map((command) => section(command, examples.EXAMPLES[command.name()], details.DETAILS[command.name()])),
  );
}
