import { isDeepStrictEqual } from 'node:util';
import { splitHelp } from './command-line.mjs';
import { commentOfSymbol, firstParagraph } from './comments.mjs';
import { anchorOf, blocks, code, codes, contents, escaped, link, sentence } from './markdown.mjs';
import { contradicts, createOptionLister } from './schemas.mjs';

const INTRODUCTION =
  'Every factory checks its options when it is called, and a configuration file takes the same options under the name of the factory. A bad or misspelt one throws `invalid-options`, with its name, its value and what is valid. A duration is text with a unit: `500ms`, `30s`, `10m`, `1h30m`, `7d`. A name that ends in `Ms` is a number of milliseconds. Each factory below has the JSON Schema of its options as `schema`.';

/** The top-level keys that have a section, with its heading. */
const SECTIONS = { workloads: 'Workloads', pools: 'Pools', budgets: 'Budgets', discovery: 'Discovery' };
const CONFIG = 'cli/src/config/schema.ts';

/** So many options in common with a workload are named, and not described again. */
const MANY = 6;

/** The configuration file, and every export that has a schema. `report` is told of a default that is told two ways. */
export function optionsPage(definitions, apiPages, { checker, program, find }, report) {
  const catalogs = definitions.catalogs.catalogsWith([]);
  const file = definitions.config.configSchemaOf(catalogs);
  const workload = file.properties.workloads.items.properties;
  const pool = file.properties.pools.items.properties;
  const listOptions = createOptionLister(checker, report);
  const configType = checker.getDeclaredTypeOfSymbol(find(CONFIG, 'Config'));

  for (const [key, { name, help }] of Object.entries(definitions.flags.BACKTEST_FLAGS))
    if (contradicts(splitHelp(help).byDefault, workload[key])) report(`${name}: its default is not the schema's`);

  const factories = new Map();
  for (const [index, { names }] of apiPages.entries())
    for (const one of names.filter(({ name, isFactory }) => isFactory && !factories.has(name)))
      factories.set(one.name, { ...one, schema: definitions.entries[index][one.name].schema });

  /** As a file has them, with the names of the plugins that each may hold. */
  const byKind = {
    Sources: workload.demand.properties,
    Backends: workload.backend.properties,
    Predictors: workload.predictor.properties,
    Stages: workload.stages.items.properties,
    Packers: pool.packer.properties,
    'Stores and ownership': { ...file.properties.store.properties, ...file.properties.ownership.properties },
  };
  const placed = Object.values(byKind).flatMap(Object.keys);
  const rest = [...factories].filter(([name]) => !placed.includes(name));
  byKind['Other functions'] = Object.fromEntries(rest.map(([name, { schema }]) => [name, schema]));

  const inWorkloads = link('a workload', '#workloads');
  function listBesideWorkload(schema, type, path) {
    const { properties = {} } = schema.items ?? schema;
    const same = Object.keys(properties).filter((key) => isDeepStrictEqual(properties[key], workload[key]));
    const isMany = same.length >= MANY;
    const own = Object.entries(properties).filter(([key]) => !isMany || !same.includes(key));
    const elsewhere = (key, inner) => {
      if (inner.properties && isDeepStrictEqual(inner, workload[key])) return `Its keys are as in ${inWorkloads}.`;
      if (key === 'prometheus') return `It takes the options of ${link('`prometheus`', '#prometheus')}, but no query.`;
      if (key !== 'defaults') return undefined;
      const keys = Object.keys(inner.properties).filter((one) => one in workload);
      return `It may name the \`source\` to use where there are several, and have these keys of ${inWorkloads}: ${codes(keys)}.`;
    };
    const items = listOptions(
      { ...(schema.items ?? schema), properties: Object.fromEntries(own) },
      schema.items ? type.getNumberIndexType() : type,
      path,
      elsewhere,
    );
    return [...items, ...(isMany ? [`- As in ${inWorkloads}: ${codes(same)}`] : [])].join('\n');
  }

  function factorySection([name, schema]) {
    const { symbol, entry, file: page, anchor } = factories.get(name);
    const written = program.getSourceFile(symbol.declarations[0].getSourceFile().fileName).locals.get(symbol.name);
    const [call] = checker.getTypeOfSymbol(checker.getExportSymbolOfSymbol(written)).getCallSignatures();
    const type = call.getTypeParameterAtPosition(0);
    const summary = sentence(escaped(schema.description ?? '')) || firstParagraph(commentOfSymbol(symbol));
    return [
      `### ${code(name)}`,
      summary,
      listBesideWorkload(schema, type, name) || 'It has no options.',
      `${link(`More on ${code(name)}`, `${page}#${anchor}`)}, which a program imports from ${code(`prescale/${entry}`)}.`,
    ];
  }

  function fileSection([key, heading]) {
    const schema = file.properties[key];
    const type = checker.getNonNullableType(checker.getTypeOfSymbol(configType.getProperty(key)));
    const asDemand = (name, inner) =>
      name === 'demands' && inner.type && 'Each has a `source`, and the keys that otherwise stand beside `demand`.';
    return [
      `### ${heading}`,
      commentOfSymbol((type.getNumberIndexType() ?? type).symbol),
      key === 'workloads' ? listOptions(schema, type, key, asDemand).join('\n') : listBesideWorkload(schema, type, key),
    ];
  }

  const inSection = (key) => SECTIONS[key] && `See ${link(SECTIONS[key], `#${anchorOf(SECTIONS[key])}`)}.`;
  const linksTo = (schemas) => Object.keys(schemas).map((name) => link(code(name), `#${anchorOf(name)}`));
  return blocks(
    '# Options',
    INTRODUCTION,
    [
      `- ${contents(['The configuration file'])}: ${contents([...Object.values(SECTIONS), 'Variables and secrets'])}`,
      ...Object.entries(byKind).map(([kind, schemas]) => `- ${kind}: ${linksTo(schemas).join(', ')}`),
    ].join('\n'),
    '## The configuration file',
    commentOfSymbol(find(CONFIG, 'Config')),
    'For completion and checks in an editor, see [`prescale schema`](command-line.md#schema).',
    '### Top-level keys',
    listOptions(file, configType, 'the file', inSection).join('\n'),
    Object.entries(SECTIONS).map(fileSection),
    '### Variables and secrets',
    commentOfSymbol(find('cli/src/config/references.ts', 'References')),
    Object.entries(byKind).map(([kind, schemas]) => [`## ${kind}`, Object.entries(schemas).map(factorySection)]),
  );
}
