import { afterAll, beforeAll, expect, it } from 'vitest';
import { type Editor, launchEditor } from '../support/editor/launchEditor';

const HAN = /\p{Script=Han}/u;
let editor: Editor;
beforeAll(async () => {
  editor = await launchEditor({ language: 'zh-cn' });
});
afterAll(() => editor?.close());

it('has its commands, the viewer and the problems in Chinese', async () => {
  await editor.openFile('broken.bvh');
  await editor.runCommand('Mocap: 在侧边打开预览');
  const viewer = await editor.webview();
  await viewer.getByRole('button', { name: /^播放/ }).waitFor();
  expect(await viewer.locator('html').getAttribute('lang')).toBe('zh-cn');

  await editor.runCommand('Problems: Focus on Problems View');
  const messages = editor.page.locator('.markers-panel .marker-message');
  await expect.poll(() => messages.count()).toBeGreaterThan(3);
  for (const message of await messages.allInnerTexts()) expect(message).toMatch(HAN);
});

it('has what a worker finds in Chinese', async () => {
  await editor.runCommand('View: Close All Editors');
  await editor.runCommand('Mocap: 检查文件夹');
  await editor.page.locator('.quick-input-widget').getByRole('button', { name: '检查', exact: true }).click();
  const messages = editor.page.locator('.markers-panel .marker-message');
  await expect
    .poll(async () => await editor.page.locator('.markers-panel').innerText())
    .toContain('broken.amc');
  for (const message of await messages.allInnerTexts()) expect(message).toMatch(HAN);
});
