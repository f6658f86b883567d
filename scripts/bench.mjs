// `npm run bench -- [FILTER…]` runs each test/bench/*.bench.ts in a process of its own, and prints its figures.
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installDependencies, projectRoot, run } from './project.mjs';

installDependencies();
const { build } = await import('esbuild');
const filters = process.argv.slice(2);
const names = readdirSync(join(projectRoot, 'test', 'bench')).filter(
  (name) =>
    name.endsWith('.bench.ts') && (filters.length === 0 || filters.some((part) => name.includes(part))),
);
if (names.length === 0) throw new Error(`No benchmark is named like ${filters.join(' or ')}.`);

run(process.execPath, ['esbuild.js', '--production']);
const inputs = mkdtempSync(join(tmpdir(), 'mocap-bench-'));
process.on('exit', () => rmSync(inputs, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));
mkdirSync(join(projectRoot, 'out', 'bench'), { recursive: true });

for (const name of names) {
  console.log(`\n== ${name.replace('.bench.ts', '')} ==`);
  const outfile = join(projectRoot, 'out', 'bench', name.replace(/ts$/, 'mjs'));
  const entryPoints = [join(projectRoot, 'test', 'bench', name)];
  try {
    // `minifySyntax` inlines constants, as the product's build does.
    await build({
      entryPoints,
      outfile,
      bundle: true,
      minifySyntax: true,
      platform: 'node',
      format: 'esm',
      packages: 'external',
      // These two are bundled, as Node can import neither the bytes of WebAssembly nor crc-32's names.
      alias: { draco3dgltf: './node_modules/draco3dgltf', 'crc-32': './node_modules/crc-32' },
      plugins: [keepScriptsApart()],
    });
    run(process.execPath, ['--expose-gc', outfile], { env: { ...process.env, MOCAP_BENCH_INPUTS: inputs } });
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}

/** The scripts know where they are, so they are imported in place. */
function keepScriptsApart() {
  return {
    name: 'scripts',
    setup: (bundler) =>
      bundler.onResolve({ filter: /\/scripts\/.*\.mjs$/ }, ({ path }) => ({
        path: `../../${path.slice(path.indexOf('scripts/'))}`,
        external: true,
      })),
  };
}
