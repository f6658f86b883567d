import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { COMMANDS } from '../../../webview/commands';

const { contributes } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8'));
const declared = contributes.commands.map(({ command }) => command);
const wanted = COMMANDS.map(({ id }) =>
  id.startsWith('edit.') ? `mocap.c3d.${id.slice(5)}` : `mocap.viewer.${id}`,
);

it('has a palette command for each viewer command, and no other', () => {
  expect(wanted.filter((command) => !declared.includes(command))).toEqual([]);
  expect(
    declared.filter((command) => command.startsWith('mocap.viewer.') && !wanted.includes(command)),
  ).toEqual([]);
});

it('offers them just where a viewer is active', () => {
  const limited = contributes.menus.commandPalette.filter(({ when }) => when).map(({ command }) => command);
  expect(wanted.filter((command) => !limited.includes(command))).toEqual([]);
});
