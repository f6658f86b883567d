import { expect, it } from 'vitest';
import { COMMANDS } from '../../../webview/pages/viewer/features';
import { keyList } from '../../../webview/shell/command';
import { assemble } from '../../../webview/shell/feature';
import { withKey } from '../../../webview/ui/controls';

it('gives no two commands the same id', () => {
  expect(new Set(COMMANDS.map(({ id }) => id)).size).toBe(COMMANDS.length);
});

it('takes a command and a tab without keys, and shows no key for them', () => {
  const command = { id: 'plain', label: 'Plain', enabled: () => true, run: () => undefined };
  const tab = { id: 'notes', label: () => 'Notes', render: () => undefined };
  const { commands, sideTabs } = assemble([{ commands: [command], sideTabs: [tab] }]);
  expect(commands.map(({ id }) => id)).toEqual(expect.arrayContaining(['plain', 'show.notes']));
  expect(sideTabs.map(({ id }) => id)).toEqual(['info', 'notes']);
  const listed = JSON.stringify(keyList([command, { ...command, label: 'Keyed', key: 'K' }]).values);
  expect([listed.includes('Plain'), listed.includes('Keyed')]).toEqual([false, true]);
  expect([withKey('Plain', undefined), withKey('Keyed', 'K')]).toEqual(['Plain', 'Keyed (K)']);
});
