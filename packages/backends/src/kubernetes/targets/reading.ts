import type { V1Scale } from '@kubernetes/client-node';
import type { ScaleTargetRef } from '../objects/scale-target.js';
import type { TargetObject } from './target-object.js';

/** A target at one moment. */
export interface Reading extends TargetObject {
  readonly target: ScaleTargetRef;
  readonly replicas: number;
  readonly scale: V1Scale;
}
