// The outside readers that the corpus tests and the benchmark hold our results to.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import which from 'which';
import { cacheFolder, installFromConda, installFromDebian } from './programs.mjs';

const environment = join(cacheFolder, 'judges');

export const judgesPython =
  process.env.MOCAP_PYTHON || join(environment, process.platform === 'win32' ? 'python.exe' : 'bin/python');

export function installPythonJudges() {
  if (spawnSync(judgesPython, ['-c', 'import ezc3d, numpy, scipy']).status === 0) return;
  if (process.env.MOCAP_PYTHON) throw new Error(`${judgesPython} lacks ezc3d, NumPy or SciPy.`);
  installFromConda(environment, ['python=3.12', 'ezc3d=1.7', 'numpy', 'scipy']);
}

export function installJudges() {
  installPythonJudges();
  if (!which.sync('assimp', { nothrow: true }) && !installFromDebian(['assimp-utils']))
    throw new Error("The corpus tests need assimp on PATH: Debian's assimp-utils, or Homebrew's assimp.");
  // Debian's Blender runs the system's Python, and its importers need NumPy there.
  if (!which.sync('blender', { nothrow: true }) && !installFromDebian(['blender', 'python3-numpy']))
    throw new Error("The corpus tests need Blender on PATH: Debian's blender and python3-numpy.");
}
