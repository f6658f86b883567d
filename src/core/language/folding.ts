import { headerLineCountOf, type Lines, type TextModel } from '../formats/text/textModel';

/** The first line stays in view, and those after it up to the last are hidden. */
export interface Fold {
  readonly firstLine: number;
  readonly lastLine: number;
}

/** The default of `editor.foldingMaximumRegions`. Past its limit VS Code drops folds and shows a warning. */
export const DEFAULT_MOST_FOLDS = 5000;

const CLOSING_LINE = /^\s*(?:\}|:?end)\s*(?:#.*)?$/i;
/** Lines that open a part of the file, which runs to the next such line. */
const SECTION_LINES: Partial<Record<string, RegExp>> = {
  asf: /^\s*:(?!begin\b|end\b)/i,
  bvh: /^\s*(?:hierarchy|motion)\s*$/i,
};

/** In text order. */
export function foldsOf(model: TextModel, lines: Lines, maxFolds = DEFAULT_MOST_FOLDS): Fold[] {
  const { clip, sourceMap } = model;
  const headerLineCount = headerLineCountOf(model, lines);
  const blocks = [
    ...sourceMap.joints.map(({ range }) => ({ firstLine: range.start.line, lastLine: range.end.line })),
    ...(clip.format === 'bvh' ? endSites(lines, headerLineCount) : []),
  ].map((fold) => withClosingLineInView(fold, lines));
  // VS Code keeps one fold for a line; an ASF's `:root` is both a joint and a section.
  const byFirstLine = new Map(
    [...blocks, ...sections(SECTION_LINES[clip.format], lines, headerLineCount)]
      .filter(hidesLines)
      .map((fold) => [fold.firstLine, fold]),
  );
  const header = [...byFirstLine.values()].sort((a, b) => sizeOf(b) - sizeOf(a)).slice(0, maxFolds);
  const frames = clip.format === 'amc' ? frameFolds(model, maxFolds - header.length) : [];
  return [...header, ...frames].sort((a, b) => a.firstLine - b.firstLine);
}

function sizeOf({ firstLine, lastLine }: Fold): number {
  return lastLine - firstLine;
}

function hidesLines(fold: Fold): boolean {
  return sizeOf(fold) > 0;
}

function withClosingLineInView({ firstLine, lastLine }: Fold, lines: Lines): Fold {
  return { firstLine, lastLine: CLOSING_LINE.test(lines.lineAt(lastLine)) ? lastLine - 1 : lastLine };
}

/** End Sites are no joints, so the source map does not list them. */
function endSites(lines: Lines, headerLineCount: number): Fold[] {
  const folds: Fold[] = [];
  let firstLine = -1;
  for (let line = 0; line < headerLineCount; line++) {
    const text = lines.lineAt(line);
    if (/^\s*end[\s_]*site\b/i.test(text)) firstLine = line;
    if (firstLine < 0 || !text.includes('}')) continue;
    folds.push({ firstLine, lastLine: line });
    firstLine = -1;
  }
  return folds;
}

function sections(opening: RegExp | undefined, lines: Lines, headerLineCount: number): Fold[] {
  if (!opening) return [];
  const starts: number[] = [];
  for (let line = 0; line < headerLineCount; line++) if (opening.test(lines.lineAt(line))) starts.push(line);
  return starts.map((firstLine, index) => {
    let lastLine = (starts.at(index + 1) ?? lines.lineCount) - 1;
    while (lines.lineAt(lastLine).trim() === '') lastLine--;
    return { firstLine, lastLine };
  });
}

/** One for each frame, or for each 10, 100… frames where that would be too many. */
function frameFolds({ clip: { frameCount }, sourceMap }: TextModel, maxFolds: number): Fold[] {
  if (maxFolds < 1) return [];
  let span = 1;
  while (frameCount / span > maxFolds) span *= 10;
  return Array.from({ length: Math.ceil(frameCount / span) }, (_, index) => ({
    firstLine: sourceMap.frameLines(index * span)[0],
    lastLine: sourceMap.frameLines(Math.min(frameCount, (index + 1) * span) - 1)[1],
  })).filter(hidesLines);
}
