import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Allows only these globals, beside the language's own. One tsconfig declares those of every runtime. */
const runtime = (files, allowed, lib = []) => ({
  files,
  languageOptions: { globals: allowed, parserOptions: { lib: ['es2023', ...lib] } },
  rules: { 'no-undef': 'error' },
});
const everywhere = globals['shared-node-browser'];
const nodeOnly = ['src/platform/node/*.ts', 'src/platform/writeWhole.ts'];

export default defineConfig(
  globalIgnores(['dist/', 'out/', '.vscode-test/']),
  js.configs.recommended,
  {
    files: ['**/*.{js,cjs,mjs}'],
    languageOptions: { globals: globals.node },
  },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommended],
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/**/*.ts', 'webview/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  runtime(['src/core/**/*.ts', 'src/protocol/**/*.ts'], everywhere),
  runtime(['src/extension/**/*.ts'], { ...everywhere, Thenable: 'readonly' }),
  runtime(['src/platform/*.ts'], everywhere),
  runtime([...nodeOnly, 'src/cli/**/*.ts'], {
    ...globals.node,
    NodeJS: 'readonly',
    BufferEncoding: 'readonly',
  }),
  runtime(['src/platform/web/*.ts'], globals.worker),
  runtime(['webview/**/*.ts'], { ...globals.browser, acquireVsCodeApi: 'readonly' }, ['dom']),
  { rules: { eqeqeq: ['error', 'always', { null: 'ignore' }] } },
);
