import type { Frame, Locator } from 'playwright-core';
import { expect, vi } from 'vitest';
import type { Editor } from './editor';
import { colourAt, countChangedPixels, type Pixels } from './pixels';

/** Looks at a viewer in the real editor: what it says of itself, and what it draws. */
export class ViewerProbe {
  constructor(
    private readonly editor: Editor,
    readonly frame: Frame,
  ) {}

  /** The visible viewer, once it shows that file's clip, or with `notice` the reason that there is none. */
  static async showing(editor: Editor, fileName: string, state = 'ready'): Promise<ViewerProbe> {
    // Hooks call this too, and expect.poll works only inside a test.
    return vi.waitFor(
      async () => {
        const probe = new ViewerProbe(editor, await editor.webview());
        const shown = await probe.state();
        expect(shown.state).toBe(state);
        expect(state === 'ready' ? decodeURIComponent(shown.source) : await probe.text()).toContain(fileName);
        return probe;
      },
      { timeout: 30_000, interval: 100 },
    );
  }

  get scene() {
    return this.frame.locator('canvas.scene');
  }

  /** The root element's data attributes. */
  state(): Promise<Record<string, string>> {
    return this.frame
      .locator('mocap-viewer')
      .evaluate((viewer) => ({ ...viewer.dataset }), undefined, { timeout: 3000 });
  }

  text(): Promise<string> {
    return this.frame.locator('mocap-viewer').ariaSnapshot();
  }

  /** Where a joint or marker is drawn, in pixels from the scene's top left corner. */
  async positionOf(index: number): Promise<{ x: number; y: number }> {
    const { x, y } = await this.frame
      .locator('mocap-viewer')
      .evaluate((it, i) => it.screenPositionOf(i), index);
    const corner = await this.scene.evaluate((canvas) => canvas.getBoundingClientRect().toJSON());
    return { x: x - corner.left, y: y - corner.top };
  }

  /** The scene's pixels, once two screenshots in a row agree. */
  async picture(): Promise<Pixels> {
    let latest = await this.editor.screenshot({ of: this.scene });
    await expect
      .poll(async () => {
        const previous = latest;
        latest = await this.editor.screenshot({ of: this.scene });
        return countChangedPixels(previous, latest);
      })
      .toBe(0);
    return latest;
  }

  /** Turns the camera by a drag. The viewer keeps a camera that the user has moved, and frames any other anew. */
  async orbit(): Promise<void> {
    await this.drag(this.scene, 0.1, 0.15);
  }

  /** Drags the playhead from one share of the timeline to another. */
  async scrub(from: number, to: number): Promise<void> {
    await this.drag(this.frame.getByRole('slider'), from, to);
  }

  private async drag(element: Locator, from: number, to: number): Promise<void> {
    const { x, y, width, height } = await element.boundingBox();
    const { mouse } = this.editor.page;
    await mouse.move(x + width * from, y + height / 2);
    await mouse.down();
    await mouse.move(x + width * to, y + height / 2, { steps: 8 });
    await mouse.up();
  }
}

/** The largest difference in red, green or blue between two pictures at one point. */
export function differenceAt(a: Pixels, b: Pixels, { x, y }: { x: number; y: number }): number {
  const other = colourAt(b, x, y);
  return Math.max(...colourAt(a, x, y).map((value, index) => Math.abs(value - other[index])));
}
