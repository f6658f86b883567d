import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { name, version } from '../../package.json';
import { projectRoot } from '../../scripts/project.mjs';
import { emptyProject, shell } from '../support/installedPackage';

const project = emptyProject();
const run = (commandLine) => shell(commandLine, project);
const page = readFileSync(join(projectRoot, 'docs', 'api.md'), 'utf8');

beforeAll(() => {
  shell(`npm pack --pack-destination "${project}"`, projectRoot);
  run(`npm install --offline --no-audit --no-fund ./${name}-${version}.tgz`);
});
afterAll(() => rmSync(project, { recursive: true }));

it('installs a command that runs, on its threads too', () => {
  expect(run('npx --no -- mocap --version').trim()).toBe(version);
  expect(JSON.parse(run('npx --no -- mocap check --json --jobs 2 samples/walks'))).toEqual([]);
});

it('serves tools, with the SDK in a bundle of its own', () => {
  const ping = { jsonrpc: '2.0', id: 1, method: 'ping' };
  writeFileSync(join(project, 'ping.jsonl'), `${JSON.stringify(ping)}\n`);
  expect(JSON.parse(run('npx --no -- mocap mcp < ping.jsonl'))).toMatchObject({ id: 1, result: {} });
  const command = readFileSync(join(project, 'node_modules', name, 'dist', 'commands.js'), 'utf8');
  expect(command.includes('notifications/initialized')).toBe(false);
});

it('carries the licences of what is bundled in it', () => {
  const notices = readFileSync(
    join(project, 'node_modules', name, 'dist', 'THIRD-PARTY-NOTICES.txt'),
    'utf8',
  );
  expect(notices).toMatch(/^commander \S+ \(MIT\)$/m);
  expect(notices).toContain('Apache License');
});

it('exports just what its page lists', () => {
  const listed = [...page.matchAll(/^\| (`.*?) +\|/gm)].flatMap(([, cell]) =>
    [...cell.matchAll(/`(\w+)/g)].map(([, word]) => word),
  );
  const exported = run(`node -p "Object.keys(require('${name}')).join(' ')"`).trim().split(' ');
  expect(exported.sort()).toEqual(listed.sort());
});

it('compiles and runs the example on its page', async () => {
  const example = /```ts\n(.*?)```/s.exec(page)[1];
  const typeChecks = [
    `import type { OperationRequest as Request } from '${name}';`,
    "void ({ kind: 'resample', frameRate: 30 } satisfies Request);",
    '// @ts-expect-error',
    "void ({ kind: 'resample' } satisfies Request);",
    '// @ts-expect-error',
    'void clip.nothing;',
  ];
  writeFileSync(join(project, 'example.mts'), [example, ...typeChecks, ''].join('\n'));
  const modules = join(projectRoot, 'node_modules');
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    target: 'es2022',
    lib: ['es2022'],
    types: ['node'],
    typeRoots: [join(modules, '@types')],
  };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['example.mts'] }));
  run(`node "${join(modules, 'typescript', 'bin', 'tsc')}"`);

  // The sample is generated with these figures; its hips' height is the second value of its first row.
  const hips = /Frame Time:.*\n\S+ (\S+)/.exec(readFileSync(join(project, 'samples', 'walk.bvh'), 'utf8'))[1];
  expect(run('node example.mjs').trim().split(/\r?\n/)).toEqual([
    '22 joints at 60 fps',
    `Hips starts ${Math.round(Number(hips))} cm up`,
    '1.25 m/s',
  ]);
  const report = await validateBytes(new Uint8Array(readFileSync(join(project, 'walk.glb'))));
  expect(report.issues.numErrors).toBe(0);
  expect(report.info.animationCount).toBe(1);
});
