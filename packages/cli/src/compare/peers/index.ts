import type { Scaler } from '../scaler.js';
import { hpa } from './hpa.js';

/** The other ways to scale, in the order in which they are shown. */
export const PEERS: readonly Scaler[] = [hpa];
