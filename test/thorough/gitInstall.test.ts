// npm installs the development packages to build from git, so this takes a minute and needs the registry.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, it } from 'vitest';
import { name } from '../../package.json';
import { projectRoot } from '../../scripts/project.mjs';
import { emptyProject, shell } from '../support/installedPackage';

const project = emptyProject();
const url = `git+${pathToFileURL(projectRoot)}`;
afterAll(() => rmSync(project, { recursive: true }));

it('installs the last commit into a project', { timeout: 600_000 }, () => {
  shell(`npm install --no-audit --no-fund "${url}"`, project);
  expect(shell('npx --no -- mocap info samples/walk.bvh', project)).toContain('60 fps');
  expect(shell(`node -p "typeof require('${name}').readClip"`, project).trim()).toBe('function');
});

it('installs the last commit globally', { timeout: 600_000 }, () => {
  const prefix = join(project, 'global');
  shell(`npm install --global --install-links --prefix "${prefix}" --no-audit --no-fund "${url}"`, project);
  const command = join(prefix, process.platform === 'win32' ? '' : 'bin', 'mocap');
  expect(shell(`"${command}" info samples/walk.bvh`, project)).toContain('60 fps');
});
