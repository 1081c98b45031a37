import { BlockList, isIP } from 'node:net';

/** The proxy that the environment gives for a server, by the rules of Go, and so of kubectl. */
export function proxyFor({ protocol, hostname, port }: URL, env: NodeJS.ProcessEnv): string | undefined {
  const read = (name: string) => env[name] || env[name.toLowerCase()];
  const isSecure = protocol === 'https:';
  const proxy = read(isSecure ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  const host = hostname.replace(/^\[|\]$/g, '');
  const exempt = ['127.0.0.0/8', '::1', ...(read('NO_PROXY') ?? '').toLowerCase().split(',')];
  const isExempt = exempt.some((entry) => covers(entry.trim(), host, port || (isSecure ? '443' : '80')));
  if (!proxy || isExempt || host === 'localhost') return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

function covers(entry: string, host: string, port: string): boolean {
  if (entry === '*' || entry === host) return true;
  const [, network, bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (network) return isWithin(host, network, Number(bits));
  const [, name, onlyPort = port] = /^\[(.+)\]:(\d+)$/.exec(entry) ?? /^\*?([^:]+)(?::(\d+))?$/.exec(entry) ?? [];
  if (!name || onlyPort !== port) return false;
  // With a dot in front, it covers only the names beneath it.
  return host === name || (!isIP(host) && host.endsWith(name.startsWith('.') ? name : `.${name}`));
}

function isWithin(host: string, network: string, bits: number): boolean {
  const version = isIP(network);
  if (version === 0 || version !== isIP(host) || bits > (version === 4 ? 32 : 128)) return false;
  const [range, family] = [new BlockList(), version === 4 ? 'ipv4' : 'ipv6'] as const;
  range.addSubnet(network, bits, family);
  return range.check(host, family);
}
