import { type BusyHosts, type Context, optionError } from '@prescale/core';

/** Drops a domain. An address stays whole, also after a name, as in ACK's `cn-hangzhou.10.0.0.7`. */
const shortName = (host: string): string => /^(?:[^.]+\.)?\d+(?:\.\d+){3}(?=$|\.)|^[^.]*/.exec(host.toLowerCase())![0];

/** Asks once which hosts are busy. The function returned says whether a machine, under any of its names, is. */
export async function readBusy(
  source: BusyHosts | undefined,
  context: Context,
): Promise<(...names: readonly string[]) => boolean> {
  const busy = new Set((await source?.busyHosts(context))?.map(shortName));
  return (...names) => names.some((name) => busy.has(shortName(name)));
}

export function checkBusyHosts(source: BusyHosts | undefined): void {
  if (source === undefined || typeof source?.busyHosts === 'function') return;
  throw optionError(['busyHosts'], 'must be an object with busyHosts()');
}
