// Trains for a moment, and prints the backend that did it.
import { scenario } from '@prescale/core/testing';
import { train } from '@prescale/predictors/train';

const { trace } = scenario({ step: '5m' }).daily({ low: 1, high: 9, for: '3d' });
const { backend } = await train({ trace, batches: 10 });
console.log(backend.name);
