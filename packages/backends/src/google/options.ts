import { optionError, type Schema } from '@prescale/core';
import { requireMethods } from '@prescale/core/internal';
import { checkOptionsExcept, checkOrigin } from '../shared/options.js';

/** What prescale needs of a `GoogleAuth` or an `AuthClient`, or of the host's own stand-in for them. */
export interface GoogleCredentials {
  /** Called before every request, so it should cache its token. */
  getRequestHeaders(): Promise<Headers | Record<string, string>> | Headers | Record<string, string>;
}

/** What every Google factory takes. */
export interface GoogleOptions {
  /** The project's ID. */
  project: string;
  /** An origin that replaces Google's, such as a Private Service Connect endpoint. Default: Google's. */
  endpoint?: string;
  /** A file that holds a bare access token. It is read again for every request. */
  tokenFile?: string;
  /** The host's own credentials. Default: Application Default Credentials, from `google-auth-library`. */
  credentials?: GoogleCredentials;
}

/** The schemas of `GoogleOptions`, without `credentials`. */
export const googleProperties: Readonly<Record<string, Schema>> = {
  project: {
    type: 'string',
    description: 'The ID of the project',
    pattern: '^([a-z0-9][-a-z0-9.]*:)?[a-z0-9][-a-z0-9]*$',
    patternHint: 'a project ID, such as my-project',
  },
  endpoint: { type: 'string', format: 'http-url', description: "An origin that replaces Google's" },
  // A token given in place of its path is an easy slip.
  tokenFile: {
    type: 'string',
    minLength: 1,
    writeOnly: true,
    description: 'A file that holds an access token, read for every request. Default: Application Default Credentials',
  },
};

/** The schema of a resource's name, a zone or a region. */
export function resourceSchema(description: string): Schema {
  return {
    type: 'string',
    description,
    pattern: '^[a-z]([-a-z0-9]*[a-z0-9])?$',
    patternHint: 'a name of lower-case letters, digits and hyphens',
  };
}

/** `checkOptions`, and what no schema can say. `objects` names the caller's own options that the schema leaves out. */
export function checkGoogleOptions(schema: Schema, options: GoogleOptions, objects: readonly string[] = []): void {
  checkOptionsExcept(['credentials', ...objects], schema, options);
  const { endpoint, tokenFile, credentials } = options;
  checkOrigin('endpoint', endpoint);
  if (credentials === undefined) return;
  requireMethods(['credentials'], credentials, 'a source of tokens', ['getRequestHeaders']);
  if (tokenFile !== undefined) throw optionError(['tokenFile'], 'cannot be given together with credentials');
}
