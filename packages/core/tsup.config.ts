import { defineConfig } from 'tsup';
import { lightLibraryBuild } from '../../scripts/library-build.mjs';

export default defineConfig(lightLibraryBuild('core'));
