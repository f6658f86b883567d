// Packs the extension. It is built in a folder of its own, so that nothing left in dist/ gets in.
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { buildTargets } from '../../esbuild.js';
import { manifest, projectRoot } from '../project.mjs';
import { NOTICES_NAME, thirdPartyNotices } from './notices.mjs';

const MAX_BYTES = 6_000_000;
const COPIED = ['CHANGELOG.md', 'LICENSE', 'docs', 'l10n', 'media', 'samples', 'syntaxes'].concat(
  readdirSync(projectRoot).filter((name) => name.startsWith('package.nls.')),
);
/** The README's moving picture would take a quarter of the allowance. */
const TOO_LARGE = join(projectRoot, 'docs', 'images');
/** These fields are for npm. */
const LEFT_OUT = ['bin', 'exports', 'types', 'scripts', 'devDependencies'];

/** The extension's page opens no link to a file, although the file is in the package. So the link's text stays alone. */
const withoutFileLinks = (markdown) => markdown.replace(/\[([^\]]*)\]\((?!https:)[^)]*\)/g, '$1');

/** Gives `use` a temporary folder that holds just the files of the .vsix. */
export async function withStagedExtension(use) {
  const staged = mkdtempSync(join(tmpdir(), 'mocap-vsix-'));
  try {
    const options = { production: true, outdir: join(staged, 'dist') };
    const metafiles = await buildTargets(['extension', 'web', 'webview'], options);
    writeFileSync(join(staged, NOTICES_NAME), thirdPartyNotices(metafiles));
    for (const name of COPIED)
      cpSync(join(projectRoot, name), join(staged, name), {
        recursive: true,
        filter: (path) => path !== TOO_LARGE,
      });
    // The README is for someone with a clone. The page has no picture, as vsce takes just those on an HTTPS host.
    renameSync(join(staged, 'media', 'extensionPage.md'), join(staged, 'README.md'));
    const changelog = join(staged, 'CHANGELOG.md');
    writeFileSync(changelog, withoutFileLinks(readFileSync(changelog, 'utf8')));
    const fields = Object.entries(manifest).filter(([field]) => !LEFT_OUT.includes(field));
    const files = [...COPIED, 'README.md', 'dist', NOTICES_NAME];
    writeFileSync(join(staged, 'package.json'), JSON.stringify({ ...Object.fromEntries(fields), files }));
    await use(staged);
  } finally {
    rmSync(staged, { recursive: true, force: true });
  }
}

/** Writes the .vsix into a folder, and gives its path. */
export async function packExtension(folder) {
  const packagePath = join(folder, `${manifest.name}-${manifest.version}.vsix`);
  const options = { dependencies: false, allowMissingRepository: true };
  await withStagedExtension((cwd) => createVSIX({ ...options, cwd, packagePath }));
  const { size } = statSync(packagePath);
  if (size >= MAX_BYTES) throw new Error(`${packagePath} has ${size} bytes; expected under ${MAX_BYTES}.`);
  return packagePath;
}
