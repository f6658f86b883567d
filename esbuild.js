// Builds dist/. `node esbuild.js [--watch] [--production] [--outdir FOLDER] [TARGET…]`; without a target, all of them.
const { readFileSync, rmSync, writeFileSync } = require('node:fs');
const { basename, dirname, join, resolve } = require('node:path');
const { parseArgs } = require('node:util');
const { compileFunction } = require('node:vm');
const esbuild = require('esbuild');

/**
 * Node compiles all of a bundle as it starts. So the large libraries that few runs need are apart, in dist/libraries,
 * where the bundles for Node share them. Each of these modules exports some, and imports nothing of ours.
 */
const LIBRARIES = {
  draco: 'src/core/formats/gltf/read/libraries.ts',
  gltf: 'src/core/formats/gltf/write/libraries.ts',
  mcp: 'src/cli/mcp/libraries.ts',
  onnx: 'src/core/pfnn/libraries.ts',
  pictures: 'src/core/render/libraries.ts',
};

// Just the command line serves MCP, so the extension is packed without it.
const { mcp: MCP_LIBRARY, ...SHARED_LIBRARIES } = LIBRARIES;

/** @type {import('esbuild').Plugin} */
const librariesApart = {
  name: 'libraries-apart',
  setup: (build) =>
    build.onResolve({ filter: /\/libraries$/ }, ({ path, resolveDir }) => {
      const file = join(resolveDir, `${path}.ts`);
      const name = Object.keys(LIBRARIES).find((each) => join(__dirname, LIBRARIES[each]) === file);
      return name && { path: `./libraries/${name}.js`, external: true };
    }),
};

/**
 * Writes the code cache that src/cli/launch.ts reads, for a production build. V8 checks little more than a cache's
 * length of source, so every build removes the last one.
 * @type {import('esbuild').Plugin}
 */
const codeCache = {
  name: 'code-cache',
  setup: (build) =>
    build.onEnd(({ errors }) => {
      const { outdir, minify } = build.initialOptions;
      const stem = resolve(__dirname, outdir, 'commands');
      const cache = `${stem}-${process.version}-${process.platform}-${process.arch}.cache`;
      rmSync(cache, { force: true });
      if (!minify || errors.length > 0) return;
      const source = readFileSync(`${stem}.js`, 'utf8');
      const parameters = ['require', '__filename', '__dirname'];
      writeFileSync(cache, compileFunction(source, parameters, { produceCachedData: true }).cachedData);
    }),
};

const forNode = {
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  // ES modules come first so that unused parts of libraries are dropped.
  mainFields: ['module', 'main'],
  supported: { 'dynamic-import': false },
  plugins: [librariesApart],
};
const forBrowser = { platform: 'browser', target: 'es2022' };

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
    // glTF-Transform and Draco name these in code that runs just in Node.
    build.onResolve({ filter: /^node:/ }, ({ importer }) =>
      /@gltf-transform|draco3dgltf/.test(importer) ? { external: true } : undefined,
    );
    build.onResolve({ filter: /^\.\/workerBundle$/ }, ({ path }) => ({ path, namespace: 'worker' }));
    build.onLoad({ filter: /^/, namespace: 'worker' }, async () => ({
      loader: 'text',
      ...(await loadWorkerBundle(build.initialOptions)),
    }));
  },
});

/**
 * The core takes three.js's mathematics from its sources. A page has them already, in its build.
 * @type {import('esbuild').Plugin}
 */
const oneThree = {
  name: 'one-three',
  setup: (build) =>
    build.onResolve({ filter: /^three\/src\/(math|cameras|extras\/curves)\// }, ({ kind, resolveDir }) =>
      build.resolve('three', { kind, resolveDir }),
    ),
};

async function bundleWebWorker({ minify }) {
  const { outputFiles, metafile } = await esbuild.build({
    ...forBrowser,
    absWorkingDir: __dirname,
    entryPoints: ['src/extension/worker/main.ts'],
    format: 'iife',
    bundle: true,
    minify,
    write: false,
    metafile: true,
    // A worker starts no workers.
    plugins: [webSide(() => ({ contents: '' }))],
  });
  const watchFiles = Object.keys(metafile.inputs).map((path) => join(__dirname, path));
  return { contents: outputFiles[0].contents, watchFiles };
}

/** @type {Record<string, import('esbuild').BuildOptions>} */
const targets = {
  extension: {
    ...forNode,
    entryPoints: { extension: 'src/extension/extension.ts' },
    external: ['vscode'],
  },
  worker: {
    ...forNode,
    entryPoints: { worker: 'src/extension/worker/main.ts' },
  },
  // A Node module fails this build, as a browser has none.
  web: {
    ...forBrowser,
    entryPoints: { 'web/extension': 'src/extension/extension.ts' },
    format: 'cjs',
    external: ['vscode'],
    plugins: [webSide(bundleWebWorker)],
  },
  libraries: { ...forNode, entryPoints: SHARED_LIBRARIES, entryNames: 'libraries/[name]' },
  mcp: { ...forNode, entryPoints: { 'libraries/mcp': MCP_LIBRARY } },
  api: { ...forNode, entryPoints: { api: 'src/api/index.ts' }, minify: false },
  cli: { ...forNode, entryPoints: { cli: 'src/cli/launch.ts' }, banner: { js: '#!/usr/bin/env node' } },
  commands: {
    ...forNode,
    entryPoints: { commands: 'src/cli/main.ts' },
    alias: { 'crc-32': './scripts/package/nativeCrc32.mjs' },
    plugins: [librariesApart, codeCache],
  },
  webview: {
    ...forBrowser,
    entryPoints: { webview: 'webview/main.ts' },
    format: 'iife',
    loader: { '.ttf': 'file', '.woff2': 'file' },
    assetNames: '[name]',
    plugins: [oneThree],
  },
};

/** Targets that another is of no use without. */
const companions = {
  extension: ['worker', 'libraries'],
  worker: ['libraries'],
  cli: ['commands', 'libraries', 'mcp'],
  api: ['libraries'],
};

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
