// Builds dist/. `node esbuild.js [--watch] [--production] [--outdir FOLDER] [TARGET…]`; without a target, all of them.
const { mkdirSync, readdirSync, rmSync, writeFileSync } = require('node:fs');
const { basename, dirname, join } = require('node:path');
const { parseArgs } = require('node:util');
const esbuild = require('esbuild');

// ES modules come first so that unused parts of libraries are dropped.
const forNode = { platform: 'node', format: 'cjs', target: 'node20', mainFields: ['module', 'main'] };

/**
 * Makes each `import()` a file of its own, read when first used. esbuild splits just ES modules, and VS Code
 * loads CommonJS, so the pieces are converted as they are written.
 * @type {import('esbuild').Plugin}
 */
const splitForRequire = {
  name: 'split-for-require',
  setup(build) {
    const { minify, target } = build.initialOptions;
    const sourcemap = Boolean(build.initialOptions.sourcemap);
    Object.assign(build.initialOptions, {
      format: 'esm',
      splitting: true,
      write: false,
      chunkNames: 'chunks/[name]-[hash]',
      sourcemap: sourcemap && 'inline',
    });
    // Each import of `vscode` would wrap its hundreds of exports anew; through this module, one does.
    build.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === 'api' ? { path, external: true } : { path, namespace: 'api' },
    );
    build.onLoad({ filter: /^/, namespace: 'api' }, () => ({ contents: "export * from 'vscode';" }));
    // The host lists the export formats, and just dist/jobWorker.js loads their writers.
    build.onResolve({ filter: /\/export[A-Z]\w+$/ }, ({ kind, importer }) =>
      kind === 'dynamic-import' && basename(importer) === 'targets.ts' ? { external: true } : undefined,
    );
    build.onEnd(async ({ outputFiles = [], errors }) => {
      if (errors.length > 0) return;
      const options = { format: 'cjs', target, minify, sourcemap, supported: { 'dynamic-import': false } };
      // Plain properties are quicker than getters in loops. So no module may export a variable that changes.
      const footer = 'module.exports = { ...module.exports };';
      const converted = await Promise.all(
        outputFiles.map(({ text }) => esbuild.transform(text, { ...options, footer })),
      );
      outputFiles.forEach(({ path }, index) => {
        const { code, map } = converted[index];
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, map ? `${code}//# sourceMappingURL=${basename(path)}.map\n` : code);
        if (map) writeFileSync(`${path}.map`, map);
      });
      // While developing, an editor that is running may still ask for the pieces of an earlier build.
      if (!minify) return;
      const chunks = join(
        dirname(outputFiles.find(({ path }) => basename(path) === 'extension.js').path),
        'chunks',
      );
      const current = new Set(outputFiles.map(({ path }) => basename(path)));
      for (const name of readdirSync(chunks)) if (!current.has(name)) rmSync(join(chunks, name));
    });
  },
};

/** @type {Record<string, import('esbuild').BuildOptions>} */
const targets = {
  extension: {
    ...forNode,
    entryPoints: { extension: 'src/extension/extension.ts' },
    plugins: [splitForRequire],
  },
  worker: {
    ...forNode,
    entryPoints: {
      scanWorker: 'src/platform/scanWorker.ts',
      jobWorker: 'src/platform/jobWorker.ts',
      trainWorker: 'src/platform/trainWorker.ts',
      rewriteWorker: 'src/extension/repairs/rewriteWorker.ts',
    },
  },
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
    options: {
      watch: { type: 'boolean' },
      production: { type: 'boolean' },
      outdir: { type: 'string', default: 'dist' },
    },
  });
  const asked = positionals.length > 0 ? positionals : Object.keys(targets);
  const names = [...new Set(asked.flatMap((name) => (name === 'extension' ? [name, 'worker'] : name)))];
  const unknown = names.find((name) => !Object.hasOwn(targets, name));
  if (unknown) throw new Error(`No target "${unknown}". The targets: ${Object.keys(targets).join(', ')}.`);

  const builds = names.map(async (name) => {
    const options = {
      absWorkingDir: __dirname,
      outdir: values.outdir,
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
