import { usableReport } from '../../capacity/usable-report.js';
import { LATENCY_KINDS, type LatencyLimits, type ServerReport } from '../../contracts/servers.js';
import { breach, show } from './trial.js';

/** What a source is asked about. */
export const LIMITS: Required<LatencyLimits> = { firstToken: 2000, perToken: 50, latency: 10_000 };

/** Throws unless the loop could learn from a report. `seen` says where it came from. */
export function vetReport(report: ServerReport, seen: string): void {
  const usable = usableReport(report);
  if ('missing' in usable) {
    const fix = 'give time, arrived and finished as numbers, shares from 0 to 1, and leave out what is not measured';
    throw breach(`${seen}, which counts as missing: ${usable.missing}`, fix);
  }
  const { inputTokens = Infinity, cachedTokens = 0 } = usable;
  if (cachedTokens > inputTokens)
    throw breach(`${seen}, with more cachedTokens than inputTokens`, 'count the cached tokens in inputTokens too');
  for (const kind of LATENCY_KINDS) {
    const within = usable[kind]?.within ?? [];
    const has = `${seen}, whose ${kind}.within is ${show(within)}`;
    if (within.some(({ share }, i) => share < (within[i - 1]?.share ?? 0)))
      throw breach(has, 'give the share that took at most each time, which includes the shares before it');
    if (within.length > 0 && within.at(-1)!.ms < LIMITS[kind])
      throw breach(has, `give the limit, ${LIMITS[kind]}, or the bounds on either side of it, in milliseconds`);
  }
}
