// Many clips on a page: a few key poses of each, above its name and its prompt.
import { clamp } from '../model/arithmetic';
import type { NamedClip } from '../model/overrides';
import { Annotations, captionHeight } from './annotations';
import { titleOf } from './actors';
import { checkOptions, LIMITS, type RenderOptions } from './options';
import type { Lettering } from './raster/lettering';
import { createPicture, paste, type Picture, pixelOf } from './raster/picture';
import { drawStill } from './render';
import { paletteOf } from './scene/colors';

const CELL = { width: 520, height: 280 };
/** Keeps one clip's poses from running on into the next one's. */
const GUTTER = 16;
const MAX_COLUMNS = 6;
const MAX_ROWS = 10;
/** A cell of this width has captions of the viewer's size of text. */
const CAPTION_WIDTH = 360;

interface Cell {
  readonly picture: Picture;
  readonly title: string;
  readonly prompt?: string;
}

/** Holds one page's pictures at a time, and none of its clips. `size` is that of each clip's picture. */
export class ContactSheet {
  private readonly options: RenderOptions & { readonly size: typeof CELL };
  private readonly ratio: number;
  private readonly maxColumns: number;
  private readonly maxRows: number;
  private cells: Cell[] = [];

  /** Throws `Refusal` for bad options. */
  constructor(
    given: unknown,
    private readonly lettering: Lettering,
  ) {
    const { options } = checkOptions(given, false);
    const size = options.size ?? CELL;
    this.options = { ...options, size };
    this.ratio = Math.max(1, size.width / CAPTION_WIDTH);
    const fitting = (side: number, most: number): number => clamp(Math.floor(LIMITS.maxSide / side), 1, most);
    this.maxColumns = fitting(size.width + GUTTER, MAX_COLUMNS);
    this.maxRows = fitting(size.height + captionHeight(this.ratio, true), MAX_ROWS);
  }

  get isEmpty(): boolean {
    return this.cells.length === 0;
  }

  get isFull(): boolean {
    return this.cells.length === this.maxColumns * this.maxRows;
  }

  /** Gives the notes on the clip's picture. Rejects with `Refusal`. */
  async add(clip: NamedClip, prompt?: string): Promise<readonly string[]> {
    const { picture, notes } = await drawStill([clip], this.options, this.lettering);
    // An item with a prompt is named after it.
    const { item } = clip.clip;
    this.cells.push({
      picture,
      title: prompt && item ? `${clip.name} ${item.index}` : titleOf(clip),
      prompt,
    });
    return notes;
  }

  /** The page so far, which is then begun anew. */
  async takePage(): Promise<Picture> {
    const { cells, lettering, ratio } = this;
    const { size, theme = 'light', transparent } = this.options;
    this.cells = [];
    await lettering.prepare(cells.flatMap(({ title, prompt = '' }) => [title, prompt]));
    const palette = paletteOf(theme);
    const ground = transparent ? 0 : pixelOf(palette.colors.background);
    const caption = {
      width: size.width,
      height: captionHeight(
        ratio,
        cells.some(({ prompt }) => prompt),
      ),
    };
    const height = size.height + caption.height;
    const square = Math.ceil(Math.sqrt((cells.length * height) / size.width));
    const columns = Math.min(
      this.maxColumns,
      cells.length,
      Math.max(square, Math.ceil(cells.length / this.maxRows)),
    );
    const page = createPicture(
      { width: columns * (size.width + GUTTER) - GUTTER, height: Math.ceil(cells.length / columns) * height },
      ground,
    );
    cells.forEach(({ picture, title, prompt }, index) => {
      const [left, top] = [(index % columns) * (size.width + GUTTER), Math.floor(index / columns) * height];
      const words = createPicture(caption, ground);
      new Annotations(words, lettering, palette, ratio).caption(title, prompt);
      paste(page, picture, left, top);
      paste(page, words, left, top + size.height);
    });
    return page;
  }
}
