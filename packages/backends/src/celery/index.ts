export { celery, type CelerySource } from './celery.js';
export type { CeleryMeasure, CeleryOptions } from './options.js';
