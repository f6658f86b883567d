// Desktop VS Code, as @vscode/test-electron downloads it.
import { join } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { cacheFolder } from '../programs.mjs';

/** The release that the pinned code-server is built from. */
const VERSION = '1.114.0';

/** The path of the executable, which is downloaded on first use. */
export function downloadDesktop() {
  return downloadAndUnzipVSCode({ version: VERSION, cachePath: join(cacheFolder, 'vscode') });
}

/** Arguments that open a folder in a profile, with no welcome page and no question about trust. */
export function desktopArguments({ profile, workspace }) {
  return [
    workspace,
    `--user-data-dir=${profile.userDataFolder}`,
    `--extensions-dir=${profile.extensionsFolder}`,
    '--disable-workspace-trust',
    '--disable-updates',
    '--skip-welcome',
    '--skip-release-notes',
  ];
}
