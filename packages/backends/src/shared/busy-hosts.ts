import { type BusyHosts, type Context, optionError } from '@prescale/core';

/** Drops a domain. An address stays whole, also after a name, as in ACK's `cn-hangzhou.10.0.0.7`. */
const shortName = (host: string): string => /^(?:[^.]+\.)?\d+(?:\.\d+){3}(?=$|\.)|^[^.]*/.exec(host.toLowerCase())![0];

/** The function returned says whether a machine, under any of its names, is one of `hosts`. */
export function among(hosts: readonly string[]): (...names: readonly string[]) => boolean {
  const known = new Set(hosts.map(shortName));
  return (...names) => names.some((name) => known.has(shortName(name)));
}

/** Asks once which hosts are busy. The function returned says whether a machine, under any of its names, is. */
export async function readBusy(
  source: BusyHosts | undefined,
  context: Context,
): Promise<(...names: readonly string[]) => boolean> {
  return among((await source?.busyHosts(context)) ?? []);
}

export function checkBusyHosts(source: BusyHosts | undefined): void {
  if (source === undefined || typeof source?.busyHosts === 'function') return;
  throw optionError(['busyHosts'], 'must be an object with busyHosts()');
}
