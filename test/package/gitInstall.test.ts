// npm installs the development packages to build from git, so this takes a minute and needs the registry.
import { cpSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { name } from '../../package.json';
import { projectRoot } from '../../scripts/project.mjs';
import { emptyProject, shell } from '../support/installedPackage';

const project = emptyProject();
const repository = join(project, 'repository');
const url = `git+${pathToFileURL(repository)}`;

// A repository of the files as they are, which may be uncommitted, or come from an archive.
beforeAll(() => {
  const filter = (path) => !['.git', 'node_modules', 'dist'].includes(basename(path));
  cpSync(projectRoot, repository, { recursive: true, filter });
  const settings = '-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false';
  shell(`git init -q && git add -A && git ${settings} commit -q --no-verify -m test`, repository);
});
afterAll(() => rmSync(project, { recursive: true }));

it('installs from git into a project', { timeout: 600_000 }, () => {
  shell(`npm install --no-audit --no-fund "${url}"`, project);
  expect(shell('npx --no -- mocap info samples/walk.bvh', project)).toContain('60 fps');
  expect(shell(`node -p "typeof require('${name}').readClip"`, project).trim()).toBe('function');
});

it('installs from git globally', { timeout: 600_000 }, () => {
  const prefix = join(project, 'global');
  shell(`npm install --global --install-links --prefix "${prefix}" --no-audit --no-fund "${url}"`, project);
  const command = join(prefix, process.platform === 'win32' ? '' : 'bin', 'mocap');
  expect(shell(`"${command}" info samples/walk.bvh`, project)).toContain('60 fps');
});
