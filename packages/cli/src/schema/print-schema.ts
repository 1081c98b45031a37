import type { Io } from '../io.js';
import { Secrets } from '../secrets.js';
import { editorSchema } from './editor-schema.js';
import { openConfig } from '../config/open-config.js';

/** `prescale schema`. Given a configuration, it has the options of the plugins that this one lists. */
export async function printSchema(file: string | undefined, io: Io): Promise<void> {
  io.out(editorSchema(file === undefined ? undefined : (await openConfig(file, new Secrets())).modules));
}
