// Opens samples/ for a person to try the extension.
import { createHash, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import which from 'which';
import { cacheFolder } from '../programs.mjs';
import { projectRoot, run } from '../project.mjs';
import { canRunCodeServer, installCodeServer, startCodeServer } from './codeServer.mjs';
import { desktopArguments, downloadDesktop } from './desktop.mjs';
import { linkExtension, profileIn, addStartSettings } from './profile.mjs';

/** The browser remembers open editors by address, so the same port is tried first each time. */
const USUAL_PORT = 8473;
const workspace = join(projectRoot, 'samples');
const developmentPath = `--extensionDevelopmentPath=${projectRoot}`;

export async function openSamples() {
  const code = which.sync('code', { nothrow: true });
  // In the terminal of a remote window, `code` only talks to that window, and cannot load an extension.
  if (code && !/remote-cli/.test(code)) openInInstalledCode(code);
  else if (canRunCodeServer()) await serveToBrowser();
  else await openInDownloadedCode();
}

function openInInstalledCode(code) {
  const args = ['--new-window', developmentPath, workspace];
  if (process.platform !== 'win32') return run(code, args);
  // There it is a .cmd file, which only a shell can start.
  run([code, ...args].map((word) => `"${word}"`).join(' '), [], { shell: true });
}

async function serveToBrowser() {
  installCodeServer();
  const profile = lastingProfile('browser');
  linkExtension(profile);
  const password = randomBytes(12).toString('base64url');
  const serve = (port) => startCodeServer({ profile, password, port });
  const server = await (process.env.PORT
    ? serve(Number(process.env.PORT))
    : serve(USUAL_PORT).catch(() => serve(0)));
  console.log(`
Mocap Workbench is running. Ctrl+C stops it.

  Open:      http://localhost:${server.port}/?folder=${encodeURIComponent(workspace).replaceAll('%2F', '/')}
  Password:  ${password}

From another computer, forward the port first: ssh -L ${server.port}:127.0.0.1:${server.port} HOST`);
  await server.exited;
  throw new Error('code-server has stopped.');
}

async function openInDownloadedCode() {
  const executable = await downloadDesktop().catch((error) => {
    throw new Error(
      `VS Code could not be downloaded: ${error.message}\n` +
        'Install VS Code with `code` on PATH, or micromamba (Linux and macOS), and run npm start again.',
    );
  });
  run(executable, [developmentPath, ...desktopArguments({ profile: lastingProfile('desktop'), workspace })]);
}

/** Keeps settings and open editors from one start to the next. */
function lastingProfile(name) {
  // One for each clone, and outside it, since the profile links back to the clone.
  const clone = createHash('sha256').update(projectRoot).digest('hex').slice(0, 8);
  const profile = profileIn(join(cacheFolder, `${name}-${clone}`));
  addStartSettings(profile);
  return profile;
}
