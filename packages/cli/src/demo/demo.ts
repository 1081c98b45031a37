import { prepareOutput } from '../output-file.js';
import type { Io } from '../io.js';
import { createPaint } from '../text/paint.js';
import { replayIncident } from './incident.js';
import { tellStory } from './story.js';

export interface DemoFlags {
  readonly report?: string;
}

/** `prescale demo`: replays generated days of an LLM server, and says how prescale and an HPA fared. */
export async function demo({ report }: DemoFlags, io: Io): Promise<void> {
  const writeReport = report === undefined ? undefined : await prepareOutput('--report', report, []);
  const incident = await replayIncident();
  io.out(`${tellStory(incident, createPaint(io.colour)).join('\n')}\n`);
  if (!writeReport) return;

  const { reportOn } = await import('./report.js');
  await writeReport(await reportOn(incident));
  io.err(`The report is in ${report}\n`);
}
