import type { Scaler } from '../scaler.js';
import { dailyProfile } from './daily-profile.js';
import { dynamoKalman, dynamoLastValue } from './dynamo.js';
import { fixed } from './fixed.js';
import { hpa } from './hpa.js';
import { kedaCron } from './keda-cron.js';
import { knative } from './knative.js';
import { oracle } from './oracle.js';
import { predictiveHpa } from './predictive-hpa.js';
import { tunedHpa } from './tuned-hpa.js';

/** The other ways to scale, in the order in which they are shown. */
export const PEERS: readonly Scaler[] = [
  hpa,
  tunedHpa,
  kedaCron,
  knative,
  predictiveHpa,
  dynamoLastValue,
  dynamoKalman,
  dailyProfile,
  fixed,
  oracle,
];
