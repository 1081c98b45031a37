import { defineConfig } from 'tsup';
import { lightLibraryBuild } from '../../scripts/library-build.mjs';

const build = lightLibraryBuild('predictors');

export default defineConfig({ ...build, entry: { ...build.entry, 'train-child': 'src/train/child.ts' } });
