/** A provider of AWS's SDK, such as `fromIni()`. It is called for every request, so it should cache. */
export type AwsCredentials = () => Promise<{
  /** The ID of the access key. */
  readonly accessKeyId: string;
  /** Its secret, which signs each request. */
  readonly secretAccessKey: string;
  /** The token of a temporary key. */
  readonly sessionToken?: string;
}>;
