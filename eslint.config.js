import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/*.fixture.ts'];
const PROJECTS = ['./tsconfig.json', './packages/cli/src/report/browser/tsconfig.json'];

export default defineConfig(
  { ignores: ['**/dist', '**/tsup.config.bundled_*'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['packages/*/src/**/*.ts'],
    ignores: TESTS,
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: PROJECTS, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    // An example must work once it is copied into a user's project.
    files: ['packages/examples/src/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^\\.\\./|/internal$', message: 'Examples import public entry points only.' }] },
      ],
    },
  },
  {
    // Libraries emit events and take time and chance as inputs, so that a run can be repeated.
    files: ['packages/{core,predictors,backends}/src/**/*.ts'],
    ignores: TESTS,
    rules: {
      'no-console': 'error',
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Use a seeded generator.' },
        { object: 'Date', property: 'now', message: 'Use the clock, or the `now` of the call.' },
      ],
    },
  },
);
