// Builds dist/. `node esbuild.js [--watch] [--production] [--outdir FOLDER] [TARGET…]`; without a target, all of them.
const { mkdirSync, readdirSync, rmSync, writeFileSync } = require('node:fs');
const { basename, dirname, join } = require('node:path');
const { parseArgs } = require('node:util');
const esbuild = require('esbuild');

// ES modules come first so that unused parts of libraries are dropped.
const forNode = { platform: 'node', format: 'cjs', target: 'node20', mainFields: ['module', 'main'] };
const forBrowser = { platform: 'browser', target: 'es2022' };

/** The host lists the export formats, and just the job worker loads their writers. */
function withoutWriters(build, resolved) {
  build.onResolve({ filter: /\/exportGlb$/ }, ({ kind, importer }) =>
    kind === 'dynamic-import' && basename(importer) === 'format.ts' ? resolved : undefined,
  );
}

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
    withoutWriters(build, { external: true });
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

/**
 * Takes each module of src/platform/node from src/platform/web, and supplies web/workerBundle.d.ts.
 * @returns {import('esbuild').Plugin}
 */
const webSide = (loadWorkerBundle) => ({
  name: 'web-side',
  setup(build) {
    build.onResolve({ filter: /^\..*\/node\/\w+$/ }, ({ path, resolveDir }) =>
      dirname(join(resolveDir, path)) === join(__dirname, 'src/platform/node')
        ? { path: join(__dirname, 'src/platform/web', `${basename(path)}.ts`) }
        : undefined,
    );
    build.onResolve({ filter: /^\.\/workerBundle$/ }, ({ path }) => ({ path, namespace: 'worker' }));
    build.onLoad({ filter: /^/, namespace: 'worker' }, async () => ({
      loader: 'text',
      ...(await loadWorkerBundle(build.initialOptions)),
    }));
  },
});

async function bundleWebWorker({ minify }) {
  const { outputFiles, metafile } = await esbuild.build({
    ...forBrowser,
    absWorkingDir: __dirname,
    entryPoints: ['src/extension/webWorker.ts'],
    format: 'iife',
    bundle: true,
    minify,
    write: false,
    metafile: true,
    // glTF-Transform names them in its class for Node, which is dropped as unused.
    external: ['node:fs', 'node:path'],
    // A worker starts no workers.
    plugins: [webSide(() => ({ contents: '' }))],
  });
  const [{ imports }] = Object.values(metafile.outputs);
  if (imports.length > 0)
    throw new Error(`The web worker imports ${imports[0].path}, which a browser lacks.`);
  const watchFiles = Object.keys(metafile.inputs).map((path) => join(__dirname, path));
  return { contents: outputFiles[0].contents, watchFiles };
}

/** @type {import('esbuild').Plugin} */
const emptyWriters = {
  name: 'empty-writers',
  setup(build) {
    withoutWriters(build, { path: 'writer', namespace: 'empty' });
    build.onLoad({ filter: /^/, namespace: 'empty' }, () => ({ contents: '' }));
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
  // A Node module fails this build, as a browser has none.
  web: {
    ...forBrowser,
    entryPoints: { 'web/extension': 'src/extension/extension.ts' },
    format: 'cjs',
    external: ['vscode'],
    plugins: [webSide(bundleWebWorker), emptyWriters],
  },
  api: { ...forNode, entryPoints: { api: 'src/api/index.ts' }, minify: false },
  cli: {
    ...forNode,
    entryPoints: { cli: 'src/cli/main.ts' },
    banner: { js: '#!/usr/bin/env node' },
  },
  webview: {
    ...forBrowser,
    entryPoints: { webview: 'webview/main.ts' },
    format: 'iife',
    loader: { '.ttf': 'file', '.woff2': 'file' },
    assetNames: '[name]',
  },
};

/** Targets that another is of no use without. */
const companions = { extension: ['worker'] };

/** Builds the named targets. Gives each build's metafile, unless it watches. */
async function buildTargets(asked, { watch = false, production = false, outdir = 'dist' } = {}) {
  const unknown = asked.find((name) => !Object.hasOwn(targets, name));
  if (unknown) throw new Error(`No target "${unknown}". The targets: ${Object.keys(targets).join(', ')}.`);
  const names = [...new Set(asked.flatMap((name) => [name, ...(companions[name] ?? [])]))];

  const builds = names.map(async (name) => {
    const options = {
      absWorkingDir: __dirname,
      outdir,
      bundle: true,
      minify: production,
      sourcemap: !production,
      metafile: true,
      logLevel: watch ? 'info' : 'warning',
      ...targets[name],
    };
    return watch ? (await esbuild.context(options)).watch() : (await esbuild.build(options)).metafile;
  });
  const results = await Promise.allSettled(builds);
  const failed = names.filter((_, index) => results[index].status === 'rejected');
  if (failed.length > 0) throw new Error(`Build failed: ${failed.join(', ')}.`);
  return results.map(({ value }) => value);
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { watch: { type: 'boolean' }, production: { type: 'boolean' }, outdir: { type: 'string' } },
  });
  await buildTargets(positionals.length > 0 ? positionals : Object.keys(targets), values);
}

module.exports = { buildTargets };

if (require.main === module) {
  main().catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
