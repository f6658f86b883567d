// Installs and starts conda-forge's code-server: VS Code, served to a browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cacheFolder, findMicromamba, installFromConda } from '../programs.mjs';
import { run } from '../project.mjs';

const VERSION = '4.114';

const prefix = join(cacheFolder, 'code-server');

function isInstalled() {
  const records = join(prefix, 'conda-meta');
  return (
    existsSync(join(prefix, 'bin', 'node')) &&
    existsSync(records) &&
    readdirSync(records).some((name) => name.startsWith(`code-server-${VERSION}.`))
  );
}

/** Whether code-server is in the cache or can be put there. It has no Windows build. */
export function canRunCodeServer() {
  return process.platform !== 'win32' && (isInstalled() || findMicromamba() !== null);
}

export function installCodeServer() {
  if (!isInstalled()) installFromConda(prefix, [`code-server=${VERSION}`]);
}

/** Makes a folder with just these of the editor's own extensions. */
function linkBuiltIns(profile, names) {
  const folder = join(profile.userDataFolder, 'built-in');
  mkdirSync(folder);
  for (const name of names) {
    symlinkSync(
      join(prefix, 'share', 'code-server', 'lib', 'vscode', 'extensions', name),
      join(folder, name),
    );
  }
  return folder;
}

/** The package's own launcher splits arguments at spaces, so its Node is started directly. */
function invocation(profile) {
  // In a VS Code terminal these variables would hand the folder to that window, or override the flags.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(VSCODE_|CODE_SERVER_|(HASHED_)?PASSWORD$|PORT$)/.test(name),
  );
  return {
    program: join(prefix, 'bin', 'node'),
    args: [
      join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js'),
      `--config=${join(profile.userDataFolder, 'code-server.yaml')}`,
      `--user-data-dir=${profile.userDataFolder}`,
      `--extensions-dir=${profile.extensionsFolder}`,
    ],
    env: {
      ...Object.fromEntries(inherited),
      PATH: join(prefix, 'bin') + delimiter + process.env.PATH,
      EXTENSIONS_GALLERY: '{}',
      NODE_COMPILE_CACHE: join(cacheFolder, 'compiled'),
    },
  };
}

/** Runs a command that ends by itself, such as `--install-extension`. */
export function runCodeServer(profile, words) {
  const { program, args, env } = invocation(profile);
  run(program, [...args, ...words], { env });
}

/**
 * Serves the editor on a loopback port, any free one by default.
 * @param {{ profile: import('./profile.mjs').Profile, password?: string, port?: number, builtIns?: string[] }} options
 *   Without a password, every local user can reach it: that is for short-lived tests only.
 *   `builtIns` limits the editor's own extensions, and needs a fresh profile.
 * @returns {Promise<{ port: number, exited: Promise<unknown>, stop(): Promise<void> }>}
 */
export async function startCodeServer({ profile, password, port = 0, builtIns }) {
  const { program, args, env } = invocation(profile);
  const server = spawn(
    program,
    [
      ...args,
      `--bind-addr=127.0.0.1:${port}`,
      `--auth=${password ? 'password' : 'none'}`,
      ...(builtIns ? [`--builtin-extensions-dir=${linkBuiltIns(profile, builtIns)}`] : []),
      '--disable-telemetry',
      '--disable-update-check',
      '--disable-workspace-trust',
      '--disable-getting-started-override',
      '--disable-proxy',
    ],
    {
      // A process group of its own lets one signal end the extension hosts too.
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
      env: { ...env, ...(password && { PASSWORD: password }) },
    },
  );
  const exited = once(server, 'exit');
  const release = killGroupOnExit(server.pid);

  let log = '';
  const listening = new Promise((resolve) => {
    const read = (chunk) => {
      log = (log + chunk).slice(-4000);
      const address = /listening on http:\/\/127\.0\.0\.1:(\d+)\//.exec(log);
      if (address) resolve(Number(address[1]));
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
  });
  const boundPort = await Promise.race([listening, exited.then(() => undefined)]);
  if (boundPort === undefined) {
    release();
    throw new Error(`code-server did not start:\n${log}`);
  }
  return {
    port: boundPort,
    exited,
    async stop() {
      release();
      await exited;
    },
  };
}

/** Ties a process group's life to this process. The returned function ends the group at once. */
function killGroupOnExit(groupId) {
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  const exit = () => process.exit(130);
  const kill = () => {
    process.off('exit', kill);
    for (const signal of signals) process.off(signal, exit);
    try {
      process.kill(-groupId, 'SIGKILL');
    } catch (error) {
      // The group has ended by itself. macOS answers EPERM while its last member awaits collection.
      if (error.code !== 'ESRCH' && error.code !== 'EPERM') throw error;
    }
  };
  process.on('exit', kill);
  for (const signal of signals) process.on(signal, exit);
  return kill;
}
