// Writes what follows from the registries of formats and operations. The generator shares the core, so it is bundled first.
import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { projectRoot } from './project.mjs';

const outfile = join(projectRoot, 'out', 'manifest.cjs');
const entryPoints = [join(projectRoot, 'scripts', 'manifest', 'generatedFiles.ts')];
await build({ entryPoints, outfile, bundle: true, platform: 'node', packages: 'external' });
const { generatedFiles } = createRequire(import.meta.url)(outfile);
for (const [path, content] of Object.entries(generatedFiles(projectRoot)))
  await writeFile(join(projectRoot, path), content);
