import { gzipSync } from 'node:zlib';
import { createAutoscaler, type Duration, MINUTE_MS, type StateStore, systemClock } from '@prescale/core';
import { DAY, HISTORY } from '../demand.js';
import { createConfigMaps } from './config-maps.js';
import { workload } from './workloads.js';

/** Long enough for a refit, and for several whole saves. */
const DAYS = 4;

/** What one workload with a full history, `auto` and a goal writes in an hour, from its second day on. */
export async function measureWrites(lead: Duration) {
  let [now, wholeBytes] = [HISTORY * MINUTE_MS, 0];
  const { counts, open } = createConfigMaps();
  const cluster = open();
  const store: StateStore = {
    load: (key, context) => cluster.load(key, context),
    save: (key, bytes, context) => ((wholeBytes += gzipSync(bytes).length), cluster.save(key, bytes, context)),
  };
  const clock = { ...systemClock, now: () => now };
  const loop = createAutoscaler({ ...workload(0), lead, goal: '1%', saveEvery: '10m', store, clock });

  for (let minute = 0; minute < (1 + DAYS) * DAY; minute++, now += MINUTE_MS) {
    if (minute === DAY) wholeBytes = counts.bytes = counts.reads = counts.writes = 0;
    await loop.tick();
  }
  const [{ bytes, reads, writes }, hours] = [counts, 24 * DAYS];
  return { bytes: bytes / hours, wholeBytes: wholeBytes / hours, reads: reads / hours, writes: writes / hours };
}
