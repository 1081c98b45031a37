import type { Scaler } from '../scaler.js';
import { fixed } from './fixed.js';
import { hpa } from './hpa.js';
import { oracle } from './oracle.js';
import { tunedHpa } from './tuned-hpa.js';

/** The other ways to scale, in the order in which they are shown. */
export const PEERS: readonly Scaler[] = [hpa, tunedHpa, fixed, oracle];
