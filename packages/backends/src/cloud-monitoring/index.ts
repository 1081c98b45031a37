export type { GoogleCredentials, GoogleOptions } from '../google/options.js';
export type { SeriesAggregate } from '../shared/aggregate.js';
export { cloudMonitoring } from './cloud-monitoring.js';
export type { CloudMonitoringAligner, CloudMonitoringOptions } from './options.js';
export { publishForecast } from './publish-forecast.js';
export type { PublishForecastOptions } from './publish-options.js';
