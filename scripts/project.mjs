// Where the project is, and how to run its tools. Imports nothing that needs installing.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = dirname(dirname(fileURLToPath(import.meta.url)));

const readJson = (...path) => JSON.parse(readFileSync(join(projectRoot, ...path), 'utf8'));

/** Runs a program in the project's folder, on this terminal, and throws unless it succeeds. */
export function run(program, args, options = {}) {
  const result = spawnSync(program, args, { cwd: projectRoot, stdio: 'inherit', ...options });
  if (result.error) throw result.error;
  if (result.status !== 0) {
    throw new Error(
      `${[program, ...args].join(' ')} ended with ${result.signal ?? `code ${result.status}`}.`,
    );
  }
}

/** Runs a package's command with this Node. That needs no shell, so arguments arrive intact on Windows. */
export function runTool(packageName, command, args) {
  const { bin } = readJson('node_modules', packageName, 'package.json');
  const script = typeof bin === 'string' ? bin : bin[command];
  run(process.execPath, [join('node_modules', packageName, script), ...args]);
}

/** Builds the named targets of esbuild.js, or all of them. */
export function build(...targets) {
  run(process.execPath, ['esbuild.js', ...targets]);
}

/** Runs `npm ci` when a package is missing, or is not the version that the lock file names. */
export function installDependencies() {
  const locked = readJson('package-lock.json').packages;
  const isInstalled = (name) =>
    existsSync(join(projectRoot, 'node_modules', name, 'package.json')) &&
    readJson('node_modules', name, 'package.json').version === locked[`node_modules/${name}`]?.version;
  const { dependencies, devDependencies } = readJson('package.json');
  if (Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) return;
  console.log('Installing packages…');
  // npm is a .cmd file on Windows, which only a shell can start.
  // No package needs its install script, and ours would build. `npm install -g` passes its flag on to scripts.
  // Its warnings are of packages for ESLint's cache that ask for Node 22, and read as if Node 20 would not do.
  const flags = '--include=dev --ignore-scripts --global=false --no-audit --no-fund --loglevel=error';
  run(`npm ci ${flags}`, [], { shell: true });
}

export const manifest = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
/** In lower case, as the editor names folders by it. */
export const extensionId = `${manifest.publisher}.${manifest.name}`.toLowerCase();
