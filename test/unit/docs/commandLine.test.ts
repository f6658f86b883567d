import { Command } from 'commander';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../../src/cli/commands';
import { commandLines, DOC_PAGES, pageText } from '../../support/docPages';

const program = new Command('mocap');
for (const load of COMMANDS.values()) (await load())(program);
const commands = program
  .createHelp()
  .visibleCommands(program)
  .filter((command) => command.name() !== 'help');
const flagsOf = (command) => ['--help', ...command.options.map(({ long }) => long)];
const flagsIn = (text) => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];

function helpOf(command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return help;
}

test.each(commands.map((command) => [command.name(), command]))(
  'mocap %s has an example in its help',
  (name, command) => {
    expect(commandLines(helpOf(command)).some((line) => line.startsWith(`mocap ${name} `))).toBe(true);
  },
);

test('the reference has no flag that the commands lack', () => {
  const known = ['--version', ...commands.flatMap(flagsOf)];
  expect(flagsIn(pageText('docs/cli.md')).filter((flag) => !known.includes(flag))).toEqual([]);
});

test('each example, in the docs and in help, uses flags of its own command', () => {
  const lines = [...DOC_PAGES.map(pageText), ...commands.map(helpOf)].flatMap(commandLines);
  expect(lines.length).toBeGreaterThan(40);
  const wrong = lines.filter((line) => {
    const command = commands.find((each) => each.name() === line.split(' ')[1]);
    return !command || flagsIn(line).some((flag) => !flagsOf(command).includes(flag));
  });
  expect(wrong).toEqual([]);
});
