// The npm package, installed in an empty project outside the checkout.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectRoot } from '../../scripts/project.mjs';

/** Runs a command line, which on Windows `npm` needs a shell for, and gives its output. */
export function shell(commandLine: string, cwd: string): string {
  const { status, stdout, stderr } = spawnSync(commandLine, { cwd, shell: true, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${commandLine} ended with ${status}:\n${stdout}${stderr}`);
  return stdout;
}

/** A project with a copy of samples/, in a folder whose name has a space. */
export function emptyProject(): string {
  const folder = mkdtempSync(join(tmpdir(), 'mocap user-'));
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  cpSync(join(projectRoot, 'samples'), join(folder, 'samples'), { recursive: true });
  return folder;
}
