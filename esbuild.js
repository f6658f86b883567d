// Builds dist/. `node esbuild.js [--watch] [--production] [TARGET…]`; without a target, all of them.
const { parseArgs } = require('node:util');
const esbuild = require('esbuild');

// ES modules come first so that unused parts of libraries are dropped.
const forNode = { platform: 'node', format: 'cjs', target: 'node20', mainFields: ['module', 'main'] };

/** @type {Record<string, import('esbuild').BuildOptions>} */
const targets = {
  extension: {
    ...forNode,
    entryPoints: { extension: 'src/extension/extension.ts' },
    external: ['vscode'],
  },
  worker: { ...forNode, entryPoints: { scanWorker: 'src/platform/scanWorker.ts' } },
  cli: {
    ...forNode,
    entryPoints: { cli: 'src/cli/main.ts' },
    banner: { js: '#!/usr/bin/env node' },
  },
  webview: {
    entryPoints: { webview: 'webview/main.ts' },
    platform: 'browser',
    format: 'iife',
    target: 'es2022',
    loader: { '.ttf': 'file', '.woff2': 'file' },
    assetNames: '[name]',
  },
};

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { watch: { type: 'boolean' }, production: { type: 'boolean' } },
  });
  const names = positionals.length > 0 ? positionals : Object.keys(targets);
  const unknown = names.find((name) => !Object.hasOwn(targets, name));
  if (unknown) throw new Error(`No target "${unknown}". The targets: ${Object.keys(targets).join(', ')}.`);

  const builds = names.map(async (name) => {
    const options = {
      absWorkingDir: __dirname,
      outdir: 'dist',
      bundle: true,
      minify: values.production,
      sourcemap: !values.production,
      logLevel: values.watch ? 'info' : 'warning',
      ...targets[name],
    };
    return values.watch ? (await esbuild.context(options)).watch() : esbuild.build(options);
  });
  const results = await Promise.allSettled(builds);
  const failed = names.filter((_, index) => results[index].status === 'rejected');
  if (failed.length > 0) throw new Error(`Build failed: ${failed.join(', ')}.`);
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
