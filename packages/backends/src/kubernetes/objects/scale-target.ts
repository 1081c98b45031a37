import type { Schema } from '@prescale/core';

/** Names something with a `/scale` subresource, as an HPA's `scaleTargetRef` does. */
export interface ScaleTargetRef {
  /** As in its manifest, such as `apps/v1`. A built-in kind may leave it out. */
  readonly apiVersion?: string;
  /** As in its manifest, such as `Deployment`. */
  readonly kind: string;
  /** Its name, in the namespace of whatever refers to it. */
  readonly name: string;
}

export function kindSchema(description: string): Schema {
  return {
    type: 'string',
    description,
    pattern: '^[A-Z][A-Za-z0-9]*$',
    patternHint: 'a kind as in a manifest, such as Deployment',
  };
}

export const apiVersionSchema: Schema = {
  type: 'string',
  description: 'The API version of the target, required for a custom kind',
  pattern: '^([a-z0-9][-a-z0-9.]*/)?[a-z0-9]+$',
  patternHint: 'an API version as in a manifest, such as apps/v1',
};
