import type { Collection } from '../client/api.js';

export const configMapsIn = (namespace: string): Collection => ({ apiVersion: 'v1', plural: 'configmaps', namespace });
