import type { Io } from '../io.js';
import { createPaint } from '../text/paint.js';
import { replayIncident } from './incident.js';
import { tellStory } from './story.js';

/** `prescale demo`: replays a generated incident, and says how prescale and an HPA fared. */
export async function demo(io: Io): Promise<void> {
  const lines = tellStory(await replayIncident(), createPaint(io.colour));
  io.out(`${lines.join('\n')}\n`);
}
