import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { operationById } from '../../../src/core/operations';
import { COMMANDS } from '../../../webview/pages/viewer/features';

const { contributes } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8'));
const declared = contributes.commands.map(({ command }) => command);
const wanted = COMMANDS.map(({ id }) =>
  id.startsWith('edit.')
    ? (operationById(id.slice(5))?.command ?? `mocap.c3d.${id.slice(5)}`)
    : `mocap.viewer.${id}`,
);

it('has a palette command for each viewer command, and no other', () => {
  expect(wanted.filter((command) => !declared.includes(command))).toEqual([]);
  expect(
    declared.filter((command) => command.startsWith('mocap.viewer.') && !wanted.includes(command)),
  ).toEqual([]);
});

it('offers each just while the active viewer reports its id', () => {
  const clauses = new Map(contributes.menus.commandPalette.map(({ command, when }) => [command, when]));
  expect(wanted.map((command) => clauses.get(command).split(' || ').at(-1))).toEqual(
    // `mocap.export` stands in for the viewer's own.
    COMMANDS.map(({ id }) =>
      id === 'export' ? 'false' : `mocap.viewerCommands =~ /,${id.replaceAll('.', '\\.')},/`,
    ),
  );
});

it('leaves them free to run from a key of the user', () => {
  expect(
    contributes.commands.filter(({ command, enablement }) => enablement && wanted.includes(command)),
  ).toEqual([]);
});
