/** Names something with a `/scale` subresource, as an HPA's `scaleTargetRef` does. */
export interface ScaleTargetRef {
  /** As in its manifest, such as `apps/v1`. A built-in kind may leave it out. */
  readonly apiVersion?: string;
  /** As in its manifest, such as `Deployment`. */
  readonly kind: string;
  /** Its name, in the namespace of whatever refers to it. */
  readonly name: string;
}
