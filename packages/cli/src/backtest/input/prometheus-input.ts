import { isPrescaleError, type MetricSource, PrescaleError } from '@prescale/core';
import { askingFor, queryOf } from '../../live/queries.js';
import type { Input } from './input.js';
import { type Choice, createChoice } from '../../plugins/choices.js';
import { SOURCES } from '../../plugins/built-in.js';
import { asLiteral, References } from '../../config/references.js';
import { Secrets } from '../../secrets.js';
import { flagError } from '../../input-errors.js';
import { mapValues } from '../../map-values.js';
import type { LiveFlags } from '../../live/flags.js';
import { readHistory } from '../../live/read-history.js';

/** A query over a day of samples may take far longer than the one of a tick. */
const TIMEOUT = '2m';

const FLAG_BY_OPTION: Readonly<Record<string, string>> = {
  url: 'the URL',
  query: '--query',
  kind: '--kind',
  preset: '--preset',
  labels: '--label',
  aggregate: '--aggregate',
  bearerToken: '--token-env',
  bearerTokenFile: '--token-file',
  basicAuth: '--username',
  'basicAuth.password': '--password-env',
  'basicAuth.passwordFile': '--password-file',
  headers: '--header',
  caFile: '--ca-file',
};

/** The flags become a source as a configuration file writes it, so that what is read is what is printed. */
export function prometheusInput(url: string, flags: LiveFlags): Input {
  const options = toOptions(url, flags);
  const demand = { prometheus: options };
  const sides = mapValues(pairs('--side-query', '=', flags.sideQuery) ?? {}, (q) => askingFor(asLiteral(q), options));
  const [folder, secrets] = [process.cwd(), new Secrets()];
  const references = new References(folder, secrets);
  const fill = ({ prometheus }: Choice): Choice =>
    references.fill({ prometheus: { ...prometheus, timeout: TIMEOUT } }) as Choice;
  const create = (choice: Choice): MetricSource => createChoice(SOURCES, fill(choice), [], { folder, secrets });

  try {
    const signals = { demand: create(demand), sides: mapValues(sides, create), choice: fill(demand), folder, secrets };
    const label = flags.query ?? [flags.preset, ...(flags.label ?? [])].join(' ');
    const files = [flags.tokenFile, flags.passwordFile, flags.caFile, ...references.files.keys()];
    return {
      source: signals.demand,
      query: queryOf(signals.demand),
      written: { workload: { demand, sides: flags.sideQuery && sides }, folder },
      secrets,
      files: files.map((file) => ['credentials', file]),
      read: async (...rest) => ({ ...(await readHistory(signals, flags, ...rest).catch(inTermsOfFlags)), label }),
    };
  } catch (error) {
    return inTermsOfFlags(error);
  }
}

function toOptions(url: string, flags: LiveFlags): Choice[string] {
  const { username, passwordFile, passwordEnv } = flags;
  if (username === undefined && (passwordFile ?? passwordEnv) !== undefined)
    throw flagError('a password needs --username');
  const labels = pairs('--label', '=', flags.label);
  const text = (given: string | undefined): string | undefined => given && asLiteral(given);
  const password = variable('--password-env', passwordEnv);
  return {
    ...{ url: text(url), query: text(flags.query), kind: flags.kind, preset: flags.preset },
    ...{ labels: labels && mapValues(labels, asLiteral), aggregate: flags.aggregate },
    ...{ bearerToken: variable('--token-env', flags.tokenEnv), bearerTokenFile: text(flags.tokenFile) },
    basicAuth:
      username === undefined ? undefined : { username: text(username), password, passwordFile: text(passwordFile) },
    ...{ headers: pairs('--header', ':', flags.header), caFile: text(flags.caFile) },
  };
}

// No message quotes what was given, which may be the secret itself.
function variable(flag: string, name: string | undefined): string | undefined {
  if (name === undefined) return undefined;
  if (/^[a-z_]\w*$/i.test(name) && Object.hasOwn(process.env, name) && process.env[name]) return `\${${name}}`;
  throw flagError(`${flag} must be the name of an environment variable that is set, without a $`);
}

function pairs(flag: string, mark: string, given: readonly string[] | undefined): Record<string, string> | undefined {
  const entries = given?.map((pair) => {
    const [, name, value] = new RegExp(`^\\s*([\\w.-]+)\\s*${mark}(.*)$`, 's').exec(pair) ?? [];
    if (name === undefined) throw flagError(`${flag} must be written as NAME${mark}VALUE`);
    return [name, value!.trim()] as const;
  });
  if (entries && new Map(entries).size < entries.length) throw flagError(`${flag} gives the same name twice`);
  return entries && Object.fromEntries(entries);
}

function inTermsOfFlags(error: unknown): never {
  if (!isPrescaleError(error) || !error.path) throw error;
  const message = error.message
    .replace(/^(?:prometheus\.)?(basicAuth\.\w+|\w+)\.?/, (whole: string, option: string) => {
      return `${FLAG_BY_OPTION[option] ?? option}${whole.endsWith('.') ? ' ' : ''}`;
    })
    .replace(/(?<=(?:and|beside|else a) )(bearerToken\w*|basicAuth|preset|url)\b/, (option) => FLAG_BY_OPTION[option]!)
    .replace(/^--label are/, '--label is')
    .replace('{ namespace: ml, container: llama }', '--label namespace=ml --label container=llama');
  throw new PrescaleError(error.code, message);
}
