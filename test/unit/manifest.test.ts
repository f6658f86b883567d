import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { contributes } from '../../package.json';
import { generatedFiles } from '../../scripts/manifest/generatedFiles';

it.each(Object.entries(generatedFiles('.')))('%s is as `npm run manifest` writes it', (path, content) => {
  expect(readFileSync(path, 'utf8').replaceAll('\r\n', '\n')).toBe(content);
});

it('declares each command once, and every one that a menu or a key runs', () => {
  const declared = contributes.commands.map(({ command }) => command);
  const used = [...Object.values(contributes.menus).flat(), ...contributes.keybindings];
  expect(new Set(declared).size).toBe(declared.length);
  expect(used.filter(({ command }) => command && !declared.includes(command))).toEqual([]);
});

it('offers an operation in the languages whose clips it accepts', () => {
  const languagesOf = (id: string): string[] =>
    /\((.*)\)/
      .exec(contributes.menus['mocap.repairs'].find(({ command }) => command === id).when)[1]
      .split('|');
  expect(languagesOf('mocap.filter')).toEqual(expect.arrayContaining(['bvh', 'amc', 'expmap', 'trc']));
  expect(languagesOf('mocap.filter')).not.toContain('asf');
  expect(languagesOf('mocap.deleteJoint')).not.toContain('trc');
});

it.each(['.bvh', '.c3d', '.trc', '.mot', '.sto'])('gives a %s an icon before it is opened', (extension) => {
  const language = contributes.languages.find(({ extensions }) => extensions?.includes(extension));
  expect(Object.keys(language.icon)).toEqual(['light', 'dark']);
});

it('has a .gltf coloured as JSON', () => {
  expect(contributes.languages.find(({ extensions }) => extensions?.includes('.gltf')).id).toBe('json');
});
