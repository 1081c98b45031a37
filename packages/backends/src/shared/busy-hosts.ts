import { type BusyHosts, type Context, type Notice, toPrescaleError } from '@prescale/core';
import { requireMethods } from '@prescale/core/internal';

/** Drops a domain. An address stays whole, also after a name, as in ACK's `cn-hangzhou.10.0.0.7`. */
const shortName = (host: string): string => /^(?:[^.]+\.)?\d+(?:\.\d+){3}(?=$|\.)|^[^.]*/.exec(host.toLowerCase())![0];

/**
 * The function returned says whether a machine, under any of its names, is one of `hosts`, with or without a domain.
 * It picks what is removed, so names that merely begin alike, as `gpu.a` and `gpu.b` do, are told apart.
 */
export function among(hosts: readonly string[]): (...names: readonly string[]) => boolean {
  const extend = (long: string, short: string) => `${long}.`.toLowerCase().startsWith(`${short}.`.toLowerCase());
  return (...names) => names.some((name) => hosts.some((host) => extend(name, host) || extend(host, name)));
}

/** Asks once which hosts are busy. The function returned says whether a machine, under any of its names, is. */
export async function readBusy(
  source: BusyHosts | undefined,
  context: Context,
): Promise<(...names: readonly string[]) => boolean> {
  // By the short name alone: a match too many only spares a machine.
  const busy = new Set((await source?.busyHosts(context))?.map(shortName));
  return (...names) => names.some((name) => busy.has(shortName(name)));
}

/** For a backend's `check`: whether the source answers. While it does not, the backend removes nothing. */
export async function tryBusyHosts(source: BusyHosts | undefined, context: Context): Promise<Notice[]> {
  if (!source) return [];
  try {
    const { length } = await source.busyHosts(context);
    return [{ level: 'info', code: 'busy-hosts-read', message: `busyHosts answers, and names ${length} as busy` }];
  } catch (error) {
    const message = `busyHosts fails, so no machine could be removed: ${toPrescaleError(error).message}`;
    return [{ level: 'error', code: 'busy-hosts-unread', message }];
  }
}

export function checkBusyHosts(source: BusyHosts | undefined): void {
  if (source !== undefined) requireMethods(['busyHosts'], source, 'a source of busy hosts', ['busyHosts']);
}
