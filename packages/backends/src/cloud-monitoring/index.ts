export type { GoogleCredentials, GoogleOptions } from '../google/options.js';
export type { Aggregate } from '../shared/aggregate.js';
export { cloudMonitoring } from './cloud-monitoring.js';
export type { Aligner, CloudMonitoringOptions } from './options.js';
export { publishForecast } from './publish-forecast.js';
export type { PublishForecastOptions } from './publish-options.js';
