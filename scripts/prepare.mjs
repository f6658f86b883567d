// Builds what the npm package holds. npm runs this before it packs, and when it installs from git.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installDependencies, projectRoot } from './project.mjs';

installDependencies();
const { buildTargets } = await import('../esbuild.js');
const { writeDeclarations } = await import('./package/declarations.mjs');
const { NOTICES_NAME, thirdPartyNotices } = await import('./package/notices.mjs');

const dist = join(projectRoot, 'dist');
const metafiles = await buildTargets(['cli', 'api'], { production: true, outdir: dist });
writeFileSync(join(dist, NOTICES_NAME), thirdPartyNotices(metafiles));
writeDeclarations(join(dist, 'api.d.ts'));
