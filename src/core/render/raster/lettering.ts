// Text as masks, from the bundled typeface and, for other scripts, one more font.
import type { Font, Glyph, PathCommand } from 'opentype.js';
import { t } from '@vscode/l10n';
import { Refusal } from '../../model/refusal';
import { type Mask, maskOf, type Point, rectangle } from './picture';

/** Gives a font file that has these characters, if it can. */
export type FindFont = (characters: readonly string[]) => Promise<Uint8Array | undefined>;

const CURVE_STEPS = 6;
/** In ems: the width of the box that stands for a character that no font has, and the height of the middle of a line. */
const BOX_WIDTH = 0.7;
const MIDDLE = 0.36;
const MAX_KEPT_MASKS = 1000;
/** No picture has room for more. */
const MAX_CHARACTERS = 500;

function charactersOf(text: string): string[] {
  return [
    ...text
      .slice(0, MAX_CHARACTERS)
      .normalize()
      .replace(/\p{Cf}/gu, '')
      .replace(/[\p{Cc}\s]/gu, ' '),
  ];
}

/** A collection's tables are placed from the start of the file, so its first font's list of them makes it that font. */
function fontBuffer(file: Uint8Array): ArrayBuffer {
  const bytes = new Uint8Array(file);
  const view = new DataView(bytes.buffer);
  if (String.fromCharCode(...bytes.subarray(0, 4)) === 'ttcf') {
    const start = view.getUint32(12);
    bytes.copyWithin(0, start, start + 12 + 16 * view.getUint16(start + 4));
  }
  return bytes.buffer;
}

function outlinesOf(commands: readonly PathCommand[]): Point[][] {
  const outlines: Point[][] = [];
  for (const command of commands) {
    if (command.type === 'Z') continue;
    if (command.type === 'M') outlines.push([]);
    const outline = outlines[outlines.length - 1];
    if (command.type === 'C' || command.type === 'Q') {
      const second = command.type === 'C' ? [{ x: command.x2, y: command.y2 }] : [];
      const controls = [outline[outline.length - 1], { x: command.x1, y: command.y1 }, ...second, command];
      for (let step = 1; step < CURVE_STEPS; step++) outline.push(pointOnCurve(controls, step / CURVE_STEPS));
    }
    outline.push({ x: command.x, y: command.y });
  }
  return outlines;
}

/** De Casteljau's construction. */
function pointOnCurve(controls: readonly Point[], share: number): Point {
  if (controls.length === 1) return controls[0];
  const between = controls.slice(1).map((to, i) => {
    const { x, y } = controls[i];
    return { x: x + (to.x - x) * share, y: y + (to.y - y) * share };
  });
  return pointOnCurve(between, share);
}

export class Lettering {
  /** The characters that were drawn as boxes. */
  readonly missing = new Set<string>();
  private readonly fonts: Font[] = [];
  private readonly glyphs = new Map<string, { glyph: Glyph; font: Font }>();
  private readonly masks = new Map<string, Mask>();
  private bundledCount = 0;

  constructor(private readonly findFont?: FindFont) {}

  /** Loads what fonts the texts need. Throws `Refusal` if the one that is found cannot be read. */
  async prepare(texts: readonly string[]): Promise<void> {
    const { FONT_FILES, parseFont } = await import('../libraries');
    const wanted = [...new Set([...texts, '0123456789 N…'].flatMap(charactersOf))];
    const lacking = (): string[] => wanted.filter((each) => !this.find(each) && !this.missing.has(each));
    while (this.bundledCount < FONT_FILES.length && lacking().length > 0)
      this.fonts.push(parseFont(fontBuffer(FONT_FILES[this.bundledCount++])));
    const file = lacking().length > 0 ? await this.findFont?.(lacking()) : undefined;
    try {
      if (file) this.fonts.push(parseFont(fontBuffer(file), { lowMemory: true }));
    } catch {
      throw new Refusal('bad-request', t`The font cannot be read. Expected TrueType, OpenType or WOFF.`);
    }
    for (const character of lacking()) this.missing.add(character);
  }

  widthOf(text: string, pixels: number): number {
    return pixels * charactersOf(text).reduce((sum, character) => sum + this.emsOf(character), 0);
  }

  /** A name or a path on one line. Its middle is cut, as those of one folder often differ just at their ends. */
  fit(name: string, pixels: number, width: number): string {
    if (this.widthOf(name, pixels) <= width) return name;
    const characters = charactersOf(name);
    const room = (width / pixels - this.emsOf('…')) / 2;
    const [start, end] = [characters, characters.toReversed()].map((each) => this.countWithin(each, room));
    return characters.toSpliced(start, characters.length - start - end, '…').join('');
  }

  /** The text in at most `lineCount` lines that fit. What is cut leaves an ellipsis. */
  wrap(text: string, pixels: number, width: number, lineCount: number): string[] {
    const characters = charactersOf(text);
    if (this.widthOf(text, pixels) <= width) return [text];
    const count = this.countWithin(characters, width / pixels - this.emsOf('…'));
    if (lineCount === 1) return [`${characters.slice(0, count).join('')}…`];
    const space = characters.lastIndexOf(' ', count);
    const [line, rest] = space > 0 ? [space, space + 1] : [count, count];
    const others = this.wrap(characters.slice(rest).join(''), pixels, width, lineCount - 1);
    return [characters.slice(0, line).join(''), ...others];
  }

  /** The text begins at x = 0, and its middle is at y = 0. */
  maskOf(text: string, pixels: number): Mask {
    const key = `${pixels} ${text}`;
    if (this.masks.size > MAX_KEPT_MASKS) this.masks.clear();
    const mask = this.masks.get(key) ?? maskOf(this.outline(text, pixels));
    this.masks.set(key, mask);
    return mask;
  }

  private outline(text: string, pixels: number): Point[][] {
    const baseline = Math.round(MIDDLE * pixels);
    let end = 0;
    return charactersOf(text).flatMap((character) => {
      const x = end;
      end += this.emsOf(character) * pixels;
      const glyph = this.find(character)?.glyph;
      if (glyph) return outlinesOf(glyph.getPath(x, baseline, pixels).commands);
      const box = (inset: number): Point[] =>
        rectangle(x + inset, inset - 0.45 * pixels, BOX_WIDTH * pixels - 2 * inset, 0.9 * pixels - 2 * inset);
      return [box(0.08 * pixels), box(0.15 * pixels).reverse()];
    });
  }

  /** For characters that are wider than `ems` in all. */
  private countWithin(characters: readonly string[], ems: number): number {
    return characters.findIndex((character) => (ems -= this.emsOf(character)) < 0);
  }

  private emsOf(character: string): number {
    const found = this.find(character);
    return found ? (found.glyph.advanceWidth ?? 0) / found.font.unitsPerEm : BOX_WIDTH;
  }

  private find(character: string): { glyph: Glyph; font: Font } | undefined {
    const font =
      !this.glyphs.has(character) && this.fonts.find((each) => each.charToGlyphIndex(character) > 0);
    if (font) this.glyphs.set(character, { font, glyph: font.charToGlyph(character) });
    return this.glyphs.get(character);
  }
}
