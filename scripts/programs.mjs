// Gets the programs that the tests need beside the project's packages.
import { homedir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { run } from './project.mjs';

export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'mocap-workbench');

/** `micromamba shell init` defines a shell function and MAMBA_EXE, and may leave PATH alone. */
export const findMicromamba = () => which.sync(process.env.MAMBA_EXE || 'micromamba', { nothrow: true });

/** Makes an environment of conda-forge's packages in `folder`. */
export function installFromConda(folder, packages) {
  const micromamba = findMicromamba();
  if (!micromamba) throw new Error(`Installing ${packages.join(', ')} needs micromamba on PATH.`);
  console.log(`Installing ${packages.join(', ')} in ${folder}…`);
  run(micromamba, ['create', '-y', '-q', '-p', folder, '-c', 'conda-forge', ...packages]);
}

/** Whether it could. It changes the system, so it tries just as root, and says so. */
export function installFromDebian(packages) {
  if (process.getuid?.() !== 0 || !which.sync('apt-get', { nothrow: true })) return false;
  console.log(`Running as root, so installing the system's ${packages.join(', ')} with apt-get…`);
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  try {
    run('apt-get', ['update', '-qq'], options);
    run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], options);
    return true;
  } catch (error) {
    console.error(error.message);
    return false;
  }
}
