import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { Editor } from './editor';
import { ViewerProbe } from './viewerProbe';

/** The steps that tests of the C3D editor share. */
export class C3dWindow {
  viewer: ViewerProbe;

  constructor(readonly editor: Editor) {}

  pathOf(name: string): string {
    return join(this.editor.workspace, name);
  }

  onDisk(name: string): Buffer {
    return readFileSync(this.pathOf(name));
  }

  /** With `bytes`, it writes the file first. */
  async open(name: string, bytes?: Uint8Array): Promise<void> {
    if (bytes) writeFileSync(this.pathOf(name), bytes);
    await this.editor.openFile(name);
    await this.shows(name);
  }

  async shows(name: string): Promise<void> {
    this.viewer = await ViewerProbe.showing(this.editor, name);
  }

  tabs(name: string) {
    return this.editor.page.locator('.tab', { hasText: name });
  }

  async hasDirtyTabs(count: number): Promise<void> {
    await expect.poll(() => this.editor.page.locator('.tab.dirty').count()).toBe(count);
  }

  async save(): Promise<void> {
    await this.hasDirtyTabs(1);
    await this.viewer.scene.press('ControlOrMeta+S');
    await this.hasDirtyTabs(0);
  }

  /** Fills the input box that shows this prompt. */
  async answer(prompt: string, text: string): Promise<void> {
    const { page } = this.editor;
    await page.locator('.quick-input-widget:visible', { hasText: prompt }).waitFor();
    await page.locator('.quick-input-box input').fill(text);
    await page.locator('.quick-input-box input').press('Enter');
  }

  /** Presses a button of the modal dialog that holds this text. */
  async choose(text: string | RegExp, button: string): Promise<void> {
    const dialog = this.editor.page.locator('.monaco-dialog-box', { hasText: text });
    await dialog.getByRole('button', { name: button, exact: true }).click();
  }

  notification(text: string | RegExp) {
    return this.editor.page.locator('.notification-toast', { hasText: text }).first();
  }
}
