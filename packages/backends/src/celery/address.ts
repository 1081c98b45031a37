import { isIP } from 'node:net';
import { unescape } from 'node:querystring';
import type { ConnectionOptions } from 'node:tls';
import { optionError } from '@prescale/core';
import { readOptionFile } from '../shared/options.js';
import type { BrokerOptions } from './options.js';

/** A broker's URL, taken apart as Celery does it. */
export interface Address {
  readonly transport: 'redis' | 'amqp';
  readonly host: string;
  readonly port: number;
  readonly username?: string;
  readonly password?: string;
  /** The number of the Redis database, or the virtual host. */
  readonly space: string;
  readonly tls?: ConnectionOptions;
  /** The URL without its credentials. */
  readonly shown: string;
}

const SCHEMES: Readonly<Record<string, Pick<Address, 'transport' | 'port' | 'tls'>>> = {
  'redis:': { transport: 'redis', port: 6379 },
  'rediss:': { transport: 'redis', port: 6379, tls: {} },
  'amqp:': { transport: 'amqp', port: 5672 },
  'pyamqp:': { transport: 'amqp', port: 5672 },
  'amqps:': { transport: 'amqp', port: 5671, tls: {} },
};

/** No message quotes the URL, as it holds a password. */
export function parseAddress(text: string, options: BrokerOptions): Address {
  const refuse = (why: string) => optionError([options.brokerFile ? 'brokerFile' : 'broker'], why);
  const url = URL.canParse(text) && !/;\w+:\/\//.test(text) ? new URL(text) : undefined;
  const scheme = url && SCHEMES[url.protocol];
  if (!scheme || !url.hostname) {
    throw refuse('must hold one redis://, rediss://, amqp:// or amqps:// URL, with any password percent-encoded');
  }
  // A raw / ? or # in a password ends the host early, and the rest of the password would be shown as the address.
  if (`${url.pathname}${url.search}${url.hash}`.includes('@')) {
    throw refuse('has an @ after its host. Percent-encode the password');
  }
  if (!scheme.tls && (options.caFile ?? options.certFile)) {
    throw refuse('must begin with rediss:// or amqps:// for certificates to be used');
  }
  const isRedis = scheme.transport === 'redis';
  const path = unescape(url.pathname.slice(1));
  if (isRedis && !/^\d*\/?$/.test(path)) throw refuse('must end in the number of a Redis database');
  const space = isRedis ? `${Number.parseInt(path) || 0}` : path || '/';
  const port = Number(url.port) || scheme.port;
  return {
    ...scheme,
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port,
    username: unescape(url.username) || undefined,
    password: unescape(url.password) || undefined,
    space,
    shown: `${url.protocol}//${url.hostname}:${port}/${space}`,
  };
}

/** The address as it is now. Files are read afresh, as mounted secrets rotate. */
export async function readAddress(options: BrokerOptions): Promise<Address> {
  const read = (option: keyof BrokerOptions & `${string}File`) => readOptionFile([option], options[option]);
  const address = parseAddress(options.broker?.trim() ?? (await read('brokerFile'))!, options);
  if (!address.tls) return address;
  const [ca, cert, key] = await Promise.all([read('caFile'), read('certFile'), read('keyFile')]);
  return { ...address, tls: { ca, cert, key, servername: isIP(address.host) ? undefined : address.host } };
}
